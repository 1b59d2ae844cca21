"""Draw pipelines for a study, run them, and log each with its outcome.

Every choice is drawn evenly from those that can be run. Nothing here reads the rules.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, TypeVar

import numpy as np
from statsmodels.stats.multitest import multipletests

from scripts.outcome_study.comparisons import Comparison, compare_cells, compare_samples
from scripts.outcome_study.preprocessing import FILTERS, NORMALIZATIONS, normalized
from scripts.outcome_study.simulation import Floats, Mask, Study, bulk_study, single_cell_study

Choices = dict[str, str]
"""Decision type to method, in the pipeline's order."""
Item = TypeVar("Item")

FITS_PER_STUDY = 8
ENDINGS_PER_FIT = 3

CORRECTIONS = {
    "BH": "fdr_bh",
    "BY": "fdr_by",
    "Bonferroni": "bonferroni",
    "Holm": "holm",
    "no_correction": None,
}
FOLD_CHANGE_ONLY = "|logFC| >= 1.0"
THRESHOLDS = (
    "padj <= 0.05",
    "padj <= 0.05, |logFC| >= 1.0",
    "padj <= 0.25",
    "TREAT",
    "p_raw <= 0.05",
    FOLD_CHANGE_ONLY,
)
_ON_DONOR_SUMS = {
    "pseudobulk_DESeq2": "DESeq2",
    "pseudobulk_DESeq2_with_batch": "DESeq2_with_batch",
    "pseudobulk_DESeq2_paired": "DESeq2_paired",
    "pseudobulk t-test on normalized values": "ttest_on_normalized",
    "pseudobulk Wilcoxon": "wilcoxon_rank_sum",
    "descriptive_fold_change": "descriptive_fold_change",
}


def run_study(seed: int, index: int, n_genes: int) -> Iterator[dict[str, Any]]:
    """One study's pipelines, as v2 trajectories. Every third study is single-cell."""
    rng = np.random.default_rng([seed, index])
    study = (single_cell_study if index % 3 == 2 else bulk_study)(rng, n_genes)
    study_id = f"sim-{seed}-{index:03d}"
    for number, (choices, reported) in enumerate(_results(rng, study)):
        yield {
            "version": 2,
            "trajectory_id": f"{study_id}-{number:02d}",
            "act": study.act,
            "group": study_id,
            "task": {"id": study_id, "act": study.act, "facts": study.facts, "points": [*choices]},
            "decisions": [
                {"step_id": point, "decision_type": point, "choice": choice}
                for point, choice in choices.items()
            ],
            "outcome": outcome(reported, study.true_genes),
        }


def outcome(reported: Mask, true_genes: Mask) -> dict[str, float]:
    """A true gene that a filter dropped is missed. An empty list has no false discoveries."""
    found, n_reported, n_true = (
        int(m.sum()) for m in (reported & true_genes, reported, true_genes)
    )
    return {
        "f1": round(2 * found / max(1, n_reported + n_true), 4),
        "fdp": round((n_reported - found) / max(1, n_reported), 4),
        "recall": round(found / max(1, n_true), 4),
        "n_reported": n_reported,
    }


def reported_genes(comparison: Comparison, correction: str, threshold: str) -> Mask:
    large = np.abs(comparison.log2_changes) >= 1
    if threshold == FOLD_CHANGE_ONLY:
        return large
    raw = comparison.twofold_p_values if threshold == "TREAT" else comparison.p_values
    assert raw is not None
    adjusted = _adjusted(raw, correction)
    return {
        "padj <= 0.05": adjusted <= 0.05,
        "padj <= 0.05, |logFC| >= 1.0": (adjusted <= 0.05) & large,
        "padj <= 0.25": adjusted <= 0.25,
        "TREAT": adjusted <= 0.05,
        "p_raw <= 0.05": raw <= 0.05,
    }[threshold]


def _results(rng: np.random.Generator, study: Study) -> Iterator[tuple[Choices, Mask]]:
    for start in _some(rng, _starts(study), FITS_PER_STUDY):
        kept, comparison = _fit(study, start)
        for correction, threshold in _some(rng, _endings(comparison), ENDINGS_PER_FIT):
            reported = np.zeros_like(kept)
            reported[kept] = reported_genes(comparison, correction, threshold)
            ending = {
                "multiple_testing_correction": correction,
                "significance_threshold": threshold,
            }
            yield start | ending, reported


def _some(rng: np.random.Generator, items: Sequence[Item], count: int) -> list[Item]:
    return [items[index] for index in rng.permutation(len(items))[:count]]


def _starts(study: Study) -> list[Choices]:
    """The choices up to the test. A model term needs a design in which it can be estimated."""
    models = ["DESeq2"]
    if study.facts["batch_design"] in ("crossed", "unbalanced"):
        models.append("DESeq2_with_batch")
    if study.facts["design"] == "paired":
        models.append("DESeq2_paired")
    tests = [*models, "ttest_on_normalized", "wilcoxon_rank_sum", "descriptive_fold_change"]
    if study.act == "scrna":
        on_sums = [name for name, test in _ON_DONOR_SUMS.items() if test in tests]
        return [
            {"deg_method": name} for name in (*on_sums, "wilcoxon_rank_sum", "ttest_on_normalized")
        ]
    tests += ["Student_t_test", "poisson_test"]
    return [
        {"filtering": filtering, "normalization": normalization, "deg_method": test}
        for filtering, normalization, test in product(FILTERS, NORMALIZATIONS, tests)
        if (normalization != "spike_in_scaling" or study.facts["spike_ins"])
        and (normalization, test) != ("no_normalization", "ttest_on_normalized")
    ]


def _endings(comparison: Comparison) -> list[tuple[str, str]]:
    if comparison.p_values is None:
        return [("no_correction", FOLD_CHANGE_ONLY)]
    can_treat = comparison.twofold_p_values is not None
    return list(product(CORRECTIONS, [t for t in THRESHOLDS if t != "TREAT" or can_treat]))


def _fit(study: Study, start: Choices) -> tuple[Mask, Comparison]:
    test = start["deg_method"]
    if study.act == "scrna":
        # These two steps are not decisions here: every single-cell pipeline does them alike.
        kept = FILTERS["mean_expression_filter"](study)
        if test not in _ON_DONOR_SUMS:
            return kept, compare_cells(study, kept, test)
        normalization, test = "DESeq2_median_of_ratios", _ON_DONOR_SUMS[test]
    else:
        kept, normalization = FILTERS[start["filtering"]](study), start["normalization"]
    return kept, compare_samples(normalized(study, kept, normalization), study.samples, test)


def _adjusted(p_values: Floats, correction: str) -> Floats:
    adjusted, tested = p_values.copy(), ~np.isnan(p_values)
    if method := CORRECTIONS[correction]:
        adjusted[tested] = multipletests(p_values[tested], method=method)[1]
    return adjusted
