"""The flat observation of `BioAudit-v0`: where the episode stands, and the study's facts."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from bioaudit_env.audit.grading import Choice, Grader
from bioaudit_env.audit.ruleset import Ruleset
from bioaudit_env.envs.studies import Studies
from bioaudit_env.rewards.tasks import Points

Observation = NDArray[np.float32]

EARNED, LEVEL_ZERO, LARGEST_PART = range(3)
_FIRST_PARADIGM = 3


class Question(NamedTuple):
    """Something that a rule asks about a fact. The answer is 1, -1, or 0 if unknown."""

    column: int
    yes: int
    no: int


class Observer:
    """Lays out the columns, which are the same for every paradigm and split of a ruleset.

    In order: the mean earned so far; whether a point has level 0; the largest part of the total
    weight that one point has; the paradigm; the current point; the weight of each point still to
    come, relative to the largest; and the answer to each question that the rules ask about the
    facts. Paradigms reuse the last three blocks, which keeps the observation short.
    """

    def __init__(self, ruleset: Ruleset) -> None:
        graders = {
            act: [ruleset.graders(act)[n] for n, s in ruleset.types.items() if act in s.paradigms]
            for act in ruleset.paradigms
        }
        self.n_actions = max(len(grader.options) for each in graders.values() for grader in each)
        self._most_points = max(map(len, graders.values()))
        first_point = _FIRST_PARADIGM + len(graders)
        first_fact = first_point + 2 * self._most_points
        self._acts = {act: _FIRST_PARADIGM + index for index, act in enumerate(graders)}
        self._points = {
            act: {grader.decision_type: first_point + index for index, grader in enumerate(each)}
            for act, each in graders.items()
        }
        self.questions = {act: _questions(each, first_fact) for act, each in graders.items()}
        self.size = first_fact + max(map(len, self.questions.values()))

    def space(self) -> Space[Any]:
        return Box(-1.0, 1.0, (self.size,), np.float32)

    def point_columns(self, points: Points) -> list[tuple[int, int]]:
        """For each point, the column that marks it as current and the one for its weight."""
        columns = self._points[points.act]
        return [(columns[name], columns[name] + self._most_points) for name in points.names]

    def opening(self, points: Points, parts: Sequence[float] | None = None) -> Observation:
        """The first observation of an episode, without its facts."""
        parts = parts or [1 / len(points)] * len(points)
        row = np.zeros(self.size, np.float32)
        row[LARGEST_PART] = largest = max(parts)
        row[self._acts[points.act]] = 1.0
        columns = self.point_columns(points)
        row[columns[0][0]] = 1.0
        for (_, column), part in zip(columns, parts, strict=True):
            row[column] = part / largest if largest else 0.0
        return row

    def facts(self, act: str, state: int) -> Observation:
        """The fact columns alone. For states that share no fact, these rows add up."""
        row = np.zeros(self.size, np.float32)
        for column, value in self._answers(act, state, state):
            row[column] = value
        return row

    def variant_facts(self, studies: Studies) -> Observation:
        """The fact columns of each variant. A study's are the sum over its row."""
        pairs = zip(studies.owners, studies.variants, strict=True)
        return np.array([self.facts(owner.act, variant.state) for owner, variant in pairs])

    def effect(self, act: str, choice: Choice) -> list[tuple[int, float]]:
        """The columns that a choice changes, with their new values."""
        return self._answers(act, choice.effect.bits, ~choice.effect.keep)

    def _answers(self, act: str, state: int, changed: int) -> list[tuple[int, float]]:
        """The columns about the facts that `changed` touches, with their values in `state`."""
        return [
            (column, float(bool(state & yes) - bool(state & no)))
            for column, yes, no in self.questions[act]
            if (yes | no) & changed
        ]


def _questions(graders: list[Grader], first_column: int) -> list[Question]:
    asked: set[tuple[int, int]] = set()
    for grader in graders:
        entries = {option.reading.entry for option in grader.options if option.reading}
        for rule in grader.rules:
            guards = {clause.guard for entry in entries for clause in rule.clauses.get(entry, ())}
            for guard in [rule.guard, *guards] if guards else []:
                for fact in guard.facts:
                    no = guard.refuted_by & fact.known
                    if fact.spec.scope != "choice" and 0 != no != fact.known:
                        asked.add((max(no, fact.known ^ no), min(no, fact.known ^ no)))
    return [Question(column, *pair) for column, pair in enumerate(sorted(asked), first_column)]


@lru_cache(maxsize=8)
def observer_of(ruleset: Ruleset) -> Observer:
    return Observer(ruleset)
