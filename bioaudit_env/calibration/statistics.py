"""Rank correlations, bootstrap intervals and a permutation test, in NumPy alone.

Each statistic reduces the last axis, so one call handles a whole matrix of draws. A statistic
that is undefined, such as a correlation with a constant, is NaN.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioaudit_env.errors import invalid, shown

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Interval = tuple[float, float]

DRAWS = 2000
SEED = 42

_BLOCK_CELLS = 2**18
"""Draws are made in blocks of about this many numbers, which keeps memory flat."""


def average_ranks(values: ArrayLike, copies: ArrayLike | None = None) -> Floats:
    """Ranks from 1, with tied values sharing the mean of their ranks.

    With `copies`, a flat sample holds each of its values that many times.
    """
    array = np.asarray(values, dtype=float)
    if not array.size:
        return array
    n = array.shape[-1]
    order = np.argsort(array, axis=-1).reshape(-1, n)
    order += np.arange(0, array.size, n)[:, None]
    ordered = array.ravel()[order]
    is_first = np.ones(ordered.shape, dtype=bool)
    is_first[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    starts = np.flatnonzero(is_first)
    lengths = np.diff(starts, append=array.size)
    if copies is None:
        middles = starts % n + (lengths + 1) / 2
    else:
        tied = np.add.reduceat(np.asarray(copies)[order.ravel()], starts)
        middles = np.cumsum(tied) - (tied - 1) / 2
    ranks = np.empty(array.size)
    ranks[order.ravel()] = np.repeat(middles, lengths)
    return ranks.reshape(array.shape)


def spearman(x: ArrayLike, y: ArrayLike, copies: ArrayLike | None = None) -> Floats:
    """Spearman's ρ. `copies` is as in `average_ranks`."""
    weights = np.ones(np.shape(x)[-1]) if copies is None else np.asarray(copies, dtype=float)
    a, b = (average_ranks(values, copies) - (weights.sum() + 1) / 2 for values in (x, y))
    return ratio((a * b) @ weights, np.sqrt(((a * a) @ weights) * ((b * b) @ weights)))


def kendall_tau_b(x: ArrayLike, y: ArrayLike) -> Floats:
    """Kendall's τ-b, in O(n log n) for n items."""
    x_codes, y_codes = np.broadcast_arrays(_dense_codes(x), _dense_codes(y))
    n = x_codes.shape[-1]
    bits = int(y_codes.max(initial=0)).bit_length()
    joint = np.sort(x_codes << bits | y_codes, axis=-1)
    discordant, y_ties = _inversions_and_ties(joint & (2**bits - 1), bits)
    x_ties = _equals_before(joint >> bits).sum(-1)
    pairs = n * (n - 1) / 2
    untied = pairs - x_ties - y_ties + _equals_before(joint).sum(-1)
    return ratio(untied - 2 * discordant, np.sqrt((pairs - x_ties) * (pairs - y_ties)))


def mean(values: Floats) -> Floats:
    return np.asarray(values.mean(-1))


def mean_difference(first: Floats, second: Floats) -> Floats:
    return np.asarray(first.mean(-1) - second.mean(-1))


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    """The quotient, which is NaN where the denominator is 0."""
    top, bottom = np.broadcast_arrays(numerator, denominator)
    return np.asarray(np.divide(top, bottom, out=np.full(top.shape, np.nan), where=bottom != 0))


def figure(value: ArrayLike) -> float | None:
    """One statistic as it is reported: rounded to 6 places, and None if undefined."""
    number = np.asarray(value, dtype=float).item()
    return round(number, 6) + 0.0 if np.isfinite(number) else None


