"""Checks scores, weights and λ at the door."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError

from bioaudit_env.errors import BioAuditError, bad_request, from_pydantic, invalid, shown

Value = TypeVar("Value")

Scores = Mapping[str, float]
"""Check name to a score from 0 to 1."""

Score = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
Weight = Annotated[float, Field(ge=1e-12, le=1e12, allow_inf_nan=False)]
Seconds = Annotated[float, Field(ge=0, le=1e12, allow_inf_nan=False)]
Number = Annotated[float, Field(ge=-1e50, le=1e50, allow_inf_nan=False)]

SCORES = TypeAdapter(dict[str, Score])
_WEIGHTS = TypeAdapter(dict[str, Weight])
_LAMBDA: TypeAdapter[float] = TypeAdapter(
    Annotated[float, Field(gt=1, le=1e25, allow_inf_nan=False)]
)
_MAX_NAMES_SHOWN = 5


def validated(
    schema: TypeAdapter[Value], value: Any, *place: str | int, strict: bool = False
) -> Value:
    try:
        return schema.validate_python(value, strict=strict or None)
    except ValidationError as error:
        raise from_pydantic(error, *place) from error


def checked_scores(scores: Scores, role: str) -> dict[str, float]:
    """A copy of `scores` as floats. A pass or a failure may be given as a bool."""
    try:
        return SCORES.validate_python(scores, strict=True)
    except ValidationError:
        plain = {
            name: float(score) if isinstance(score, bool | np.bool_) else score
            for name, score in _mapping(scores, role, "score").items()
        }
    return validated(SCORES, plain, role, strict=True)


def checked_weights(weights: Scores) -> dict[str, float]:
    plain = dict(_mapping(weights, "weights", "weight"))
    return validated(_WEIGHTS, plain, "weights", strict=True)


def weights_for(checks: Collection[str], weights: Scores) -> dict[str, float]:
    """One weight for each check. Those that `weights` leaves out weigh 1.

    It may also cover more checks than these. Doing both at once is taken for a misspelling.
    """
    given = checked_weights(weights)
    partial = any(name not in given for name in checks)
    if partial and (unknown := [name for name in given if name not in checks]):
        raise invalid(f"weights: there is no check named {listed(unknown)}", unknown=unknown)
    return {name: given.get(name, 1.0) for name in checks}


def checked_lambda(lam: float) -> float:
    return validated(_LAMBDA, lam, "lam", strict=True)


def differing_checks(
    baseline: Collection[str], other: Collection[str], role: str = "the attempt"
) -> BioAuditError:
    absent = [name for name in baseline if name not in other]
    extra = [name for name in other if name not in baseline]
    faults = [
        f"{verb} {listed(names)}" for verb, names in (("lacks", absent), ("adds", extra)) if names
    ]
    return invalid(
        f"the check sets differ: against the baseline, {role} {' and '.join(faults)}",
        absent=absent,
        extra=extra,
    )


def listed(names: Iterable[str]) -> str:
    """The first few names, quoted for a message."""
    every = list(names)
    more = len(every) - _MAX_NAMES_SHOWN
    return ", ".join(map(shown, every[:_MAX_NAMES_SHOWN])) + (f" and {more} more" * (more > 0))


def _mapping(value: object, role: str, what: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise bad_request(f"{role}: expected a mapping from check name to {what}: {shown(value)}")
    return value
