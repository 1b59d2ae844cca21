"""Check `prm fit` where the answer is known: on planted weights, and on pure noise.

python -m scripts.outcome_study.recovery
"""

from dataclasses import replace
from typing import Annotated

import numpy as np
import typer

from bioaudit_env.calibration.prm import GradedLog, fit_weights, grade_log


def planted_error(log: GradedLog, rng: np.random.Generator) -> tuple[float, bool]:
    """The largest error in any weight, with noise as large as the signal."""
    planted = rng.dirichlet(np.ones(len(log.types))) * len(log.types)
    signal = log.weighted(planted)
    result = fit_weights(replace(log, outcomes=signal + rng.normal(0, signal.std(), len(log))))
    return float(np.abs(planted - [*result["fitted"].values()]).max()), result["improves"]


def main(repeats: Annotated[int, typer.Option(min=1)] = 200, seed: int = 0) -> None:
    log, rng = grade_log(), np.random.default_rng(seed)
    errors, gains = np.array([planted_error(log, rng) for _ in range(repeats)]).T
    print(f"Planted: a gain in {gains.sum():.0f} of {repeats} fits")
    print(f"Largest error in a weight: median {np.median(errors):.2f}, worst {errors.max():.2f}")
    noisy = (replace(log, outcomes=rng.normal(size=len(log))) for _ in range(repeats))
    print(
        f"Noise: a gain in {sum(fit_weights(each)['improves'] for each in noisy)} of {repeats} fits"
    )


if __name__ == "__main__":
    typer.run(main)
