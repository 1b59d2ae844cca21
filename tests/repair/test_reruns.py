from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioaudit_env.errors import BioAuditError
from bioaudit_env.repair import (
    clare_reward,
    false_break_probability,
    net_standard_error,
    read_runs,
    repair_accounts,
    rerun_report,
    stable_accounts,
)


def runs(*values, other=0):
    return [{"fault": other, "watched": value} for value in values]


def test_the_floors_spread_is_carried_into_the_reward():
    floors = [0.5, 0.6, 0.7]
    assert net_standard_error(floors, 0.8) == pytest.approx(0.072169, abs=1e-6)
    assert net_standard_error(floors, 0.8, 0.05) == pytest.approx(0.144338, abs=1e-6)
    assert net_standard_error(floors, 1) == 0
    mean = rerun_report([{"a": floor} for floor in floors], {"a": 0.8})["attempt"]["mean"]
    assert (mean["net"], mean["net_se"]) == pytest.approx((0.5, 0.072169), abs=1e-6)


def test_one_run_has_an_unknown_error_and_not_a_zero_one():
    assert net_standard_error([0.5], 0.8) is None
    report = rerun_report({"a": 0.5}, {"a": 0.8})
    assert report["baseline"]["floor_se"] is report["attempt"]["mean"]["clare_se"] is None


def test_clares_error_is_a_jackknife_over_whole_runs():
    # Leaving out a run gives 0.5 or 1/3, and the jackknife of two is half their distance.
    mean = rerun_report([{"a": 0.6}, {"a": 0.7}], {"a": 0.8})["attempt"]["mean"]
    assert mean["clare_se"] == pytest.approx(1 / 12)


def test_noise_penalises_doing_nothing_unless_only_stable_changes_count():
    flips = [clare_reward(runs(0.5)[0], attempt) for attempt in runs(1, 0)]
    assert [*flips, fmean(flips)] == pytest.approx([1 / 3, -2 / 3, -1 / 6])
    assert [stable_accounts(runs(1, 0), attempt).clare for attempt in runs(1, 0)] == [0, 0]


def test_only_a_stable_failure_is_broken():
    assert stable_accounts(runs(1, 1, 1), runs(0, 1, 0)).loss == 0
    assert stable_accounts(runs(1, 1, 1), runs(0.2, 0.5, 0.2)).loss == 0.5
    assert rerun_report(runs(1, 1, 1), runs(0, 1, 0))["attempt"]["flaky_checks"] == ["watched"]


@given(*[st.lists(st.floats(0, 1), min_size=1, max_size=4)] * 2)
def test_the_stable_rule_compares_the_nearest_runs(before, after):
    accounts = stable_accounts(runs(*before), runs(*after))
    expected = max(0, min(after) - max(before)), max(0, min(before) - max(after)), 2 - max(before)
    assert (accounts.gain, accounts.loss, accounts.headroom) == pytest.approx(expected, abs=1e-12)
    one, other = runs(before[0], after[0])
    assert stable_accounts([one], [other]) == repair_accounts(one, other)


def test_reruns_make_a_false_break_rare():
    assert false_break_probability(0.28, 1) == pytest.approx(0.2016)
    assert false_break_probability(0.28, 3) == pytest.approx(0.008194, abs=1e-6)
    assert rerun_report(runs(1, 1, 1), runs(1, 1, 1))["false_break_bound"] == 4**-3


@pytest.mark.parametrize(
    ("baseline", "cause"),
    [
        ([], "list of runs"),
        ([{"a": 0}, {"b": 0}], "run 2 lacks"),
        ([{"a": 0}, {"a": 1}], "headroom"),
    ],
)
def test_bad_runs_are_refused(baseline, cause):
    with pytest.raises(BioAuditError, match=cause):
        rerun_report(baseline)


def test_runs_are_read_from_lists_lines_and_verifier_folders(logs):
    assert read_runs(logs.file("a.json", runs(1, 0))) == read_runs(logs.lines(runs(1, 0)))
    assert read_runs(logs.task() / "authoring/provenance.json") == [logs.baseline]
    logs.file("job/1/verifier/reward.json", {"check_a": 0.5, "reward": 0.5, "speedup": 3})
    assert read_runs(logs.root / "job") == [{"check_a": 0.5}]
    logs.file("job/2/verifier/reward.json", {"grader_error": 1, "reward": 0})
    with pytest.raises(BioAuditError, match="grader's crash"):
        read_runs(logs.root / "job")
