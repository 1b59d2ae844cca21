"""Where each of a batch of episodes stands, and the step from there."""

from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from bioaudit_env.envs.batch.tables import Indexes
from bioaudit_env.envs.batch.tape import Floats, Tape
from bioaudit_env.envs.observations import EARNED, LEVEL_ZERO, Observation
from bioaudit_env.rewards.ledger import TaskLedger
from bioaudit_env.rewards.recipes import LEVEL_ZERO_FACTOR

# By the number of faults, clipped to 1.
_FACTORS = np.array([1.0, LEVEL_ZERO_FACTOR])
_FLAGS = np.array([0.0, 1.0], np.float32)


class Frame:
    """A batch of episodes on a tape, at one moment. A step makes a new frame.

    `history` holds the outcomes of the latest steps, newest first. `parts` and `weights` exist
    only if a function weighs each study: its parts by place, and its opening observation.
    """

    __slots__ = (
        *("tape", "studies", "cells", "spots", "nodes"),
        *("earned", "faults", "history", "parts", "weights"),
    )

    def __init__(
        self,
        tape: Tape,
        studies: Indexes,
        cells: Indexes,
        spots: Indexes,
        faults: Indexes,
        earned: Floats,
        nodes: list[Indexes],
        history: tuple[Indexes, ...] = (),
        parts: Floats | None = None,
        weights: Observation | None = None,
    ) -> None:
        self.tape = tape
        self.studies = studies
        self.cells = cells
        self.spots = spots
        self.faults = faults
        self.earned = earned
        self.nodes = nodes
        self.history = history
        self.parts = parts
        self.weights = weights

    @classmethod
    def opening(cls, tape: Tape, studies: Indexes) -> "Frame":
        count, observer = len(studies), tape.game.tables.observer
        own, cells, spots, faults, *nodes = np.zeros((4 + len(tape.nodes), count), np.intp)
        frame = cls(tape, own, cells, spots, faults, np.zeros(count), nodes)
        if tape.game.weighs_each_study:
            frame.parts = np.zeros((count, observer.most_points + 1))
            frame.weights = np.zeros((count, observer.size), np.float32)
        frame.begin(np.arange(count), studies)
        return frame

    def select(self, episodes: Indexes) -> "Frame":
        """A frame of its own for some of the episodes, which may repeat."""
        return Frame(
            self.tape,
            self.studies[episodes],
            self.cells[episodes],
            self.spots[episodes],
            self.faults[episodes],
            self.earned[episodes],
            [nodes[episodes] for nodes in self.nodes],
            tuple(outcomes[episodes] for outcomes in self.history),
            None if self.parts is None else self.parts[episodes],
            None if self.weights is None else self.weights[episodes],
        )

    def copy(self) -> "Frame":
        """A frame that `begin` may change, while this one stays as it is."""
        return Frame(
            self.tape,
            self.studies,
            self.cells.copy(),
            self.spots.copy(),
            self.faults.copy(),
            self.earned.copy(),
            [nodes.copy() for nodes in self.nodes],
            self.history,
            self.parts,
            self.weights,
        )

    def begin(self, episodes: Indexes, studies: Indexes) -> None:
        """Start some episodes anew. Only a frame that nobody has seen yet may be changed."""
        tape = self.tape
        self.studies = self.studies.copy()
        self.studies[episodes] = studies
        self.cells[episodes] = tape.first_cell[studies]
        self.spots[episodes] = tape.first_spot[studies]
        self.faults[episodes] = 0
        self.earned[episodes] = 0.0
        for index, nodes in enumerate(self.nodes):
            nodes[episodes] = tape.nodes[index][studies]
        if self.parts is not None and self.weights is not None:
            self.parts, self.weights = self.parts.copy(), self.weights.copy()
            for episode, study in zip(episodes.tolist(), studies.tolist(), strict=True):
                points = tape.plan(study)[0]
                parts = tape.game.scorer.point_parts(cache(partial(tape.task, study)), points)
                self.parts[episode, : len(points)] = parts
                self.weights[episode] = tape.game.tables.observer.opening(points, parts)

    def advance(self, actions: Indexes) -> tuple["Frame", Floats, NDArray[np.bool_]]:
        """Take actions from 0 to the number of actions. An episode that is over idles, and must
        begin anew before the next step. Give the next frame, the shares earned, and who ended.
        """
        tape, spots = self.tape, self.spots
        tables = tape.game.tables
        index = actions + tape.block[self.cells]
        for k, register in enumerate(tables.registers):
            index += register.table[tape.register_rows[k][spots] + self.nodes[k]]
        outcomes = tape.outcomes[index].astype(np.intp)
        shares = tables.worth[outcomes]
        if self.parts is None:
            shares *= tape.spots.part[spots]
        else:
            shares *= self.parts[np.arange(len(spots)), tape.spots.place[spots]]
        following = Frame(
            tape,
            self.studies,
            self.cells + 1,
            spots + 1,
            self.faults + tables.faults[outcomes],
            self.earned + shares,
            [r.table[r.moves[outcomes] + self.nodes[k]] for k, r in enumerate(tables.registers)],
            (outcomes, *self.history[: tables.observer.most_points - 1]),
            self.parts,
            self.weights,
        )
        return following, shares, tape.spots.is_last[spots]

    def returns(self, episodes: Indexes) -> Floats:
        """The returns of episodes that have just ended."""
        game, earned = self.tape.game, self.earned[episodes]
        if game.scorer.recipe.hook is not None:
            return np.array([self._ledger(episode).settle({}) for episode in episodes.tolist()])
        if game.scorer.recipe.penalises:
            faults = self.faults[episodes]
            if game.max_steps < game.tables.observer.most_points:
                faults += self.tape.spots.unplayed[self.spots[episodes]]
            earned *= _FACTORS.take(faults, mode="clip")
        return earned

    def observe(self) -> Observation:
        tape, count = self.tape, len(self.spots)
        observer, registers = tape.game.tables.observer, tape.game.tables.registers
        each = observer.largest_part // observer.course_width
        pieces = np.empty((count, each + 1), np.intp)
        first = self.studies * each
        for column in range(each):
            np.add(first, len(tape.spots.shown) + column, out=pieces[:, column])
        pieces[:, each] = self.spots
        rows = tape.pieces.take(pieces, axis=0).reshape(count, observer.size)

        changing = registers[0].answers.take(self.nodes[0], axis=0)
        for k in range(1, len(registers)):
            changing += registers[k].answers[self.nodes[k]]
        changing[:, EARNED] = self.earned
        changing[:, LEVEL_ZERO] = _FLAGS.take(self.faults, mode="clip")
        # As one item a row, the block is copied in a third of the time.
        item = _item(observer.n_changing)
        rows[:, : observer.n_changing].view(item)[...] = changing.view(item)
        if self.weights is not None:
            rows[:, observer.largest_part] = self.weights[:, observer.largest_part]
            rows[:, observer.first_weight :] *= self.weights[:, observer.first_weight :]
        return rows

    def masks(self) -> NDArray[np.bool_]:
        return self.tape.spots.mask.take(self.spots, axis=0)

    def outcomes(self, episode: int) -> list[int]:
        """The outcomes of an episode's steps so far, in order."""
        place = self.tape.spots.place[self.spots[episode]]
        return [int(outcomes[episode]) for outcomes in reversed(self.history[:place])]

    def parts_of(self, episode: int) -> list[float] | None:
        course = self.tape.courses[self.tape.course[self.studies[episode]]]
        if self.parts is None:
            return course.parts
        return list(self.parts[episode, : len(course.points)].tolist())

    def _ledger(self, episode: int) -> TaskLedger:
        """The episode, replayed into a ledger that pays everything when it settles."""
        tape, study = self.tape, int(self.studies[episode])
        task, parts = partial(tape.task, study), self.parts_of(episode)
        ledger = TaskLedger(tape.game.scorer, False, task, *tape.plan(study), parts)
        for number in self.outcomes(episode):
            ledger.declare_next(tape.game.tables.outcome(number).step())
        return ledger


@cache
def _item(width: int) -> np.dtype[np.void]:
    return np.dtype((np.void, width * _FLAGS.itemsize))
