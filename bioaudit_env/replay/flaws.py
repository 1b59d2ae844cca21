"""Where a log's reward is lost: its costliest decisions and its worst episodes."""

from collections import Counter, defaultdict
from operator import attrgetter, itemgetter
from typing import Any

from bioaudit_env.audit.explaining import explain
from bioaudit_env.audit.levels import CORRECT, LEVEL_REWARDS, WRONG
from bioaudit_env.audit.ruleset import Ruleset
from bioaudit_env.audit.steps import Step
from bioaudit_env.logs import Entry
from bioaudit_env.rewards.recipes import DECIMALS, mean_reward
from bioaudit_env.rewards.scoring import Graded

Kind = tuple[str, str, int]
"""A decision type, a method and a level. The ruleset bounds how many there are."""

N_COSTLIEST = 15
N_WORST = 10

_FLAWS_PER_EPISODE = 5
_CEILING = LEVEL_REWARDS[CORRECT]


def method_of(step: Step) -> str:
    """The step's entry in the vocabulary, of which there are few however many wordings."""
    choice = step.choice
    if choice.reading:
        return choice.reading.entry
    return choice.text if choice is choice.grader.unanswered else "(unknown)"


def name_of(graded: Graded, entry: Entry) -> str:
    return graded.case.trajectory_id or entry.name


class Flaws:
    """A step costs its weight times its distance from level 3.

    Level-0 steps share the penalty, so all costs add up to 0.85 less the mean reward.
    """

    def __init__(self) -> None:
        self._costs: defaultdict[Kind, float] = defaultdict(float)
        self._counts: Counter[Kind] = Counter()
        self._reasons: dict[Kind, str] = {}
        self._worst: list[dict[str, Any]] = []

    def add(self, ruleset: Ruleset, entry: Entry, graded: Graded, value: float | None) -> None:
        if value is None or min(graded.levels) >= CORRECT:
            return
        counted = [step for step in graded.steps if not step.mask]
        penalty = (mean_reward(graded.levels, graded.parts) or 0.0) - value
        for place, step in enumerate(counted):
            if step.level < CORRECT:
                kind = (step.choice.decision_type, method_of(step), step.level)
                part = graded.parts[place] if graded.parts else 1 / len(counted)
                self._costs[kind] += (_CEILING - LEVEL_REWARDS[step.level]) * part
                self._counts[kind] += 1
                if kind not in self._reasons:
                    self._reasons[kind] = explain(ruleset, step.choice, step.state).text
        wrong = [step for step in counted if step.level == WRONG]
        for step in wrong:
            self._costs[step.choice.decision_type, method_of(step), WRONG] += penalty / len(wrong)
        if len(self._worst) < N_WORST or value < self._worst[-1]["trajectory_reward"]:
            head = {"trajectory_id": name_of(graded, entry), "trajectory_reward": value}
            self._keep([head | {"place": entry.place} | _listed(ruleset, counted)])

    def merge(self, other: "Flaws") -> None:
        for kind, cost in other._costs.items():
            self._costs[kind] += cost
        self._counts += other._counts
        self._reasons = other._reasons | self._reasons
        self._keep(other._worst)

    def summary(self, n_rewards: int) -> dict[str, Any]:
        kinds = sorted(self._costs, key=lambda kind: (-self._costs[kind], kind))[:N_COSTLIEST]
        costliest = [
            {
                **dict(zip(("decision_type", "method", "level"), kind, strict=True)),
                "count": self._counts[kind],
                "cost": round(self._costs[kind] / n_rewards, DECIMALS),
                "reason": self._reasons[kind],
            }
            for kind in kinds
        ]
        return {"costliest_decisions": costliest, "worst_episodes": self._worst}

    def _keep(self, episodes: list[dict[str, Any]]) -> None:
        self._worst = sorted(self._worst + episodes, key=itemgetter("trajectory_reward"))[:N_WORST]


def _listed(ruleset: Ruleset, counted: list[Step]) -> dict[str, Any]:
    flawed = sorted((step for step in counted if step.level < CORRECT), key=attrgetter("level"))
    flaws = [
        {
            "step_id": step.step_id,
            "decision_type": step.choice.decision_type,
            "choice": step.choice.text,
            "level": step.level,
            "reason": explain(ruleset, step.choice, step.state).text,
        }
        for step in flawed[:_FLAWS_PER_EPISODE]
    ]
    return {"n_flaws": len(flawed), "flaws": flaws}
