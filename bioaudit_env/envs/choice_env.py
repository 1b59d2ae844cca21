"""`BioAudit-v0`: pick a method for each point of a study."""

from operator import index
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from bioaudit_env.audit.grading import Choice, Grader
from bioaudit_env.audit.levels import UNASSESSED, WRONG
from bioaudit_env.audit.steps import Step
from bioaudit_env.envs.observations import EARNED, LEVEL_ZERO, Observation, observer_of
from bioaudit_env.envs.study_env import StudyEnv
from bioaudit_env.errors import invalid, shown
from bioaudit_env.rewards.ledger import BLANK_INFO, Info
from bioaudit_env.rewards.tasks import Points

INVALID_ACTION = "invalid_action"

Writes = list[tuple[int, float]]


class Menu(NamedTuple):
    """All that a step at one point needs, worked out once. The last step is the invalid one."""

    steps: list[Step]
    writes: list[Writes]
    """For each step, the columns of the observation that its method changes."""
    unanswered: Writes
    mask: NDArray[np.bool_]


class Layout(NamedTuple):
    menus: list[Menu]
    moves: list[Writes]
    """For each point, the columns that change when the episode leaves it."""
    opening: Observation


class BioAuditEnv(StudyEnv[Observation, Any]):
    """An agent plans the analysis of a study, one method decision at a time.

    ## Actions
    `Discrete`: an index into `options`, the methods offered at the current `point`. They are the
    same in every study, and their order says nothing about them. An index past them is a masked
    step, logged as `invalid_action`, and leaves the point unanswered. `action_masks()` tells
    which indexes are valid, and `oracle_action()` gives an optimal one.

    ## Observations
    A flat `Box` from -1 to 1: the reward so far, whether a level 0 has occurred, the current
    point, the points to come, and the study's facts as earlier choices have changed them.

    ## Rewards
    A step pays its level's reward times its part of the total weight. The last one also settles
    unanswered points and the terminal hook, so an episode's rewards sum to the
    `trajectory_reward` of `reward(env.trajectory())`. Train with `gamma=1`.

    ## Start and end
    `reset` draws a study, or takes `options={"task": task}`. The episode is `terminated` after
    the last point or `max_steps` steps, and is never truncated.

    ## Info
    The same twelve flat keys on every step and on reset; see docs/environments.md.

    ## Arguments
    `paradigm` (None mixes all), `split` (`train` or `test`), `recipe`, `prm_weights`,
    `reward_mode` (`dense` or `terminal`), `terminal_hook`, `rules`, `max_steps`, `render_mode`.

    ## Version history
    - v0: first release.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._observer = observer = observer_of(self.scorer.ruleset)
        self.observation_space = observer.space()
        self.action_space = Discrete(observer.n_actions)
        self._variant_facts = observer.variant_facts(self.studies)
        self._drawn_facts = self._variant_facts[:0]
        self._observation = np.zeros(observer.size, np.float32)
        self._menus: dict[Grader, Menu] = {}
        self._layouts: dict[Points, Layout] = {}
        self._layout = Layout([], [], self._observation)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        ledger, drawn = self._open(seed, options)
        points = ledger.sheet.points
        self._layout = layout = self._layouts.get(points) or self._lay_out(points)
        opening = self._observer.opening(points, ledger.parts) if ledger.parts else layout.opening
        if drawn < 0:
            facts = self._observer.facts(points.act, ledger.sheet.states[0])
        else:
            facts = self._drawn_facts[drawn]
        self._observation = opening + facts
        return self._observation.copy(), BLANK_INFO.copy()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        ledger = self._ledger
        if ledger is None or ledger.settled:
            raise self._not_running()
        place = len(ledger.steps)
        steps, writes, unanswered, _ = self._layout.menus[place]
        try:
            action = index(action)
        except TypeError as error:
            raise invalid(f"an action must be a whole number, not {shown(action)}") from error
        if not 0 <= action < len(steps):
            action = -1
        reward, terminated, info = self._answer(ledger, steps[action])
        observation, level = self._observation, info["level"]
        for column, value in self._layout.moves[place]:
            observation[column] = value
        for column, value in unanswered if level == UNASSESSED else writes[action]:
            observation[column] = value
        observation[EARNED] = ledger.earned
        if level <= WRONG:
            observation[LEVEL_ZERO] = 1.0
        return observation.copy(), reward, terminated, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are options at the current point. After the end, those of the last."""
        menus = self._layout.menus
        return menus[min(len(self.ledger.steps), len(menus) - 1)].mask.copy()

    def oracle_action(self) -> int:
        """An action that leads to the highest return that can still be had."""
        return self._best_option()

    def _draw(self) -> NDArray[np.intp]:
        rows = super()._draw()
        self._drawn_facts = self._variant_facts[rows.T].sum(axis=0)
        return rows

    def _lay_out(self, points: Points) -> Layout:
        columns = self._observer.point_columns(points)
        moves = [[(current, 0.0), (weight, 0.0)] for current, weight in columns]
        for move, (following, _) in zip(moves, columns[1:], strict=False):
            move.append((following, 1.0))
        menus = [self._menus.get(g) or self._menu(points.act, g) for g in points.graders]
        return self._layouts.setdefault(
            points, Layout(menus, moves, self._observer.opening(points))
        )

    def _menu(self, act: str, grader: Grader) -> Menu:
        choices = [*grader.options, Choice(grader, INVALID_ACTION, None)]
        menu = Menu(
            steps=[Step(grader.decision_type, choice) for choice in choices],
            writes=[self._observer.effect(act, choice) for choice in choices],
            unanswered=self._observer.effect(act, grader.unanswered),
            mask=np.arange(self._observer.n_actions) < len(grader.options),
        )
        return self._menus.setdefault(grader, menu)
