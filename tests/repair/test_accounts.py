from statistics import fmean
from types import MappingProxyType

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioaudit_env import repair
from bioaudit_env.errors import BioAuditError
from bioaudit_env.repair import (
    clare_reward,
    equal_price_factors,
    repair_accounts,
    repair_reward,
    rescaled_reward,
    squash,
)


def named(values):
    return None if values is None else {f"c{i}": value for i, value in enumerate(values)}


HALF_FAILING = [0.2] * 4 + [1] * 4
WORKED = [
    # baseline, attempt, weights, (J, B, K), net, CLARE, rescaled, squashed
    ([0, 0, 1, 1], [1, 0, 1, 1], None, (1, 0, 2), 0.5, 0.5, 0.5, 0.5),
    ([0, 0, 1, 1], [1, 1, 0, 0], None, (2, 2, 2), 0, -1, -1, -0.5),
    ([0.2, 0.2], [0.7, 0.7], None, (1, 0, 1.6), 0.625, 0.625, 0.625, 0.625),
    ([0.2, 0.2, 1], [1, 1, 0.7], None, (1.6, 0.3, 1.6), 0.8125, 0.625, 0.625, 0.625),
    ([0.5, 0.5], [1, 0], None, (0.5, 0.5, 1), 0, -0.5, -0.5, -1 / 3),
    (HALF_FAILING, [1] * 4 + [0] * 4, None, (3.2, 4, 3.2), -0.25, -1.5, -1.5, -0.6),
    (HALF_FAILING, [0] * 8, None, (0, 4.8, 3.2), -1.5, -3, -3, -0.75),
    ([0, 0, 1], [1, 0, 1], [1, 0.5, 1], (1, 0, 2), 0.5, 0.5, 2 / 3, 2 / 3),
    ([0, 1], [1, 0], [1, 0.375], (1, 1, 1), 0, 0.25, 0.25, 0.25),
]

score = st.floats(0, 1)
failing = st.floats(0, 0.999)
weight = st.floats(0.001, 1000)
moves = st.lists(st.tuples(score, score), max_size=10).flatmap(
    lambda rest: st.tuples(failing, score).map(lambda first: [first, *rest])
)


@pytest.mark.parametrize("case", WORKED)
def test_worked_values(case):
    *scores, totals, net, clare, rescaled, squashed = case
    baseline, attempt, weights = map(named, scores)
    accounts = repair_accounts(baseline, attempt, weights, 2)
    assert (accounts.gain, accounts.loss, accounts.headroom) == pytest.approx(totals)
    assert accounts.net == pytest.approx(net)
    assert repair_reward(baseline, attempt) == pytest.approx(max(0, net))
    assert clare_reward(baseline, attempt, weights, 2) == pytest.approx(clare)
    scaled = [
        rescaled_reward(baseline, attempt, weights, 2, scale=scale)
        for scale in ("headroom", "squashed", "unit")
    ]
    assert scaled == pytest.approx([rescaled, squashed, (1 + squashed) / 2])


@given(moves)
def test_with_nothing_broken_clare_is_exactly_the_legacy_reward(pairs):
    baseline, attempt = named([a for a, _ in pairs]), named([max(pair) for pair in pairs])
    legacy = repair_reward(baseline, attempt)
    assert clare_reward(baseline, attempt) == legacy
    assert clare_reward(baseline, attempt, dict.fromkeys(baseline, 1), 7) == legacy


@given(moves)
def test_the_legacy_reward_is_the_published_formula(pairs):
    before, after = zip(*pairs, strict=True)
    published = max(0, (fmean(after) - fmean(before)) / (1 - fmean(before)))
    assert repair_reward(named(before), named(after)) == pytest.approx(published, abs=1e-9)


@given(st.lists(st.tuples(failing, weight, weight), min_size=1, max_size=8))
def test_fix_k_break_k_ties_under_legacy_and_loses_under_any_weights(checks):
    low, fixed_weights, broken_weights = map(list, zip(*checks, strict=True))
    passing = [1] * len(low)
    baseline, adversary = named(low + passing), named(passing + low)
    assert repair_reward(baseline, adversary) == repair_reward(baseline, baseline) == 0
    weights = named(fixed_weights + broken_weights)
    assert clare_reward(baseline, adversary, weights) < clare_reward(baseline, baseline) == 0


