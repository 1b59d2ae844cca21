"""What reading code gives: findings, and how far they can be trusted."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Finding:
    """One method that code shows.

    `display_only`: the call only feeds a plot or a marker list.
    `implied`: it is a library's default, or internal to another call.
    `uncertain`: it sits in a branch, `try` block or loop that may not have run.
    `cell` is the position in a notebook, from 1, and None for other code.
    """

    decision_type: str
    choice: str
    context: dict[str, Any] = field(default_factory=dict)
    line: int = 1
    snippet: str = ""
    cell: int | None = None
    display_only: bool = False
    implied: bool = False
    uncertain: bool = False

    def as_decision(self, step_id: str) -> dict[str, Any]:
        """A decision dict, with the position of the evidence in its context."""
        cell = {} if self.cell is None else {"cell": self.cell}
        place = f"line {self.line}" if self.cell is None else f"cell {self.cell}, line {self.line}"
        return {
            "step_id": step_id,
            "decision_type": self.decision_type,
            "choice": self.choice,
            "rationale": f"{'Implied by' if self.implied else 'Read from'} the code at {place}.",
            "context": {**self.context, "line": self.line, **cell},
            "code_snippet": self.snippet,
        }


@dataclass(frozen=True, slots=True)
class CellReading:
    """`attempted` names every type whose methods the code shows, even if it failed.

    `reasons` says why some of the code could not be read. `overtaken` are findings of earlier
    cells that this one refines, as a cut on fold change does one on p.
    """

    findings: tuple[Finding, ...] = ()
    attempted: frozenset[str] = frozenset()
    reasons: tuple[str, ...] = ()
    overtaken: tuple[Finding, ...] = ()

    @property
    def unreadable(self) -> bool:
        return bool(self.reasons)
