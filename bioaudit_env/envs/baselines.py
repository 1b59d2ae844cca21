"""The returns that a trained policy is measured against."""

from typing import Any

import numpy as np

from bioaudit_env.audit.levels import WRONG
from bioaudit_env.envs.choice_env import BioAuditEnv
from bioaudit_env.rewards.recipes import mean_reward, penalised
from bioaudit_env.rewards.scoresheet import answer


def baselines(paradigm: str, episodes: int = 300, **settings: Any) -> dict[str, Any]:
    """The oracle's mean return under recipe B, and that of the best study-blind policy."""
    env = BioAuditEnv(paradigm, **settings)
    rng = np.random.default_rng(0)
    studies, courses, total = [], [], 0.0
    for seed in range(episodes):
        env.reset(seed=seed)
        studies.append((env.ledger.sheet.points, env.ledger.sheet.states[0]))
        course = {}
        while (point := env.point) is not None:
            course[point] = env.oracle_action()
            total += env.step(course[point])[1]
        courses.append(course)
    graders = env.studies.paradigms[0].all_points.graders

    def value(policy: dict[str, int]) -> float:
        returns = 0.0
        for points, state in studies:
            levels = []
            for grader in points.graders:
                level, state = answer(grader.options[policy[grader.decision_type]], state)
                levels.append(max(level, WRONG))
            returns += penalised(mean_reward(levels) or 0.0, WRONG in levels)
        return returns / episodes

    found = []
    for start in rng.choice(episodes, 3, replace=False):
        policy = {grader.decision_type: 0 for grader in graders} | courses[start]
        for grader in graders * 2:
            rivals = (policy | {grader.decision_type: a} for a in range(len(grader.options)))
            policy = max(rivals, key=value)
        found.append(policy)
    best = max(found, key=value)
    blind = {g.decision_type: g.options[best[g.decision_type]].text for g in graders}
    return {"oracle": total / episodes, "blind": value(best), "blind_policy": blind}
