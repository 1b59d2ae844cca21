"""Figures on a sample of ScienceIDE's published attempts, which is not part of this project."""

import json

import numpy as np
import pytest

from bioaudit_env.repair import audit_repairs, repair_reward, rubric_weights, stress_test_tasks
from bioaudit_env.repair.logs.verifier import check_scores, reward_key


@pytest.fixture(scope="module")
def sample(outside_data):
    return outside_data / "scienceide"


@pytest.fixture(scope="module")
def audit(sample):
    rows = []
    return audit_repairs(sample, on_attempt=rows.append) | {"attempts": rows}


def test_the_rows_split_as_published(audit):
    counts = {"rows": 249, "errors": 62, "controls": 14, "ungraded": 1, "scored": 172}
    counts |= {"at_or_below_baseline": 98, "unchanged": 39, "logged_zero": 85}
    assert {name: audit["summary"][f"n_{name}"] for name in counts} == counts
    assert list(audit["summary"]["outcomes"].values()) == [55, 18, 1, 0, 39, 21, 28, 0, 7, 3]


def test_clare_is_the_logged_reward_where_nothing_was_lost(audit):
    clean = [row for row in audit["attempts"] if not row["loss"]]
    assert len(clean) == 112
    assert all(row["clare"] == row["legacy"] for row in clean)
    assert all(abs(row["clare"] - row["logged_reward"]) < 1e-5 for row in clean)


def test_one_task_logged_the_wrong_floor(audit, sample):
    (flag,) = audit["flags"]
    assert (flag["baseline_floor"], flag["n_paid_at_or_below_baseline"]) == (0.575, 13)
    matches = []
    for file in sample.glob("hard85/*/*/eval/evals.jsonl"):
        funnel = json.loads((file.parents[1] / "authoring/provenance.json").read_text())["funnel"]
        baseline = {reward_key(name): score for name, score in funnel["floor_per_check"].items()}
        for line in file.read_text().splitlines():
            if rewards := json.loads(line)["rewards"]:
                legacy = repair_reward(baseline, check_scores(rewards))
                matches.append(abs(legacy - rewards["reward_repair"]) < 1e-5)
    assert (sum(matches), len(matches)) == (207, 221)


def test_clare_unties_four_groups(audit):
    found = audit["groups"]
    assert (found["n_groups"], found["legacy"]["n_tied"], found["clare"]["n_tied"]) == (37, 21, 17)


def test_regressing_the_reward_on_itself_gives_an_identity_or_an_artefact(audit):
    rows = audit["attempts"]
    columns = np.array([[r["gain"] / r["headroom"], -r["loss"] / r["headroom"]] for r in rows])
    for name, expected in (("net", 1), ("legacy", 0.47)):
        gain, loss = np.linalg.lstsq(columns, [row[name] for row in rows], rcond=None)[0]
        assert loss / gain == pytest.approx(expected, abs=0.005)


def test_five_tasks_have_no_adversary(sample):
    result = stress_test_tasks(sample)
    assert (result["passed"], result["n_tested"], result["n_not_constructible"]) == (True, 2, 5)


def test_the_rubrics_give_the_conventional_weights(sample):
    expected = [0.5, 0.5625, 0.784211, 0.811866, 0.884981, 0.956132, 1]
    assert sorted(rubric_weights(sample).values()) == pytest.approx(expected, abs=1e-6)
