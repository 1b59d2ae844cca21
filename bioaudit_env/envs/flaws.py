"""Plants flaws in the best analysis of a study, and finds the best way to mend one.

An analysis is a sequence of option indexes, one for each point.
"""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from bioaudit_env.audit.facts import union
from bioaudit_env.audit.levels import LEVEL_REWARDS, WRONG
from bioaudit_env.rewards.scoresheet import answer
from bioaudit_env.rewards.tasks import Plan

Edits = tuple[tuple[int, int], ...]
"""Pairs of a point's place and its new option."""

_DECIMALS = 12


class Bench:
    """A study with a check for each point. The best analysis, `reference`, passes them all."""

    def __init__(self, plan: Plan, reference: Sequence[int]) -> None:
        self.plan = plan
        self.reference = reference
        self._graders = plan.points.graders
        self._targets, self._states = self._graded(reference)

    def score(self, place: int, level: int) -> float:
        """A level's reward as a part of the reference's at that point, and at most 1."""
        target = self._targets[place]
        return 1.0 if level >= target else LEVEL_REWARDS[level] / LEVEL_REWARDS[target]

    def checks(self, analysis: Sequence[int]) -> dict[str, float]:
        levels = self._graded(analysis)[0]
        return {name: self.score(p, levels[p]) for p, name in enumerate(self.plan.points.names)}

    def flawed(self, rng: np.random.Generator, max_flaws: int, budget: int) -> list[int] | None:
        """An analysis that fails a check, within `budget` edits of the reference, if any does.

        The points after a flaw make the best of it, as its author would have. So mending the flaw
        alone can break them.
        """
        weak = [
            place
            for place, target in enumerate(self._targets)
            if min(self._levels(place, self._states[place])) < target
        ]
        if not weak:
            return None
        flaws = set(rng.permutation(weak)[: rng.integers(min(max_flaws, len(weak))) + 1].tolist())
        analysis, state = list(self.reference), self.plan.state
        for place, kept in enumerate(self.reference):
            levels = self._levels(place, state)
            worse = [option for option, level in enumerate(levels) if level < self._targets[place]]
            if place in flaws and worse:
                analysis[place] = worse[rng.integers(len(worse))]
            elif levels[kept] < min(max(levels), self._targets[place]):
                analysis[place] = levels.index(max(levels))
            budget -= analysis[place] != kept
            if not budget:
                break
            state = answer(self._graders[place].options[analysis[place]], state)[1]
        return analysis

    def best_edits(
        self, analysis: Sequence[int], budget: int, worth: Callable[[int, float], float]
    ) -> Edits:
        """The fewest edits that give the highest sum of `worth(place, score)` within `budget`."""
        graders = self._graders
        read_from = [union(g.reads_any for g in graders[p:]) for p in range(len(graders) + 1)]

        @cache
        def best(place: int, state: int, left: int) -> tuple[float, Edits]:
            if place == len(graders):
                return 0.0, ()
            found = []
            for option in range(len(graders[place].options)) if left else [analysis[place]]:
                edit = () if option == analysis[place] else ((place, option),)
                level, after = answer(graders[place].options[option], state)
                total, edits = best(place + 1, after & read_from[place + 1], left - len(edit))
                total += worth(place, self.score(place, max(level, WRONG)))
                found.append((total, edit + edits))
            return max(found, key=lambda pair: (round(pair[0], _DECIMALS), -len(pair[1])))

        return best(0, self.plan.state, min(budget, len(graders)))[1]

    def _levels(self, place: int, state: int) -> list[int]:
        return [max(option.level(state), WRONG) for option in self._graders[place].options]

    def _graded(self, analysis: Sequence[int]) -> tuple[list[int], list[int]]:
        """The level of each point, and the facts before it."""
        levels, states = [], [self.plan.state]
        for grader, option in zip(self._graders, analysis, strict=True):
            level, state = answer(grader.options[option], states[-1])
            levels.append(max(level, WRONG))
            states.append(state)
        return levels, states
