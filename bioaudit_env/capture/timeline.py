"""The facts that methods have set, as they stand at each moment of an analysis."""

from collections.abc import Mapping, Sequence
from typing import Any

from bioaudit_env.audit.grading import Choice, Grader

_LENGTH_SCALED = ("tpm", "fpkm", "rpkm")


class Timeline:
    """Follows runs in the order in which they happened. A run sees only earlier points.

    `points` are in the task's order, each with whether code can show it. A point that has not
    run yet counts as skipped if `skipped_until_run`, and otherwise changes nothing.
    """

    def __init__(
        self,
        points: Sequence[tuple[Grader, bool]],
        study: Mapping[str, Any],
        skipped_until_run: bool,
    ) -> None:
        self._points = points
        self._places = {grader.decision_type: place for place, (grader, _) in enumerate(points)}
        self._study = study
        self.skipped_until_run = skipped_until_run
        self._effects: dict[str, dict[str, Any]] = {}
        self._used: set[str] = set()
        """Points whose latest result a later point has run on."""

    def facts_for(self, choice: Choice, details: Mapping[str, Any]) -> dict[str, Any]:
        """The facts that earlier points can set and this one reads, as they stand now."""
        space, values = choice.grader.space, dict[str, Any]()
        for grader, visible in self._earlier(choice):
            settable = [fact.name for fact in space.within(grader.can_set)]
            if visible:
                values = {name: self._study.get(name) for name in settable} | values
                values |= self._effect(grader)
            else:
                # Only the point's declaration can tell, and the scoresheet applies that.
                values |= dict.fromkeys(settable)
        if self._tested_other_values(choice, details, values):
            values["data_category"] = self._study.get("data_category")
        read = choice.grader.reads_any
        return {n: v for n, v in values.items() if v is not None and space[n].mask & read}

    def record(self, choice: Choice, by_product: bool) -> None:
        """Effects add up until a later point has used them. A by-product undoes none."""
        kind, sets = choice.decision_type, dict(choice.reading.sets if choice.reading else {})
        old = self._effects.get(kind, {})
        if by_product:
            sets = {name: old.get(name, value) for name, value in sets.items()}
        self._effects[kind] = sets if kind in self._used else old | sets
        self._used.discard(kind)
        for grader, _ in self._earlier(choice):
            if grader.can_set & choice.reads:
                self._used.add(grader.decision_type)

    def place(self, decision_type: str) -> int:
        return self._places.get(decision_type, len(self._places))

    def _earlier(self, choice: Choice) -> Sequence[tuple[Grader, bool]]:
        return self._points[: self._places.get(choice.decision_type, 0)]

    def _effect(self, grader: Grader) -> Mapping[str, Any]:
        skip = grader.skip.reading
        unrun = skip.sets if skip and self.skipped_until_run else {}
        return self._effects.get(grader.decision_type, unrun)

    @staticmethod
    def _tested_other_values(
        choice: Choice, details: Mapping[str, Any], values: Mapping[str, Any]
    ) -> bool:
        """The readers follow TPM into a test, so TPM made for a Cox model does not taint it."""
        is_test = choice.decision_type == "deg_method"
        made_tpm = values.get("data_category") in _LENGTH_SCALED
        return is_test and made_tpm and "test_input" not in details
