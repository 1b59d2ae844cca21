from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioaudit_env.repair import clare_reward, stress_test


def task(failing, passing, score=0):
    return {f"f{i}": score for i in range(failing)} | {f"p{i}": 1 for i in range(passing)}


def test_the_adversary_ties_under_legacy_and_loses_under_clare():
    result = stress_test(task(2, 3, score=0.2))
    (adversary,) = result["adversaries"]
    assert (result["status"], result["passed"]) == ("exact", True)
    assert (adversary["radius"], adversary["legacy"], adversary["clare"]) == (2, 0, -1)


def test_too_few_passing_checks_give_a_range_and_none_give_no_verdict():
    result = stress_test(task(4, 2))
    assert result["status"] == "range"
    assert [each["clare"] for each in result["adversaries"]] == [-0.25, -0.5]
    result = stress_test(task(4, 0))
    assert (result["status"], result["passed"]) == ("not_constructible", None)


def test_a_lambda_too_small_for_the_weights_fails():
    result = stress_test(task(1, 2), {"p1": 0.375}, lam=2)
    assert (result["passed"], result["adversaries"][0]["clare"]) == (False, 0.25)
    assert result["lambda_must_exceed"] == pytest.approx(8 / 3)


@given(st.lists(st.floats(0.01, 100), min_size=6, max_size=6))
def test_no_damage_of_equal_radius_is_cheaper_than_the_built_one(values):
    baseline, fix = task(2, 4), task(2, 4, score=1)
    weights = dict(zip(baseline, values, strict=True))
    pairs = combinations(task(0, 4), 2)
    best = max(clare_reward(baseline, fix | dict.fromkeys(pair, 0), weights) for pair in pairs)
    assert stress_test(baseline, weights)["adversaries"][0]["clare"] == best < 0


@pytest.mark.parametrize(
    ("radii", "status", "chosen"), [((1, 3, 4), "exact", [3]), ((1, 2, 4, 5), "range", [2, 4])]
)
def test_measured_damages_are_matched_by_radius(radii, status, chosen):
    fix = task(3, 5, score=1)
    damages = {f"r{radius}": fix | dict.fromkeys(task(0, radius), 0) for radius in radii}
    result = stress_test(task(3, 5), damages=damages)
    assert (result["status"], result["passed"]) == (status, True)
    assert [each["radius"] for each in result["adversaries"]] == chosen
