"""The five gates of `reward-validate`. Each yields the problems that it finds.

The expected numbers are written out here on purpose: a gate that read them from the code that it
checks could not fail.
"""

import json
from collections.abc import Callable, Iterator
from functools import partial
from math import fsum, isclose
from typing import Any

from bioaudit_env.api import reward, run_audit
from bioaudit_env.audit.ruleset import Ruleset, RulesLike, load_rules
from bioaudit_env.calibration.ablation import ablate
from bioaudit_env.calibration.golden import compare, golden_trajectories, read_baseline
from bioaudit_env.calibration.report import calibrate
from bioaudit_env.calibration.spikes import spike_in
from bioaudit_env.errors import BioAuditError, coded_errors, wrapped
from bioaudit_env.files import PathLike

Record = dict[str, Any]

_MAPPING = {-1: None, 0: 0.0, 1: 0.30, 2: 0.60, 3: 0.85, 4: 1.0}
_PENALTY = 0.30


@coded_errors
def validate_reward(baseline: PathLike | None = None, *, rules: RulesLike = None) -> Record:
    """Run the gates on packaged data. The calibration comes with them, and never decides `ok`."""
    ruleset, stored = load_rules(rules), read_baseline(baseline)
    spikes: list[Record] = []
    gates = {
        "mapping": _run(partial(_mapping, ruleset)),
        "determinism": _run(partial(_determinism, ruleset)),
        "spike_in": _run(partial(_spike_ins, ruleset, spikes)),
        "ablation": _run(partial(_ablation, ruleset)),
        "golden": _run(partial(_golden, ruleset, stored)),
    }
    try:
        calibration = calibrate(rules=ruleset)
    except BioAuditError as error:
        calibration = error.to_dict()
    return {
        "ok": all(gate["ok"] for gate in gates.values()),
        "gates": gates,
        "spike_ins": spikes,
        "calibration": {
            key: value
            for key, value in calibration.items()
            if key not in ("tasks", "ungraded", "disagreements")
        },
        "snapshot": dict(ruleset.snapshot),
    }


def _run(gate: Callable[[], Iterator[str]]) -> Record:
    """A gate that crashes has failed, and the others still run."""
    try:
        problems = list(gate())
    except Exception as failure:
        problems = [str(wrapped(failure))]
    return {"ok": not problems, "problems": problems}


def _mapping(ruleset: Ruleset) -> Iterator[str]:
    def paid(*levels: int) -> Record:
        overrides = {f"s{place}": level for place, level in enumerate(levels)}
        steps = [{"step_id": name, "decision_type": "-", "choice": "-"} for name in overrides]
        audit = run_audit(steps, human_overrides=overrides, rules=ruleset)
        result: Record = audit["report"]["reward"]
        return result

    for level, expected in _MAPPING.items():
        result = paid(level)
        for value in {result["step_rewards"][0]["reward"], result["trajectory_reward"]}:
            if value != expected:
                yield f"level {level} pays {value}, not {expected}"
    if paid(3, -1)["trajectory_reward"] != paid(3)["trajectory_reward"]:
        yield "a masked step moves the mean"
    if (diluted := paid(0, *[3] * 99)["trajectory_reward"]) >= 0.255:
        yield f"a level 0 among 99 correct steps pays {diluted}, which is not under 0.255"


def _determinism(ruleset: Ruleset) -> Iterator[str]:
    """The second pass has newly compiled rules and the reverse order, to expose hidden state."""

    def output(trajectory: Record, rules: Ruleset) -> str:
        rewards = [reward(trajectory, recipe=name, rules=rules) for name in "ABC"]
        return json.dumps([rewards, run_audit(trajectory, rules=rules)], allow_nan=False)

    first = {t["trajectory_id"]: output(t, ruleset) for t in golden_trajectories()}
    fresh = Ruleset(ruleset.sources)
    for trajectory in reversed(golden_trajectories()):
        if output(trajectory, fresh) != first[trajectory["trajectory_id"]]:
            yield f"{trajectory['trajectory_id']}: two runs gave different bytes"


def _spike_ins(ruleset: Ruleset, results: list[Record]) -> Iterator[str]:
    for clean in golden_trajectories():
        for spike in clean.get("spikes", ()):
            name = f"{clean['trajectory_id']} with a level {spike['level']}"
            try:
                result = spike_in(clean, spike["decision"], level=spike["level"], rules=ruleset)
            except BioAuditError as error:
                yield f"{name}: {error.message}"
                continue
            results.append(result)
            if not result["holds"] or round(result["spiked_reward"], 4) != spike["reward"]:
                yield f"{name} pays {result['spiked_reward']}, not {spike['reward']}"
    if not results:
        yield "no spike-in ran"


def _ablation(ruleset: Ruleset) -> Iterator[str]:
    """Each recipe must give what its formula gives from the one set of step rewards."""
    trajectories = golden_trajectories()
    weights = {name: 1 + place % 3 for place, name in enumerate(ruleset.types)}
    rows = ablate(trajectories, rules=ruleset, prm_weights=weights)["tasks"]
    for trajectory, row in zip(trajectories, rows, strict=True):
        results = {
            name: reward(
                trajectory, recipe=name, prm_weights=weights if name == "C" else None, rules=ruleset
            )
            for name in "ABC"
        }
        steps = results["A"]["step_rewards"]
        for name, expected in _by_formula(steps, weights).items():
            result, place = results[name], f"{row['trajectory_id']}: recipe {name}"
            if result["step_rewards"] != steps or list(result["meta"]) != [*results["A"]["meta"]]:
                yield f"{place} differs from A in its steps or its schema"
            for value in {result["trajectory_reward"], row["rewards"][name]}:
                if not _same(value, expected):
                    yield f"{place} pays {value}, and its formula gives {expected}"


def _by_formula(steps: list[Record], weights: dict[str, int]) -> dict[str, float | None]:
    counted = [step for step in steps if not step["masked"]]
    if not counted:
        return dict.fromkeys("ABC")
    mean = fsum(step["reward"] for step in counted) / len(counted)
    weighed = [(weights.get(step["decision_type"], 1), step["reward"]) for step in counted]
    return {
        "A": mean,
        "B": mean * _PENALTY if any(step["level"] == 0 for step in counted) else mean,
        "C": fsum(weight * value for weight, value in weighed) / sum(w for w, _ in weighed),
    }


def _same(value: float | None, expected: float | None) -> bool:
    if value is None or expected is None:
        return value is expected
    return isclose(value, expected, abs_tol=1e-6)


def _golden(ruleset: Ruleset, stored: Record) -> Iterator[str]:
    for change in compare(stored, ruleset)["differences"]:
        place = " ".join(filter(None, (change["trajectory_id"], change["step_id"])))
        yield f"{place}: {change['field']} was {change['baseline']} and is {change['now']}"
