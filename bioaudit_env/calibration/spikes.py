"""Spike-ins: what one bad decision, appended to a clean trajectory, does to recipe B."""

from collections.abc import Mapping
from typing import Any

from bioaudit_env.audit.levels import CORRECT, LEVEL_REWARDS, RISKY, WRONG
from bioaudit_env.audit.ruleset import RulesLike
from bioaudit_env.audit.schemas import parse_decision, parse_trajectory
from bioaudit_env.errors import bad_request, coded_errors, invalid, shown
from bioaudit_env.rewards.recipes import rounded
from bioaudit_env.rewards.scoring import Scorer

MIN_WRONG_DROP = 0.30
MAX_RISKY_DROP = 0.15
"""The contract's "far less". A level 1 costs 0.55 / (n + 1) after n clean steps."""


@coded_errors
def spike_in(
    trajectory: object,
    decision: Mapping[str, Any],
    act: str | None = None,
    *,
    level: int = WRONG,
    rules: RulesLike = None,
) -> dict[str, Any]:
    """Append a decision of `level` 0 or 1, and tell whether recipe B drops as it should.

    It is refused unless the trajectory is clean (0.85) and the engine gives the decision that
    level. The decision needs no `step_id`. Neither input is changed.
    """
    if isinstance(level, bool) or level not in (WRONG, RISKY):
        raise invalid(f"level must be 0 or 1, not {shown(level)}")
    if not isinstance(decision, Mapping):
        raise bad_request(f"a decision must be an object, not {type(decision).__name__}")
    parsed, spike = parse_trajectory(trajectory), parse_decision({"step_id": "spike", **decision})
    if parsed.task is not None or parsed.verdicts is not None:
        raise invalid("a spike-in needs a plain trajectory: a task or verdicts could mask it")
    scorer = Scorer("B", rules=rules)
    clean = scorer.grade(trajectory, act)
    before = scorer.value(clean)
    if before != LEVEL_REWARDS[CORRECT]:
        raise invalid(f"the trajectory is not clean: its reward is {before}, not 0.85")
    spiked = scorer.grade([*parsed.decisions, spike], clean.case.act)
    if (given := spiked.steps[-1].level) != level:
        raise invalid(f"the engine gives {shown(spike['choice'])} level {given}, not {level}")
    after = scorer.value(spiked) or 0.0
    drop = rounded(LEVEL_REWARDS[CORRECT] - after)
    return {
        "trajectory_id": parsed.trajectory_id,
        "n_steps": len(clean.steps),
        "decision_type": spike["decision_type"],
        "choice": spike["choice"],
        "level": given,
        "clean_reward": before,
        "spiked_reward": after,
        "drop": drop,
        "holds": drop >= MIN_WRONG_DROP if level == WRONG else 0 < drop <= MAX_RISKY_DROP,
    }
