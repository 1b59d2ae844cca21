"""Print a synthetic training log in our JSON Lines form. No model made these attempts.

python examples/repair/make_log.py > examples/repair/attempts.jsonl
python examples/repair/make_log.py --steps 20834 | gzip -1 > million.jsonl.gz
"""

import argparse
import json
import random
from collections.abc import Iterator
from typing import Any

GROUP_SIZE = 8
RATER_LAMBDA = 2.5
"""The ratings are drawn with this λ, so a fit should come close to it."""

CHECKS = ("mass", "energy", "momentum", "shock-tube", "restart", "mpi-2")
TASKS = {
    # Baseline scores, and the chance that a rollout finds the fix.
    "flux-sign": ((0, 0, 1, 1, 1, 1), 0.6),
    "ghost-cells": ((0.2, 0.2, 0.2, 1, 1, 1), 0.1),
    "limiter-swap": ((1, 1, 1, 0.5, 1, 1), 0.05),
    "stale-cache": ((1, 1, 1, 1, 0, 0), 0.3),
    "unit-mixup": ((0.5, 0.5, 0.5, 0.5, 1, 1), 0.0),
    "wrong-stencil": ((0.2, 0.2, 0.2, 0.2, 0.2, 0.2), 0.4),
}


def rollout(baseline: dict[str, float], skill: float, rng: random.Random) -> dict[str, Any]:
    fixed, careless, late = rng.random() < skill, rng.random() < 0.25, rng.random() < 0.1
    checks: dict[str, float | None] = {}
    for name, score in baseline.items():
        if late and rng.random() < 0.5:
            checks[name] = None
        elif score < 1:
            checks[name] = 1 if fixed else score
        else:
            checks[name] = 0 if careless and rng.random() < 0.5 else 1
    changes = [(checks[name] or 0) - score for name, score in baseline.items()]
    worth = sum(change if change > 0 else RATER_LAMBDA * change for change in changes)
    rating = worth / sum(1 - score for score in baseline.values()) + rng.gauss(0, 0.3)
    row = {"checks": checks, "seconds": rng.randrange(300, 3600), "rating": round(rating, 1)}
    return row | {"stop_reason": "max_turns_exceeded"} if late and rng.random() < 0.4 else row


def rows(steps: int, seed: int) -> Iterator[dict[str, Any]]:
    rng = random.Random(seed)
    baselines = {task: dict(zip(CHECKS, TASKS[task][0], strict=True)) for task in TASKS}
    for task, baseline in baselines.items():
        yield {"task": task, "baseline": baseline}
    for step in range(steps):
        for index, (task, baseline) in enumerate(baselines.items()):
            group = f"g{step * len(TASKS) + index}"
            for member in range(GROUP_SIZE):
                names = {"task": task, "id": f"{group}-{member}", "step": step, "group": group}
                yield names | rollout(baseline, TASKS[task][1], rng)


def main() -> None:
    parser = argparse.ArgumentParser(description="Print a synthetic repair log.")
    parser.add_argument("--steps", type=int, default=2, help="each step has 48 attempts")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for row in rows(arguments.steps, arguments.seed):
        print(json.dumps(row))


if __name__ == "__main__":
    main()
