import random

import pytest

from bioaudit_env.errors import BioAuditError
from bioaudit_env.repair import Rollout, groups, is_zero_variance, zero_variance_report


def test_a_tie_needs_two_members_and_a_population_deviation_below_a_millionth():
    assert is_zero_variance([-300, -300 + 1.9e-6])
    assert not is_zero_variance([0, 2.1e-6])
    assert not is_zero_variance([0.5])
    with pytest.raises(BioAuditError, match=r"rewards\.1"):
        is_zero_variance([0, float("nan")])


def test_ties_are_counted_by_kind_and_in_both_directions():
    report = zero_variance_report(
        [
            [(1, 0.8, 10)] * 8,
            [(0, 0, 10)] * 8,
            [(0, 0, 100)] * 7 + [(0, -1, 50)],
            # K = 4, with (J, B) = (3, 1) and (1, 0).
            [(0.5, 0.25, 30), (0.25, 0.25, None)],
            [(0, 0, 999)],
        ]
    )
    kinds = ("n_tied", "n_all_solved", "n_at_zero", "n_other", "share_tied")
    assert [report["legacy"][kind] for kind in kinds] == [3, 1, 2, 0, 0.75]
    assert [report["clare"][kind] for kind in kinds] == [3, 1, 1, 1, 0.75]
    assert (report["n_recovered"], report["n_lost"], report["n_single"]) == (1, 1, 1)
    assert (report["seconds"]["recovered"], report["seconds"]["net_recovered"]) == (750, 720)
    assert report["n_untimed_rollouts"] == 1


def test_a_masked_rollout_keeps_its_reward_and_recovers_nothing():
    masked = Rollout(0, -2, masked=True)
    assert zero_variance_report([[(0, 0)] * 7 + [masked]])["clare"]["n_tied"] == 1
    report = zero_variance_report([[(0, -1)] * 7 + [masked]])
    assert (report["n_recovered"], report["n_varied_by_mask_only"]) == (0, 1)
    assert report["seconds"]["recovered"] is None


def test_groups_that_leave_memory_are_counted_the_same_in_any_order(monkeypatch):
    monkeypatch.setattr(groups, "_GROUPS_IN_MEMORY", 3)
    rng = random.Random(0)
    drawn = [
        [Rollout(0, -(rng.random() < 0.1), 5, rng.random() < 0.2) for _ in range(8)]
        for _ in range(60)
    ]
    rows = [(str(key), member) for key, group in enumerate(drawn) for member in group]
    rng.shuffle(rows)
    tally = groups.GroupTally()
    for row in rows:
        tally.add(*row)
    assert tally.finish() == zero_variance_report(drawn)
