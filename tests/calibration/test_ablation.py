import json

import pytest

from bioaudit_env import BioAuditError, reward
from bioaudit_env.calibration import ablate
from bioaudit_env.calibration.golden import golden_trajectories

FLAWED = [
    {"step_id": "a", "decision_type": "normalization", "choice": "TMM"},
    {"step_id": "b", "decision_type": "multiple_testing_correction", "choice": "none"},
]
TASK = {"version": 2, "trajectory_id": "t", "act": "deg", "decisions": FLAWED}
UNKNOWN = [{"step_id": "a", "decision_type": "normalization", "choice": "our own"}]


def test_with_no_arguments_the_packaged_tasks_are_scored_in_one_schema():
    result = ablate()
    assert result["n_tasks"] == len(result["tasks"]) == 60
    a, b, c = result["recipes"].values()
    assert a == c
    assert list(a) == list(b)
    assert b["mean"] < a["mean"]


@pytest.mark.parametrize("weights", [{"normalization": 3}, {"a": 3}, '{"a": 3}'])
def test_weights_move_recipe_c_alone(weights):
    rewards = ablate([TASK], prm_weights=weights)["tasks"][0]["rewards"]
    assert rewards == {"A": 0.425, "B": 0.1275, "C": 0.6375}


def test_every_value_is_that_of_reward_under_tasks_and_verdicts_too():
    trajectories = golden_trajectories()
    for trajectory, row in zip(trajectories, ablate(iter(trajectories))["tasks"], strict=True):
        for recipe, value in row["rewards"].items():
            assert value == reward(trajectory, recipe=recipe)["trajectory_reward"]


def test_a_task_with_no_reward_is_counted_and_is_in_no_mean():
    spread = ablate([TASK, UNKNOWN])["recipes"]["A"]
    assert (spread["n_scored"], spread["n_without_reward"], spread["mean"]) == (1, 1, 0.425)


def test_a_folder_gives_the_same_as_a_list(tmp_path):
    (tmp_path / "deg").mkdir()
    (tmp_path / "deg" / "t.json").write_text(json.dumps(TASK, indent=1), encoding="utf-8-sig")
    (tmp_path / "taskset.json").write_text("{}")
    assert ablate(tmp_path) == ablate(str(tmp_path)) == ablate([TASK])


@pytest.mark.parametrize(
    ("tasks", "message"),
    [
        ([], "there are no tasks"),
        (TASK, "a path or a list"),
        (7, "a path or a list"),
        ([TASK, 7], "tasks:2: a trajectory must be"),
        ("no-such-folder", "no such file"),
        ([TASK | {"gold": {"labels": [{"step_id": "z", "label": "error"}]}}], "no step 'z'"),
        ([TASK | {"gold": {"labels": [{"step_id": "a", "label": "fine"}]}}], "gold.labels.0"),
    ],
)
def test_bad_tasks_are_refused_with_the_cause(tasks, message):
    with pytest.raises(BioAuditError, match=message):
        ablate(tasks)
