"""Finds the best answers to the rest of a task."""

from bioaudit_env.audit.facts import union
from bioaudit_env.audit.levels import WRONG
from bioaudit_env.audit.steps import Step
from bioaudit_env.rewards.ledger import TaskLedger
from bioaudit_env.rewards.scoresheet import answer
from bioaudit_env.rewards.tasks import Points

Levels = tuple[int, ...]
Actions = tuple[int, ...]


def best_actions(ledger: TaskLedger, end: int) -> Actions:
    """The options for the points from the next one up to `end` that give the highest return.

    It is exact under every recipe, and under any terminal hook that never prefers a lower level.
    """
    start = len(ledger.steps)
    ledger.sheet.grade_to(start)
    courses = Search(ledger.sheet.points, end).courses(start, ledger.sheet.states[start])
    ranked = sorted(courses, key=sum, reverse=True)
    if len(ranked) == 1:
        return courses[ranked[0]]
    return max((courses[levels] for levels in ranked), key=lambda rest: _return(ledger, rest))


class Search:
    """Keeps each course of answers that no other matches or beats at every point."""

    def __init__(self, points: Points, end: int) -> None:
        self._graders = points.graders[:end]
        self._read_from = [
            union(grader.reads_any for grader in self._graders[place:]) for place in range(end)
        ]
        self._known: dict[tuple[int, int], dict[Levels, Actions]] = {}

    def courses(self, place: int, state: int) -> dict[Levels, Actions]:
        if place == len(self._graders):
            return {(): ()}
        situation = (place, state & self._read_from[place])
        if situation not in self._known:
            found: dict[Levels, Actions] = {}
            for action, option in enumerate(self._graders[place].options):
                level, after = answer(option, state)
                for levels, actions in self.courses(place + 1, after).items():
                    found.setdefault((max(level, WRONG), *levels), (action, *actions))
            self._known[situation] = _unbeaten(found)
        return self._known[situation]


def _unbeaten(courses: dict[Levels, Actions]) -> dict[Levels, Actions]:
    kept: dict[Levels, Actions] = {}
    for levels in sorted(courses, key=sum, reverse=True):
        if not any(all(map(int.__ge__, better, levels)) for better in kept):
            kept[levels] = courses[levels]
    return kept


def _return(ledger: TaskLedger, rest: Actions) -> float:
    sheet = ledger.sheet
    trial = TaskLedger(
        ledger.scorer, False, ledger.task, sheet.points, sheet.states[0], ledger.parts
    )
    graders = sheet.points.graders[len(ledger.steps) :]
    future = (Step(g.decision_type, g.options[a]) for g, a in zip(graders, rest, strict=False))
    for step in (*ledger.steps, *future):
        trial.declare_next(step)
    return trial.settle({})
