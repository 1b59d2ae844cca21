import random

import pytest

from bioaudit_env.errors import BioAuditError
from bioaudit_env.repair import fit_lambda, fit_lambda_to_logs, lambda_bounds, sweep_lambda

POINTS = [(0, 0), (1, 0), (1, 1), (0.5, 1), (0.5, 0.25), (0, 0.5)]
ROWS = [
    {"task": "t", "baseline": {"a": 0, "b": 1}},
    {"task": "t", "id": "idle", "checks": {"a": 0, "b": 1}},
    {"task": "t", "id": "fix", "checks": {"a": 1, "b": 1}},
    {"task": "t", "id": "swap", "checks": {"a": 1, "b": 0}},
]


def test_three_ratings_give_the_ratio_of_the_slopes():
    found = fit_lambda([("t", 0, 0, 0), ("t", 1, 0, 2), ("t", 1, 1, -1)])
    assert (found["lam"], found["interval"], found["usable"]) == (pytest.approx(1.5), None, True)


def test_the_fit_sees_past_task_intercepts_and_its_interval_is_seeded():
    rng = random.Random(1)
    rows = [(t, j, b, 50 * t + j - 3 * b + rng.gauss(0, 0.1)) for t in range(20) for j, b in POINTS]
    found = fit_lambda(rows, n_boot=300)
    low, high = found["interval"]
    assert 2.7 < low < 3 < high < 3.3
    assert fit_lambda(rows, n_boot=300) == found


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "no attempt"),
        ([("t", j, 0.1, j) for j, _ in POINTS], "constant"),
        ([("t", j, 0.3 * j, j) for j, _ in POINTS], "move together"),
        ([(t, j, b, j - 2 * b) for t, (j, b) in enumerate(POINTS)], "constant"),
        ([("t", j, b, -j - b) for j, b in POINTS], "do not clearly rise"),
        ([("t", j, b, -b) for j, b in POINTS], "do not clearly rise"),
        ([("t", j, b, 0.01 * j + e) for j, b in POINTS for e in (1, -1)], "do not clearly rise"),
        ([("t", j, b, j - b) for j, b in POINTS], "restate the legacy reward"),
        ([("t", j, b, max(0, j - b)) for j, b in POINTS], "restate the legacy reward"),
    ],
)
def test_an_unidentified_lambda_is_refused(rows, cause):
    with pytest.raises(BioAuditError, match=f"cannot be identified: .*{cause}"):
        fit_lambda(rows)


def test_preferences_bound_lambda():
    found = lambda_bounds([(2, 1, "worse"), (3, 1, "better"), (1, 0, "better")])
    assert (found["lower"], found["upper"]) == (2, 3)
    with pytest.raises(BioAuditError, match="above 3 and below 2"):
        lambda_bounds([(3, 1, "worse"), (2, 1, "better")])


def test_a_log_is_fitted_only_with_an_outside_signal(logs):
    log = logs.lines(ROWS)
    with pytest.raises(BioAuditError, match="check scores alone"):
        fit_lambda_to_logs(log)
    ratings = {"idle": 0, "fix": 2, "swap": -1, "stray": 9}
    signals = logs.lines([{"id": key, "rating": y} for key, y in ratings.items()], "y.jsonl")
    found = fit_lambda_to_logs(log, signals=signals)
    assert (found["fit"]["lam"], found["unmatched_signals"]) == (pytest.approx(1.5), ["stray"])
    with pytest.raises(BioAuditError, match="two attempts match"):
        fit_lambda_to_logs(logs.lines([*ROWS, ROWS[-1]]), signals=signals)


def test_a_sweep_of_no_attempts_calls_nothing_safe(logs):
    with pytest.raises(BioAuditError, match="no attempt was scored"):
        sweep_lambda(logs.lines([{"task": "t", "status": "error"}]))


def test_the_sweep_finds_where_damage_falls_below_doing_nothing(logs):
    result = sweep_lambda(logs.lines(ROWS), [4, 1, 2], weights={"b": 0.5})
    sides = [[row[f"n_lossy_{s}"] for s in ("above", "tied", "below")] for row in result["sweep"]]
    assert sides == [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    assert [row["mean_clare"] for row in result["sweep"]] == pytest.approx([0.5, 1 / 3, 0])
    assert (result["lambda_must_exceed"], result["smallest_safe"]) == (2, 4)
