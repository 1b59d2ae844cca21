"""The verifier's files: `reward.json`, `grading_report.json`, and how they spell check names."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel, TypeAdapter

from bioaudit_env.errors import invalid, shown
from bioaudit_env.repair.inputs import SCORES, Number, validated
from bioaudit_env.repair.logs.records import Attempt

_PREFIX = "check_"
_HAS_OUTPUT = frozenset({"passed", "diverged", "time_base", "nonconforming", "wrong_shape"})


class _Totals(BaseModel):
    reward: Number | None = None
    floor: Number | None = None
    reward_repair: Number | None = None


class _Verdict(BaseModel):
    check: str | None = None
    outcome: str | None = None


class _Report(BaseModel):
    checks: list[_Verdict] | dict[str, _Verdict] | None = None


_TOTALS = TypeAdapter(_Totals)
_REPORT = TypeAdapter(_Report)


def reward_key(check: str) -> str:
    """`cfc-online` is `check_cfc_online` in `reward.json`. The way back is ambiguous."""
    return (check if check.startswith(_PREFIX) else _PREFIX + check).replace("-", "_")


def by_reward_key(checks: Iterable[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for check in checks:
        key = reward_key(check)
        if names.setdefault(key, check) != check:
            raise invalid(f"checks {shown(names[key])} and {shown(check)} collide as {shown(key)}")
    return names


def check_scores(rewards: Mapping[str, Any]) -> dict[str, float]:
    """The `check_*` entries of a `reward.json`. A crashed grader leaves none."""
    checks = {key: score for key, score in rewards.items() if key.startswith(_PREFIX)}
    return validated(SCORES, checks, "rewards")


def add_rewards(attempt: Attempt, rewards: Mapping[str, Any] | None) -> Attempt:
    """Fill in what a `reward.json` says. That of a row that is left out is not read."""
    if not rewards or attempt.left_out:
        return attempt
    totals = validated(_TOTALS, rewards, "rewards")
    attempt.scores = check_scores(rewards) or None
    attempt.verifier_keys = True
    attempt.logged_floor, attempt.logged_reward = totals.floor, totals.reward_repair
    reward, floor = totals.reward, totals.floor
    if totals.reward_repair is None and reward is not None and floor is not None and floor < 1:
        attempt.logged_reward = max(0.0, (reward - floor) / (1 - floor))
    return attempt


def add_report(attempt: Attempt, report: Any) -> None:
    """Fill in why each check at 0 has no output, from a `grading_report.json`."""
    if not isinstance(attempt.scores, dict):
        return
    checks = validated(_REPORT, report, "grading_report").checks or {}
    named = checks if isinstance(checks, dict) else {each.check or "": each for each in checks}
    outcomes = {reward_key(name): verdict.outcome for name, verdict in named.items()}
    attempt.missing = [
        key
        for key, score in attempt.scores.items()
        if not score and outcomes.get(key) not in _HAS_OUTPUT
    ]
    attempt.missing_causes = [outcomes.get(key) or "unknown" for key in attempt.missing]
