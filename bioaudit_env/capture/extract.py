"""The decisions of a whole script or notebook."""

from collections import Counter
from typing import Any

from bioaudit_env.capture.findings import Finding
from bioaudit_env.capture.reader import CodeReader, best_ranked, checked_source
from bioaudit_env.capture.syntax import documents
from bioaudit_env.capture.syntax.r import NO_R_PARSER, require_parser
from bioaudit_env.errors import coded_errors
from bioaudit_env.files import PathLike


@coded_errors
def extract_decisions(
    source: str, language: str, paradigm: str | None = None, rules: PathLike | None = None
) -> list[dict[str, Any]]:
    """The method decisions that the code makes, in the order it makes them, each once.

    `language` is `python`, `r`, `rmd`, `ipython` (one cell) or `ipynb` (a notebook's JSON).
    Code that does not parse makes no decisions. A notebook that is not one, and a source past
    the size limit, are refused.
    """
    reader = CodeReader(paradigm, rules)
    cells = documents.split_cells(checked_source(source), documents.checked_language(language))
    if NO_R_PARSER in reader.read_cells(cells).reasons:
        require_parser()
    records = best_ranked([r for r in reader.standing() if not r.emit.session_only])
    distinct: dict[tuple[str, str], Finding] = {}
    for finding in (record.finding for record in records):
        key = finding.decision_type, finding.choice
        # A method that also served a real comparison is shown where it did so.
        if key not in distinct or (distinct[key].display_only and not finding.display_only):
            distinct[key] = finding
    counts: Counter[str] = Counter()
    decisions = []
    for finding in distinct.values():
        counts[kind := finding.decision_type] += 1
        decisions.append(finding.as_decision(f"{kind}-{counts[kind]}"))
    return decisions
