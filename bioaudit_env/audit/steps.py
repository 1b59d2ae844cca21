"""A graded step, and the flow of facts from one step of a log to the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final

from bioaudit_env.audit.facts import Change
from bioaudit_env.audit.grading import Choice
from bioaudit_env.audit.levels import UNASSESSED
from bioaudit_env.audit.ruleset import Graders
from bioaudit_env.errors import BioAuditError, shown

DECLARED: Final = "declared"
BACKFILLED: Final = "backfilled"

LEVEL_MINUS_ONE: Final = "level_minus_one"
REVOKED: Final = "revoked"
PROVISIONAL: Final = "provisional_not_final"
NO_VERDICT: Final = "no_verdict_record"


@dataclass(slots=True)
class Step:
    """One decision on its way to a reward."""

    step_id: str
    choice: Choice
    source: str = DECLARED
    held: str | None = None
    """Why the step does not count, whatever its level: a mask reason, or None."""
    observed: Change | None = None
    """For a step that is known to have run, the facts that it ran on."""
    level: int = UNASSESSED
    state: int = 0
    """The facts that it was graded on."""
    mask: str | None = None
    """Why it earns nothing, once graded: a mask reason, or None."""


class FactFlow:
    """Grades the steps of a log in order, with no task.

    A step's own context wins, then study-wide facts from earlier steps and their methods, then
    the claim in its wording, then the ontology's default.
    """

    __slots__ = ("_space", "_state", "_terms")

    def __init__(self, graders: Graders) -> None:
        self._space = graders.ruleset.space
        self._state = 0
        self._terms: dict[str, Any] = {}

    def grade(self, step: Step, context: Mapping[str, Any] | None) -> None:
        state = self._state
        if context:
            try:
                state = self._space.apply(state, context, self._terms)
            except BioAuditError as error:
                raise error.at(f"step {shown(step.step_id)}") from error
            self._state = state & self._space.study_wide
        if step.observed:
            state = state & step.observed.keep | step.observed.bits
        step.state = state
        step.level = level = step.choice.level(state)
        step.mask = LEVEL_MINUS_ONE if level == UNASSESSED else step.held
        keep, bits = step.choice.effect
        if bits and step.held != REVOKED:
            self._state = self._state & keep | bits
