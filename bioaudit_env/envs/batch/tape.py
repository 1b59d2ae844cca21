"""A pool of studies, laid out one step after another.

The length of an episode does not depend on its actions. So a study is a run of *cells*, one for
each step and one for the end, and an episode only has to move on to the next cell.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bioaudit_env.envs.batch.game import Game
from bioaudit_env.envs.batch.tables import IDLE, Indexes, Stage
from bioaudit_env.rewards.tasks import Plan, Points, Task

Floats = NDArray[np.float64]


class Course(NamedTuple):
    """The studies on a tape that have the same points. Each of their cells has a *spot*."""

    points: Points
    parts: list[float] | None
    stages: list[Stage]
    """Those that are played, which `max_steps` may make fewer than the points."""


class Spots(NamedTuple):
    """Columns with a row for each place in each course."""

    place: Indexes
    part: Floats
    is_last: NDArray[np.bool_]
    unplayed: Indexes
    """The number of points that `max_steps` cuts off."""
    mask: NDArray[np.bool_]
    shown: NDArray[np.float32]
    """The course, as the observation shows it."""
    rows: Indexes
    """For each register, its offset for the stage."""


class Tape:
    """The studies of `rows`, except that the tasks in `given` take the places of their keys."""

    def __init__(self, game: Game, rows: Indexes, given: Mapping[int, Plan]) -> None:
        self.game, self.rows, self.given = game, rows, given
        tables, count = game.tables, len(rows)
        self.courses: list[Course] = []
        self._course_numbers: dict[Points, int] = {}
        self._blocks = [np.full(tables.observer.n_actions + 1, IDLE, np.int32)]
        self._block_starts: dict[tuple[Stage, int], int] = {}
        self._size = len(self._blocks[0])

        self.course = np.zeros(count, np.intp)
        """The course of each study."""
        self.nodes = game.nodes[:, rows.T].sum(axis=1)
        """For each register, the node in which each study begins."""
        facts = game.facts[rows.T].sum(axis=0, dtype=np.int8)
        starts = np.zeros((count, tables.observer.most_points + 1), np.int32)
        self._enter_drawn(starts)
        for study, plan in given.items():
            self._enter_given(study, plan, starts)
            facts[study] = tables.observer.facts(plan.points.act, plan.state)[: facts.shape[1]]
        for register, nodes in zip(tables.registers, self.nodes, strict=True):
            nodes += np.array([register.nodes[c.points.act].first for c in self.courses])[
                self.course
            ]
        self.outcomes = np.concatenate(self._blocks)
        del self._blocks, self._block_starts

        spots = [self._spots(course) for course in self.courses]
        self.spots = Spots(*map(np.concatenate, zip(*spots, strict=True)))
        self.register_rows = list(self.spots.rows.T.copy())
        spans = np.array([len(course.stages) + 1 for course in self.courses])
        self.first_spot = _firsts(spans)[self.course]
        self.first_cell = _firsts(spans[self.course])
        self.block = starts[np.arange(starts.shape[1]) < spans[self.course, None]]
        """For each cell, where its block begins in `outcomes`."""
        pieces = [self.spots.shown, facts.reshape(-1, tables.observer.course_width)]
        self.pieces = np.concatenate(pieces, dtype=np.float32)
        """An observation is a study's facts and then a spot's course, in pieces of one width."""

    def task(self, study: int) -> Task:
        if study in self.given:
            return self.given[study].task
        return self.game.studies.task(self.rows[study].tolist())

    def plan(self, study: int) -> tuple[Points, int]:
        if study in self.given:
            return self.given[study].points, self.given[study].state
        return self.game.studies.plan(self.rows[study].tolist())

    def _enter_drawn(self, starts: NDArray[np.int32]) -> None:
        game = self.game
        paradigms = game.paradigms[self.rows[:, 0]]
        paradigms[list(self.given)] = -1
        for number, paradigm in enumerate(game.studies.paradigms):
            studies = np.flatnonzero(paradigms == number)
            if not len(studies):
                continue
            samples, classes = game.classes(self.rows[studies], None)
            courses = [self._course(game.studies.plan(row)[0]) for row in samples]
            self.course[studies] = np.array(courses)[classes]
            for name in paradigm.all_points.names:
                stage = game.tables.stages[paradigm.act, name]
                places = np.array([_place(stage, self.courses[c].stages) for c in courses])[classes]
                if len(asked := studies[places >= 0]):
                    starts[asked, places[places >= 0]] = self._starts(stage, self.rows[asked])

    def _enter_given(self, study: int, plan: Plan, starts: NDArray[np.int32]) -> None:
        self.course[study] = course = self._course(plan.points)
        for place, stage in enumerate(self.courses[course].stages):
            starts[study, place] = self._start(stage, plan.state)
        registers = self.game.tables.registers
        self.nodes[:, study] = [r.nodes[plan.points.act].number(plan.state) for r in registers]

    def _course(self, points: Points) -> int:
        if points not in self._course_numbers:
            game = self.game
            self._course_numbers[points] = len(self.courses)
            parts = None if game.weighs_each_study else game.scorer.point_parts(_no_task, points)
            played = points.names[: int(min(game.max_steps, len(points)))]
            stages = [game.tables.stages[points.act, name] for name in played]
            self.courses.append(Course(points, parts, stages))
        return self._course_numbers[points]

    def _starts(self, stage: Stage, rows: Indexes) -> Indexes:
        samples, classes = self.game.classes(rows, stage.levels.fixed_reads)
        plan = self.game.studies.plan
        return np.array([self._start(stage, plan(row)[1]) for row in samples])[classes]

    def _start(self, stage: Stage, state: int) -> int:
        """Where a study's block for a stage begins in `outcomes`."""
        key = (stage, state & stage.levels.fixed_reads)
        if key not in self._block_starts:
            self._block_starts[key] = self._size
            self._blocks.append(stage.block(state))
            self._size += len(self._blocks[-1])
        return self._block_starts[key]

    def _spots(self, course: Course) -> Spots:
        tables, points, played = self.game.tables, course.points, len(course.stages)
        observer, places = tables.observer, np.arange(played + 1)
        shown = np.tile(observer.opening(points, course.parts), (played + 1, 1))
        for place, (current, weight) in enumerate(observer.point_columns(points)):
            shown[:, current] = places == place
            shown[place + 1 :, weight] = 0.0
        offered = np.array([len(grader.options) for grader in points.graders])
        parts = course.parts or [1 / len(points)] * len(points)
        rows = [[register.rows[stage] for register in tables.registers] for stage in course.stages]
        return Spots(
            place=places,
            part=np.array([*parts[:played], 0.0]),
            is_last=places == played - 1,
            unplayed=np.full(played + 1, len(points) - played),
            mask=np.arange(observer.n_actions) < offered.take(places, mode="clip")[:, None],
            shown=shown[:, observer.largest_part :],
            rows=np.array([*rows, [0] * len(tables.registers)]),
        )


def _firsts(lengths: Indexes) -> Indexes:
    return np.cumsum(lengths) - lengths


def _place(stage: Stage, stages: Sequence[Stage]) -> int:
    return stages.index(stage) if stage in stages else -1


def _no_task() -> Task:
    raise AssertionError("only a function of weights asks for the task")
