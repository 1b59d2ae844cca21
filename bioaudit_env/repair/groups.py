"""Zero-variance groups: rollouts of one prompt that all got the same reward, and teach nothing."""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import reduce
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from bioaudit_env.errors import coded_errors
from bioaudit_env.repair.inputs import Number, Seconds, validated

TIE = 1e-6
"""A group is tied if the population deviation of its rewards is below this, as in the trainer."""

_GROUPS_IN_MEMORY = 4096


class Rollout(NamedTuple):
    """One member of a group. A masked one gives no gradient, and keeps its legacy reward."""

    legacy: Number
    clare: Number
    seconds: Seconds | None = None
    masked: bool = False


_REWARDS = TypeAdapter(list[Number])
_ROLLOUTS = TypeAdapter(list[Rollout])


class _Spread:
    """A count, mean and sum of squared deviations, which can take in a value or another spread."""

    __slots__ = ("count", "mean", "squares")

    def __init__(self) -> None:
        self.count, self.mean, self.squares = 0, 0.0, 0.0

    def add(self, mean: float, count: int = 1, squares: float = 0.0) -> None:
        if count:
            step, before = mean - self.mean, self.count
            self.count += count
            self.mean += step * count / self.count
            self.squares += squares + step * step * before * count / self.count

    @property
    def varies(self) -> bool:
        return self.count > 1 and self.squares >= TIE * TIE * self.count


class _Group:
    __slots__ = ("clare", "legacy", "n_timed", "seconds", "unmasked")

    def __init__(self) -> None:
        self.legacy, self.clare, self.unmasked = _Spread(), _Spread(), _Spread()
        self.seconds, self.n_timed = 0.0, 0

    def add(self, rollout: Rollout) -> None:
        legacy, clare, seconds, masked = rollout
        self.legacy.add(legacy)
        self.clare.add(legacy if masked else clare)
        if not masked:
            self.unmasked.add(clare)
        if seconds is not None:
            self.seconds += seconds
            self.n_timed += 1

    def pack(self) -> bytes:
        spreads = [(each.mean, each.count, each.squares) for each in self._spreads()]
        return pickle.dumps((spreads, self.seconds, self.n_timed))

    def merge(self, packed: bytes) -> "_Group":
        spreads, seconds, n_timed = pickle.loads(packed)
        for spread, values in zip(self._spreads(), spreads, strict=True):
            spread.add(*values)
        self.seconds += seconds
        self.n_timed += n_timed
        return self

    def _spreads(self) -> tuple[_Spread, ...]:
        return self.legacy, self.clare, self.unmasked


class GroupTally:
    """Counts ties over rollouts that come in any order, in bounded memory.

    Past a few thousand groups, their running sums move to an unnamed scratch database.
    """

    def __init__(self) -> None:
        self._open: dict[str, _Group] = {}
        self._scratch: sqlite3.Connection | None = None

    def add(self, key: str, rollout: Rollout) -> None:
        group = self._open.get(key)
        if group is None:
            if len(self._open) >= _GROUPS_IN_MEMORY:
                self._spill()
            group = self._open[key] = _Group()
        group.add(rollout)

    def finish(self) -> dict[str, Any]:
        return _report(self._groups())

    def _spill(self) -> None:
        if self._scratch is None:
            self._scratch = sqlite3.connect("")
            self._scratch.execute("CREATE TABLE parts (name TEXT, sums BLOB)")
        parts = ((key, group.pack()) for key, group in self._open.items())
        self._scratch.executemany("INSERT INTO parts VALUES (?, ?)", parts)
        self._open.clear()

    def _groups(self) -> Iterator[_Group]:
        if self._scratch is None:
            yield from self._open.values()
            return
        self._spill()
        with closing(self._scratch) as scratch:
            rows = scratch.execute("SELECT name, sums FROM parts ORDER BY name, rowid")
            for _, parts in groupby(rows, itemgetter(0)):
                yield reduce(_Group.merge, map(itemgetter(1), parts), _Group())


@coded_errors
def is_zero_variance(rewards: Sequence[float]) -> bool:
    """Whether a group has more than one member, and rewards that are all the same."""
    spread = _Spread()
    for reward in validated(_REWARDS, rewards, "rewards"):
        spread.add(reward)
    return spread.count > 1 and not spread.varies


@coded_errors
def zero_variance_report(groups: Iterable[Iterable[Rollout | Sequence[Any]]]) -> dict[str, Any]:
    """Count tied groups under both rewards. A member is a `Rollout`, or a tuple of its fields.

    A group is recovered if it was tied and its unmasked members differ under CLARE. It is lost
    if only CLARE ties it. Times are None if no rollout has one.
    """

    def gathered() -> Iterator[_Group]:
        for index, members in enumerate(groups):
            group = _Group()
            for rollout in validated(_ROLLOUTS, members, "groups", index):
                group.add(rollout)
            yield group

    return _report(gathered())


def _report(groups: Iterable[_Group]) -> dict[str, Any]:
    counts: Counter[str] = Counter()
    seconds = dict.fromkeys(("total", "tied_legacy", "tied_clare", "recovered", "lost"), 0.0)
    sizes: Counter[int] = Counter()
    for group in groups:
        if group.legacy.count < 2:
            counts["single"] += group.legacy.count
            continue
        sizes[group.legacy.count] += 1
        counts["timed"] += group.n_timed
        counts["untimed"] += group.legacy.count - group.n_timed
        for label in _labels(group):
            counts[label] += 1
            if label in seconds:
                seconds[label] += group.seconds
    total = counts["total"]
    seconds["net_recovered"] = seconds["recovered"] - seconds["lost"]
    return {
        "n_groups": total,
        "n_single": counts["single"],
        "sizes": {str(size): sizes[size] for size in sorted(sizes)},
        **{
            reward: {
                "n_tied": counts[f"tied_{reward}"],
                "share_tied": counts[f"tied_{reward}"] / total if total else None,
                **{f"n_{kind}": counts[f"{reward}_{kind}"] for kind in _TIE_KINDS},
            }
            for reward in ("legacy", "clare")
        },
        "n_recovered": counts["recovered"],
        "n_lost": counts["lost"],
        "n_varied_by_mask_only": counts["mask_only"],
        "n_untimed_rollouts": counts["untimed"],
        "seconds": seconds if counts["timed"] else dict.fromkeys(seconds),
    }


_TIE_KINDS = ("all_solved", "at_zero", "other")


def _labels(group: _Group) -> Iterator[str]:
    yield "total"
    mean = group.legacy.mean
    for reward, spread in (("legacy", group.legacy), ("clare", group.clare)):
        if not spread.varies:
            yield f"tied_{reward}"
            # Weights move a full repair's CLARE reward, so only the legacy one shows a solve.
            if abs(mean - 1) < TIE:
                yield f"{reward}_all_solved"
            else:
                yield f"{reward}_at_zero" if abs(spread.mean) < TIE else f"{reward}_other"
    if group.legacy.varies and not group.clare.varies:
        yield "lost"
    elif group.clare.varies and not group.legacy.varies:
        yield "recovered" if group.unmasked.varies else "mask_only"