@given(moves, st.data())
def test_withholding_an_output_never_pays_and_order_never_matters(pairs, data):
    baseline, attempt = map(named, zip(*pairs, strict=True))
    weights = {name: data.draw(weight) for name in baseline}
    reward = clare_reward(baseline, attempt, weights)
    hidden = data.draw(st.sampled_from(sorted(baseline)))
    assert clare_reward(baseline, attempt | {hidden: 0}, weights) <= reward
    assert clare_reward(dict(reversed(baseline.items())), attempt, weights) == reward
    assert rescaled_reward(baseline, dict.fromkeys(baseline, 1), weights) == 1
    assert -1 <= rescaled_reward(baseline, attempt, weights, scale="squashed") <= 1


def test_round_off_does_not_pay_a_tie():
    assert repair_reward(named([0, 0, 0.3]), named([0.1, 0.2, 0])) == 0


def test_the_default_lambda_is_twice_the_spread_of_the_tasks_own_weights():
    baseline, attempt = named([0, 1]), named([1, 0])
    assert repair_accounts(baseline, attempt).lam == 2
    assert repair_accounts(baseline, attempt, {"c1": 0.25}).lam == 8
    assert repair_accounts(baseline, attempt, named([1, 0.25, 0.001])).lam == 8


def test_losses_at_full_price_close_the_gap_that_a_fixed_lambda_leaves():
    case = named([0, 1]), named([1, 0])
    assert rescaled_reward(*case, named([1, 0.375]), 2, full_price_losses=True) == -1
    with pytest.raises(BioAuditError, match="above 1"):
        rescaled_reward(*case, named([2, 1]), full_price_losses=True)


def test_equal_prices_and_squashing():
    assert equal_price_factors({"a": 1, "b": 3}) == {"a": 0.5, "b": 1.5}
    assert [squash(value) for value in (-3, 0, 0.4)] == [-0.75, 0, 0.4]


@pytest.mark.parametrize(
    ("attempt", "outcome"),
    [
        ([1, 1, 1, 1], "solved"),
        ([0.7, 0.2, 1, 1], "improved"),
        ([1, 1, 0, 1], "improved_output_missing"),
        ([1, 1, 0.7, 1], "improved_with_damage"),
        ([0.2, 0.2, 1, 1], "unchanged"),
        ([0, 0, 0, 0], "nothing_delivered"),
        ([1, 1, 0, 0], "fixed_output_missing"),
        ([1, 0.2, 0, 0], "partly_fixed_output_missing"),
        ([0.2, 0.2, 0, 1], "output_missing"),
        ([1, 1, 0.2, 0.2], "collateral_damage"),
    ],
)
def test_outcomes(attempt, outcome):
    assert repair_accounts(named([0.2, 0.2, 1, 1]), named(attempt)).outcome == outcome


def test_a_zero_is_missing_output_unless_the_caller_knows_better():
    case = named([0, 1, 1]), named([1, 0, 0.5])
    guessed, known = repair_accounts(*case), repair_accounts(*case, missing=())
    assert (guessed.missing_loss, guessed.measured_loss) == (1, 0.5)
    assert (known.missing_loss, known.measured_loss) == (0, 1.5)
    assert (guessed.j, guessed.b, guessed.k, guessed.clare) == (1, 2, 1, known.clare)
    with pytest.raises(BioAuditError, match="adds 'typo'"):
        repair_accounts(*case, missing=["typo"])


def test_bools_numpy_numbers_and_any_mapping_are_scores():
    baseline = MappingProxyType({"a": False, "b": np.True_, "c": np.int64(0)})
    assert clare_reward(baseline, {"a": True, "b": 1, "c": np.float32(0.5)}) == 0.75


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (({"a": 1}, {"a": 1}), "no headroom"),
        (({}, {}), "has no checks"),
        (({"a": 0}, {"b": 1}), "lacks 'a' and adds 'b'"),
        (({"a": 0}, {"a": 1.1}), "attempt.a: .* less than or equal to 1"),
        (({"a": -0.1}, {"a": 1}), "baseline.a: .* greater than or equal to 0"),
        (({"a": 0}, {"a": float("nan")}), "attempt.a"),
        (({"a": 0}, {"a": "1"}), "attempt.a"),
        (({"a": 0}, {"a": None}), "attempt.a"),
        (({"a": 0}, {"a": 1}, {"a": 0}), "weights.a"),
        (({"a": 0}, {"a": 1}, {"A": 2}), "no check named 'A'"),
        (({"a": 0}, {"a": 1}, None, 1), "lam: .* greater than 1"),
        (({"a": 0}, {"a": 1}, None, float("inf")), "lam"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(BioAuditError, match=f"validation-error: .*{cause}"):
        clare_reward(*arguments)


def test_a_list_of_scores_is_the_wrong_shape():
    with pytest.raises(BioAuditError, match="bad-request: baseline"):
        repair_reward([0, 1], [1, 1])


def test_every_public_name_loads():
    assert all(callable(getattr(repair, name)) for name in repair.__all__)
