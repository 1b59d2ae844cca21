"""How well low levels find the steps that are labelled as errors."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from bioaudit_env.audit.levels import RISKY, UNASSESSED, WRONG
from bioaudit_env.calibration.ablation import LabelledStep, ScoredTask
from bioaudit_env.calibration.statistics import figure, ratio


def error_finding(tasks: Sequence[ScoredTask]) -> dict[str, Any]:
    """A step is flagged at level 0 or 1. `edge` is left out, and an ungraded error is missed."""
    steps = [step for task in tasks for step in task.steps]
    outcomes = Counter(map(_outcome, steps))
    found, missed, false_alarms = outcomes["found"], outcomes["missed"], outcomes["false_alarm"]
    return {
        "precision": figure(ratio(found, found + false_alarms)),
        "recall": figure(ratio(found, found + missed)),
        "f1": figure(ratio(2 * found, 2 * found + missed + false_alarms)),
        "n_found": found,
        "n_missed": missed,
        "n_missed_ungraded": sum(s.label == "error" and s.level == UNASSESSED for s in steps),
        "n_false_alarms": false_alarms,
        "n_edge": sum(step.label == "edge" for step in steps),
        "n_unlabelled": sum(step.label is None for step in steps),
    }


def disagreements(tasks: Sequence[ScoredTask]) -> list[dict[str, Any]]:
    """The graded steps whose level and label differ on whether they are errors."""
    return [
        _record(task, step)
        for task in tasks
        for step in task.steps
        if step.level != UNASSESSED and _outcome(step) in ("missed", "false_alarm")
    ]


def ungraded_steps(tasks: Sequence[ScoredTask]) -> list[dict[str, Any]]:
    return [_record(task, s) for task in tasks for s in task.steps if s.level == UNASSESSED]


def _outcome(step: LabelledStep) -> str | None:
    flagged = step.level in (WRONG, RISKY)
    if step.label == "error":
        return "found" if flagged else "missed"
    return "false_alarm" if flagged and step.label == "correct" else None


def _record(task: ScoredTask, step: LabelledStep) -> dict[str, Any]:
    return {"trajectory_id": task.trajectory_id, **step._asdict()}
