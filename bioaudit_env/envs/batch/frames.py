"""Where each of a batch of episodes stands, and the step from there."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bioaudit_env.envs.batch.tables import Indexes, as_items
from bioaudit_env.envs.batch.tape import SPOTS_A_PLACE, Course, Floats, Tape
from bioaudit_env.envs.observations import EARNED, Observation, Observer
from bioaudit_env.rewards.ledger import TaskLedger

# NumPy adds an array faster than a number.
_NEXT_CELL, _NEXT_PLACE = np.array(1, np.intp), np.array(SPOTS_A_PLACE, np.intp)


class Screen:
    """A batch's observations as bytes, which stay in the cache from one step to the next."""

    def __init__(self, facts: NDArray[np.void], observer: Observer) -> None:
        self._observer = observer
        self.whole = facts
        self.rows = facts.view(np.int8).reshape(-1, observer.size)
        self.changing = as_items(self.rows[:, : observer.n_changing])
        self.course = as_items(self.rows[:, observer.largest_part :])

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy of a view would no longer be one.
        return Screen, (self.whole.copy(), self._observer)


@dataclass(slots=True)
class Frame:
    """A batch of episodes on a tape, at one moment. A step makes a new frame.

    `history` holds the outcomes of the latest steps, newest first. `parts` and `weights` exist
    only if a function weighs each study: its parts by place, and its opening observation. All
    frames of a batch share one `screen`.
    """

    tape: Tape
    studies: Indexes
    cells: Indexes
    spots: Indexes
    earned: Floats
    nodes: list[Indexes]
    history: tuple[Indexes, ...] = ()
    parts: Floats | None = None
    weights: Observation | None = None
    screen: Screen | None = None

    @classmethod
    def opening(cls, tape: Tape, studies: Indexes) -> "Frame":
        count, observer = len(studies), tape.game.tables.observer
        own, cells, spots, *nodes = np.zeros((3 + len(tape.nodes), count), np.intp)
        frame = cls(tape, own, cells, spots, np.zeros(count), nodes)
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
            self.earned.copy(),
            [nodes.copy() for nodes in self.nodes],
            self.history,
            self.parts,
            self.weights,
            self.screen,
        )

    def begin(self, episodes: Indexes, studies: Indexes) -> None:
        """Start some episodes anew. Only a frame that nobody has seen yet may be changed."""
        tape = self.tape
        self.studies = self.studies.copy()
        self.studies[episodes] = studies
        self.cells[episodes] = tape.first_cell.take(studies)
        self.spots[episodes] = tape.first_spot.take(studies)
        self.earned[episodes] = 0.0
        for k, nodes in enumerate(self.nodes):
            nodes[episodes] = tape.nodes[k].take(studies)
        if self.parts is not None and self.weights is not None:
            self.parts, self.weights = self.parts.copy(), self.weights.copy()
            for episode, study in zip(episodes.tolist(), studies.tolist(), strict=True):
                points = tape.plan(study)[0]
                parts = tape.game.scorer.point_parts(cache(partial(tape.task, study)), points)
                self.parts[episode] = 0.0
                self.parts[episode, : len(points)] = parts
                self.weights[episode] = tape.game.tables.observer.opening(points, parts)
        if self.screen is not None:
            self.screen.whole[episodes] = tape.facts.take(studies)

    def advance(self, actions: Indexes) -> tuple["Frame", Floats, NDArray[np.bool_]]:
        """Take actions from 0 to the number of actions. An episode that is over idles, and must
        begin anew before the next step. Give the next frame, the shares earned, and who ended.
        """
        tape, spots = self.tape, self.spots
        tables = tape.game.tables
        index = actions + tape.block.take(self.cells)
        for k, register in enumerate(tables.registers):
            index += register.table.take(tape.register_rows[k].take(spots) + self.nodes[k])
        outcomes = tape.outcomes.take(index).astype(np.intp)
        shares = tables.worth.take(outcomes)
        if self.parts is None:
            shares *= tape.spots.part.take(spots)
        else:
            shares *= self.parts[np.arange(len(spots)), tape.spots.place[spots]]
        following = Frame(
            tape,
            self.studies,
            self.cells + _NEXT_CELL,
            spots + _NEXT_PLACE | tables.faults.take(outcomes),
            self.earned + shares,
            [
                r.table.take(r.moves.take(outcomes) + self.nodes[k])
                for k, r in enumerate(tables.registers)
            ],
            (outcomes, *self.history[: tables.observer.most_points - 1]),
            self.parts,
            self.weights,
            self.screen,
        )
        return following, shares, tape.spots.is_last.take(spots)

    def returns(self, episodes: Indexes) -> Floats:
        """The returns of episodes that have just ended."""
        if self.tape.game.scorer.recipe.hook is not None:
            return np.array([self._ledger(episode).settle({}) for episode in episodes.tolist()])
        return self.earned[episodes] * self.tape.spots.factor[self.spots[episodes]]

    def observe(self) -> Observation:
        """Only the latest frame of a batch can be observed, or a selection from any."""
        tape, spots = self.tape, self.spots
        observer, registers = tape.game.tables.observer, tape.game.tables.registers
        if self.screen is None:
            self.screen = Screen(tape.facts[self.studies], observer)
        screen = self.screen
        screen.course[...] = tape.course_marks.take(spots)
        answers = registers[0].answers.take(self.nodes[0])
        for k in range(1, len(registers)):
            summed = answers.view(np.int8)
            summed += registers[k].answers.take(self.nodes[k]).view(np.int8)
        screen.changing[...] = answers
        rows = screen.rows.astype(np.float32)
        rows[:, EARNED] = self.earned
        if self.weights is not None:
            rows[:, observer.largest_part] = self.weights[:, observer.largest_part]
            rows[:, observer.weight_block] *= self.weights[:, observer.weight_block]
        elif tape.game.scorer.weights:
            rows[:, observer.largest_part :] = tape.spots.shown.take(spots, axis=0)
        else:
            rows[:, observer.largest_part] = tape.largest.take(spots)
        return rows

    def masks(self) -> NDArray[np.bool_]:
        return self.tape.spots.mask.take(self.spots, axis=0)

    def outcomes(self, episode: int) -> list[int]:
        """The outcomes of an episode's steps so far, in order."""
        place = self.tape.spots.place[self.spots[episode]]
        return [int(outcomes[episode]) for outcomes in reversed(self.history[:place])]

    def course(self, episode: int) -> Course:
        return self.tape.courses[int(self.tape.course[self.studies[episode]])]

    def parts_of(self, episode: int) -> list[float] | None:
        course = self.course(episode)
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
