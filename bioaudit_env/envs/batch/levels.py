"""The levels of one point's options, for every value of the facts that earlier methods change."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bioaudit_env.audit.facts import Fact, union
from bioaudit_env.audit.grading import Choice, Grader
from bioaudit_env.audit.levels import UNASSESSED

Levels = NDArray[np.int8]


def values_of(fact: Fact, defaults: int) -> list[int]:
    """Every bit that a fact can have in an episode. It can be absent only without a default."""
    return [*fact.bits, fact.unknown, *([] if defaults & fact.mask else [0])]


class _Signer:
    """Tells which states the rules treat alike, so that the engine is asked once for them all.

    A signature says which clauses are refuted and which facts are absent or unknown. That of a
    state is the union of those of its facts.
    """

    def __init__(self, choice: Choice) -> None:
        self._reads = choice.reads
        self._guards: list[tuple[int, int]] = []
        mark = choice.grader.space.everything + 1
        for rule in choice.grader.rules if choice.reading else ():
            first = mark
            for clause in rule.clauses.get(choice.reading.entry, ()) if choice.reading else ():
                self._guards.append((clause.guard.refuted_by, mark))
                mark <<= 1
            self._guards.append((rule.guard.refuted_by, mark - first))

    def sign(self, state: int, facts: Sequence[Fact]) -> int:
        state &= self._reads
        lacking = (state & fact.mask or fact.mask for fact in facts if not state & fact.known)
        refuted = (marks for refuted_by, marks in self._guards if state & refuted_by)
        return union(lacking) & self._reads | union(refuted)


class _Option:
    """One option's levels over the rows of a point, each asked of the engine once."""

    def __init__(self, choice: Choice, signer: _Signer, rows: list[int], facts: list[Fact]) -> None:
        self.signer = signer
        self._choice = choice
        signatures = [signer.sign(row, facts) for row in rows]
        self._samples = dict(zip(signatures, rows, strict=True))
        places = {signature: place for place, signature in enumerate(self._samples)}
        self._places = np.array([places[signature] for signature in signatures])
        self._levels: dict[int, int] = {}
        self._columns: dict[int, Levels] = {}

    def column(self, state: int, signature: int) -> Levels:
        if signature not in self._columns:
            for other, row in self._samples.items():
                if signature | other not in self._levels:
                    self._levels[signature | other] = self._choice.level(state | row)
            levels = [self._levels[signature | other] for other in self._samples]
            self._columns[signature] = np.array(levels, np.int8)[self._places]
        return self._columns[signature]


class PointLevels:
    """A *block* for each class of studies: a row for each class of the changeable facts, and a
    column for each action, with one more for all actions past them.
    """

    def __init__(self, grader: Grader, changeable: int, defaults: int, n_actions: int) -> None:
        reads = union(option.reads for option in grader.options)
        self.fixed_reads = reads & ~changeable
        self.width = n_actions + 1
        self._fixed = grader.space.within(self.fixed_reads)
        self.rows: dict[Fact, dict[int, int]] = {}
        """For each changeable fact that is read, what each of its values adds to the row."""
        signers = [_Signer(option) for option in grader.options]
        states = [0]
        for fact in grader.space.within(reads & changeable):
            keys = {v: tuple(s.sign(v, [fact]) for s in signers) for v in values_of(fact, defaults)}
            samples = {key: value for value, key in keys.items()}
            self.rows[fact] = {v: list(samples).index(key) * len(states) for v, key in keys.items()}
            states = [value | state for value, state in product(samples.values(), states)]
        self._height = len(states)
        self._options = [
            _Option(option, signer, states, list(self.rows))
            for option, signer in zip(grader.options, signers, strict=True)
        ]

    def block(self, state: int) -> Levels:
        state &= self.fixed_reads
        block = np.full((self._height, self.width), UNASSESSED, np.int8)
        for action, option in enumerate(self._options):
            block[:, action] = option.column(state, option.signer.sign(state, self._fixed))
        return block
