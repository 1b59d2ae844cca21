"""All that a batch of episodes looks up about a ruleset, whatever the studies."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bioaudit_env.audit.facts import Change, Fact
from bioaudit_env.audit.grading import Grader
from bioaudit_env.audit.levels import EXEMPLARY, LEVEL_REWARDS, UNASSESSED, WRONG
from bioaudit_env.audit.ruleset import Ruleset
from bioaudit_env.audit.steps import LEVEL_MINUS_ONE, Step
from bioaudit_env.envs.batch.levels import PointLevels, values_of
from bioaudit_env.envs.observations import observer_of
from bioaudit_env.errors import invalid
from bioaudit_env.rewards.ledger import BLANK_INFO, Info

Indexes = NDArray[np.intp]
Digits = dict[Fact, list[int]]

OUTCOME = np.dtype(np.uint16)
IDLE = 0
"""The outcome of a step in which an episode does nothing, because it is over."""

MAX_NODES = 1 << 18
"""The most combinations of facts in one register. A second register slows a step by a sixth."""

_LEVELS = range(UNASSESSED, EXEMPLARY + 1)
_MAX_BLOCKS = 20_000


class Stage:
    """One decision type of one paradigm. An *outcome* numbers its action and level together."""

    def __init__(self, act: str, grader: Grader, levels: PointLevels, first_outcome: int) -> None:
        self.act = act
        self.grader = grader
        self.levels = levels
        self.choices = [*grader.options, grader.invalid_action]
        actions = np.minimum(np.arange(levels.width), len(grader.options))
        self._outcomes = first_outcome + actions * len(_LEVELS) - _LEVELS.start
        self._blocks: dict[int, bytes] = {}

    def block(self, state: int) -> bytes:
        """The flat block of outcomes for a study. As bytes, equal blocks are easily told."""
        state &= self.levels.fixed_reads
        block = self._blocks.get(state)
        if block is None:
            if len(self._blocks) >= _MAX_BLOCKS:
                self._blocks.clear()
            outcomes = self.levels.block(state) + self._outcomes
            block = self._blocks[state] = outcomes.astype(OUTCOME).tobytes()
        return block


class Outcome(NamedTuple):
    stage: Stage
    action: int
    level: int

    def step(self) -> Step:
        return Step(self.stage.grader.decision_type, self.stage.choices[self.action])

    def effect(self) -> Change:
        answered = self.level != UNASSESSED
        return (self.step().choice if answered else self.stage.grader.unanswered).effect

    def info(self) -> Info:
        masked = self.level == UNASSESSED
        return {
            "decision_type": self.stage.grader.decision_type,
            "choice": self.stage.choices[self.action].text,
            "level": self.level,
            "step_reward": LEVEL_REWARDS.get(self.level, 0.0),
            "masked": masked,
            "mask_reason": LEVEL_MINUS_ONE if masked else "",
        }


class _Nodes:
    """Numbers every combination of some changeable facts of one paradigm, from `first` on."""

    def __init__(self, digits: Digits, first: int) -> None:
        self.first = first
        self.count = math.prod(map(len, digits.values()))
        self.digits = digits
        self._strides: dict[Fact, int] = {}
        self._digit: dict[Fact, Indexes] = {}
        stride = 1
        for fact, values in digits.items():
            self._strides[fact] = stride
            self._digit[fact] = np.arange(self.count) // stride % len(values)
            stride *= len(values)

    def number(self, state: int) -> int:
        """What the facts in a state add to `first`, counted from all of them being absent."""
        return sum(
            values.index(state & fact.mask) * self._strides[fact]
            for fact, values in self.digits.items()
            if state & fact.mask
        )

    def after(self, change: Change) -> Indexes:
        nodes = np.arange(self.count) + self.first + self.number(change.bits)
        for fact, digit in self._digit.items():
            if not change.keep & fact.mask:
                nodes -= digit * self._strides[fact]
        return nodes

    def total(self, amounts: Mapping[Fact, Mapping[int, Any]], zero: NDArray[Any]) -> NDArray[Any]:
        """For each node, the sum of what the values of its facts amount to."""
        total = np.repeat(zero[None], self.count, axis=0)
        for fact in self.digits.keys() & amounts.keys():
            total += np.array([amounts[fact][v] for v in self.digits[fact]])[self._digit[fact]]
        return total


class Register:
    """Follows changeable facts through an episode. A *node* numbers their values together.

    `table[moves[outcome] + node]` is the next node, `table[rows[stage] + node]` is what the facts
    add to an index into the stage's block, and `answers[node]` is what they add to an observation.
    """

    def __init__(self, tables: "Tables", digits: Mapping[str, Digits]) -> None:
        self.nodes: dict[str, _Nodes] = {}
        total = 0
        for act, each in digits.items():
            self.nodes[act] = _Nodes(each, total)
            total += self.nodes[act].count
        # An idle step leads to node 0 and reads row 0, whatever its node.
        self._parts = [np.zeros(total, np.intp)]
        self._offsets: dict[object, int] = {}
        self.moves = np.array([0, *(self._move(o.stage.act, o.effect()) for o in tables.outcomes)])
        self.rows = {stage: self._row(stage) for stage in tables.stages.values()}
        self.table = np.concatenate(self._parts)
        self._parts.clear()
        answers = np.concatenate([self._answers(tables, act) for act in digits])
        self.answers = as_items(answers.astype(np.int8))

    def _move(self, act: str, change: Change) -> int:
        if (act, change) not in self._offsets:
            self._offsets[act, change] = self._store(act, self.nodes[act].after(change))
        return self._offsets[act, change]

    def _row(self, stage: Stage) -> int:
        if not stage.levels.rows:
            return 0
        rows = self.nodes[stage.act].total(stage.levels.rows, np.array(0, np.intp))
        return self._store(stage.act, rows * stage.levels.width)

    def _store(self, act: str, column: Indexes) -> int:
        offset = sum(map(len, self._parts)) - self.nodes[act].first
        self._parts.append(column)
        return offset

    def _answers(self, tables: "Tables", act: str) -> NDArray[np.float32]:
        observer, nodes = tables.observer, self.nodes[act]
        amounts = {
            fact: {v: observer.facts(act, v)[: observer.n_changing] for v in values}
            for fact, values in nodes.digits.items()
        }
        return nodes.total(amounts, observer.facts(act, 0)[: observer.n_changing])


class Tables:
    """Stages by paradigm and decision type, registers, and columns indexed by outcome."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.observer = observer = observer_of(ruleset)
        self.stages: dict[tuple[str, str], Stage] = {}
        self.outcomes: list[Outcome] = []
        """Outcome 1 and up."""
        groups: dict[str, list[Digits]] = {}
        for act, graders in observer.graders.items():
            changeable, defaults = observer.changeable[act], ruleset.graders(act).default_state
            groups[act] = list(_grouped(ruleset.space.within(changeable), defaults))
            for grader in graders:
                levels = PointLevels(grader, changeable, defaults, observer.n_actions)
                stage = Stage(act, grader, levels, len(self.outcomes) + 1)
                self.stages[act, grader.decision_type] = stage
                actions = range(len(stage.choices))
                self.outcomes += [Outcome(stage, a, level) for a in actions for level in _LEVELS]
        if len(self.outcomes) > np.iinfo(OUTCOME).max:
            raise invalid("a vector environment takes a ruleset with up to 10,000 options in all")
        self.registers = [
            Register(self, {act: g[index] if index < len(g) else {} for act, g in groups.items()})
            for index in range(max(map(len, groups.values())))
        ]
        infos = [BLANK_INFO, *(outcome.info() for outcome in self.outcomes)]
        self.columns = {key: _column([info[key] for info in infos]) for key in infos[1]}
        """The keys of `info` that describe a step."""
        self.worth: NDArray[np.float64] = self.columns["step_reward"]
        self.faults: Indexes = np.array([0, *(outcome.level <= WRONG for outcome in self.outcomes)])
        """1 where the point ends up at level 0."""

    def __reduce__(self) -> tuple[Any, ...]:
        return tables_of, (self.ruleset,)

    def outcome(self, number: int) -> Outcome:
        return self.outcomes[number - 1]


def _grouped(facts: list[Fact], defaults: int) -> Iterator[Digits]:
    """Deal facts into registers, so that tables grow with their number and not exponentially."""
    group: Digits = {}
    for fact in facts:
        # Absent comes first, so that the numbers of states that share no fact add up.
        values = sorted(values_of(fact, defaults))
        if group and math.prod(map(len, group.values())) * len(values) > MAX_NODES:
            yield group
            group = {}
        group[fact] = values
    yield group


def as_items(rows: NDArray[np.int8]) -> NDArray[np.void]:
    """A view with one item for each row. NumPy moves those several times faster than rows."""
    return rows.view(f"V{rows.shape[1]}")[:, 0]


def _column(values: list[Any]) -> NDArray[Any]:
    return np.array(values, object if isinstance(values[0], str) else None)


@lru_cache(maxsize=8)
def tables_of(ruleset: Ruleset) -> Tables:
    return Tables(ruleset)