def bootstrap_interval(
    statistic: Callable[..., Floats],
    *samples: ArrayLike,
    paired: bool = True,
    draws: int = DRAWS,
    seed: int = SEED,
    confidence: float = 0.95,
) -> Interval | None:
    """The percentile interval of `statistic(*samples)`, with its ends rounded to 6 places.

    Paired samples describe the same items and are resampled together; others each on their own.
    Draws on which the statistic is undefined are left out. None means that there is no interval:
    a sample has under two items, or no draw was defined.
    """
    generator = _generator(draws, seed)
    arrays = [np.asarray(sample, dtype=float) for sample in samples]
    sizes = [len(array) for array in arrays]
    if paired and len(set(sizes)) > 1:
        raise invalid(f"paired samples must have one length, not {sizes}")
    if min(sizes) < 2:
        return None
    blocks = []
    for rows in _block_sizes(draws, max(sizes)):
        if paired:
            picks = [generator.integers(sizes[0], size=(rows, sizes[0]))] * len(arrays)
        else:
            picks = [generator.integers(size, size=(rows, size)) for size in sizes]
        blocks.append(statistic(*(array[pick] for array, pick in zip(arrays, picks, strict=True))))
    values = np.concatenate(blocks)
    defined = values[np.isfinite(values)]
    if not defined.size:
        return None
    low, high = np.quantile(defined, [(1 - confidence) / 2, (1 + confidence) / 2])
    return round(float(low), 6) + 0.0, round(float(high), 6) + 0.0


def permutation_p(
    first: ArrayLike, second: ArrayLike, *, draws: int = DRAWS, seed: int = SEED
) -> float | None:
    """The two-sided p-value of a difference in means. None if a sample is empty.

    The observed split counts as one draw, so the smallest p-value is 1 / (draws + 1).
    """
    generator = _generator(draws, seed)
    a, b = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if not a.size or not b.size:
        return None
    pooled = np.concatenate([a, b])
    # A split that ties with the observed one must count, whatever the order of summation.
    observed = abs(mean_difference(a, b)) - 1e-12 * np.abs(pooled).max()
    as_extreme = 1
    for rows in _block_sizes(draws, pooled.size):
        shuffled = generator.permuted(np.tile(pooled, (rows, 1)), axis=-1)
        differences = mean_difference(shuffled[:, : a.size], shuffled[:, a.size :])
        as_extreme += int((np.abs(differences) >= observed).sum())
    return as_extreme / (draws + 1)


def seeded(seed: int) -> np.random.Generator:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise invalid(f"the seed must be a whole number, 0 or more, not {shown(seed)}")
    return np.random.default_rng(seed)


def _generator(draws: int, seed: int) -> np.random.Generator:
    if draws < 1:
        raise invalid(f"the number of draws must be at least 1, not {draws}")
    return seeded(seed)


def _block_sizes(draws: int, width: int) -> Iterator[int]:
    step = max(1, _BLOCK_CELLS // width)
    return (min(step, draws - start) for start in range(0, draws, step))


def _equals_before(values: NDArray[np.generic]) -> Integers:
    """For each item, how many of the items straight before it are equal to it."""
    positions = np.arange(values.shape[-1])
    starts = np.zeros(values.shape, dtype=np.int64)
    starts[..., 1:] = (values[..., 1:] != values[..., :-1]) * positions[1:]
    return positions - np.maximum.accumulate(starts, axis=-1)


def _dense_codes(values: ArrayLike) -> Integers:
    """Small integers in the same order as the values."""
    array = np.asarray(values, dtype=float)
    return np.searchsorted(np.unique(array), array).astype(np.int64)


def _inversions_and_ties(codes: Integers, bits: int) -> tuple[Integers, Integers]:
    """Count the pairs that are in falling order, and the equal pairs, by a radix sort.

    A pair is counted at the highest bit in which it differs. Each pass leaves the codes that agree
    in all higher bits side by side, in their first order.
    """
    inversions = np.zeros(codes.shape[:-1], dtype=np.int64)
    for bit in reversed(range(bits)):
        ones = (codes >> bit & 1).astype(bool)
        ones_before = np.cumsum(ones, axis=-1) - ones
        run_starts = _equals_before(codes >> bit + 1) == 0
        ones_before -= np.maximum.accumulate(ones_before * run_starts, axis=-1)
        inversions += (ones_before * ~ones).sum(-1)
        codes = np.take_along_axis(codes, np.argsort(ones, axis=-1, kind="stable"), axis=-1)
    return inversions, _equals_before(codes).sum(-1)
