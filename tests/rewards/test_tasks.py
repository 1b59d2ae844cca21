import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioaudit_env import Task, load_rules, reward
from tests.support import (
    TASK,
    analysis,
    answered_tasks,
    decision,
    levels,
    options,
    refused,
    reward_settings,
    v2,
)


def value(steps, task, settings):
    return reward(steps, task=task, **settings)["trajectory_reward"] or 0.0


def rows(result):
    return [(s["source"], s["level"], s["mask_reason"]) for s in result["step_rewards"]]


def test_a_task_round_trips_through_json():
    task = Task(id=7, act="deg", facts={"n_replicates": np.int64(6)}, points=("deg_method",))
    assert Task.from_json(task.to_json()) == Task(**task.to_dict()) == task
    assert reward([], task=task.to_json()) == reward([], task=task.to_dict())


def test_the_tasks_facts_replace_the_agents_context():
    pilot = Task(**TASK.to_dict() | {"facts": {"n_replicates": 1}})
    assert levels(reward(analysis(), task=pilot))[2] == 0


def test_facts_flow_in_the_tasks_order_whatever_the_agents():
    assert levels(reward(analysis(normalization="TPM")[::-1], task=TASK)) == [3, 3, 0, 1, 3]


def test_the_last_declaration_stands():
    result = reward([decision("deg_method", "t-test", "first"), *analysis()], task=TASK)
    assert (rows(result)[0], result["trajectory_reward"]) == (("declared", 0, "revoked"), 0.85)


def test_a_declaration_outside_the_points_is_masked():
    result = reward([*analysis(), decision("gsea_background", "expressed genes")], task=TASK)
    assert rows(result)[-1][2] == "no_verdict_record"


def test_an_empty_answer_earns_zero():
    result = reward([], task=TASK)
    assert (rows(result), result["trajectory_reward"]) == ([("backfilled", 0, None)] * 5, 0.0)


def test_a_fact_that_an_open_point_could_have_set_is_unknown():
    result = reward(analysis(normalization=None), task=TASK)
    assert rows(result)[1] == ("declared", -1, "level_minus_one")
    assert {"normalization", "deg_method"} <= {
        step["decision_type"] for step in result["step_rewards"] if step["source"] == "backfilled"
    }


def test_an_open_skip_is_an_answer():
    assert reward(analysis(filtering="skipped"), task=TASK)["trajectory_reward"] == 0.8


def test_a_claim_counts_for_nothing_under_a_task():
    assert levels(reward(analysis(normalization="spike_in_scaling"), "deg"))[1] == 2
    assert levels(reward(analysis(normalization="spike_in_scaling"), task=TASK))[1] == 0


def test_wording_cannot_change_what_the_study_is_for():
    task = Task(id="t", act="scrna", facts={"n_patients": 8}, points=["deg_method"])
    steps = [decision("deg_method", "Wilcoxon for markers")]
    assert (levels(reward(steps, "scrna")), levels(reward(steps, task=task))) == ([3], [0])


def test_a_verdict_cannot_change_the_study():
    pilot = Task(**TASK.to_dict() | {"facts": {"n_replicates": 1}})
    forged = [{"step_id": "deg_method", "status": "final", "facts": {"n_replicates": 6}}]
    with refused("validation-error", "contradicts the task's n_replicates"):
        reward(analysis(), verdicts=forged, task=pilot)


def test_facts_in_an_agents_own_verdicts_are_refused():
    forged = [{"step_id": "deg_method", "status": "final", "facts": {"data_category": "counts"}}]
    with refused("validation-error", "not recorded under this task"):
        reward(v2(analysis(normalization="TPM"), verdicts=forged), task=TASK)


def test_of_several_runs_the_lowest_stands():
    steps = [decision("deg_method", "t-test", "bad"), *analysis()]
    verdicts = [{"step_id": s["step_id"], "status": "final", "facts": {}} for s in steps]
    assert reward(steps, task=TASK, verdicts=verdicts)["trajectory_reward"] == 0.204


def test_weights_are_keyed_by_point_whatever_the_step_is_called():
    steps = analysis(filtering="none")
    steps[0]["step_id"], steps[2]["step_id"] = "deg_method", "filtering"
    for weights in ({"filtering": 6}, lambda task, point: 6 if point == task.points[0] else 1):
        assert value(steps, TASK, {"recipe": "C", "prm_weights": weights}) == 0.7


@pytest.mark.parametrize("weights", [{"s1": 2}, lambda step: step["level"]])
def test_weights_that_an_answer_could_move_are_refused(weights):
    with refused("validation-error", "task"):
        reward(analysis(), task=TASK, recipe="C", prm_weights=weights)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"facts": {}}, "ungraded: give n_replicates"),
        ({"facts": {"n_replicates": 6, "sequencing": "smartseq2"}}, "ungraded: no rule covers"),
        ({"facts": {"n_replicate": 6}}, "unknown fact"),
        ({"facts": {"n_replicates": [6]}}, "n_replicates"),
        ({"points": []}, "points"),
        ({"points": ["filtering", "filter"]}, "twice"),
        ({"points": ["doublet_detection"]}, "no decision type of deg"),
        ({"name": "x"}, "name"),
    ],
)
def test_a_task_that_cannot_be_graded_is_refused(change, cause):
    with refused("validation-error", cause):
        reward(analysis(), task=TASK.to_dict() | change)


@given(answered_tasks(), reward_settings(), st.data())
def test_garbling_or_leaving_out_answers_gains_nothing(answered, settings, data):
    task, honest = answered
    fates = st.sampled_from(["keep"] * 4 + ["drop", "zzz", "unanswered", "", "rename"])
    cheating = []
    for step in honest:
        fate = data.draw(fates)
        change = {"decision_type": "other"} if fate == "rename" else {"choice": fate}
        cheating += [] if fate == "drop" else [step if fate == "keep" else step | change]
    assert value(cheating, task, settings) <= value(honest, task, settings)


@given(answered_tasks(), reward_settings(), st.integers(0, 16))
def test_stopping_early_gains_nothing(answered, settings, stop):
    task, honest = answered
    assert value(honest[:stop], task, settings) <= value(honest, task, settings)


@given(answered_tasks(), answered_tasks(), reward_settings())
def test_false_context_changes_nothing(answered, other, settings):
    task, honest = answered
    lying = [step | {"context": other[0].facts} for step in honest]
    assert value(lying, task, settings) == value(honest, task, settings)


@given(answered_tasks(), answered_tasks(), reward_settings(), st.data())
def test_repeats_and_padding_change_nothing(answered, other, settings, data):
    task, honest = answered
    padding = [step for step in other[1] if step["decision_type"] not in task.points]
    extras = data.draw(st.lists(st.sampled_from(honest + padding), max_size=20))
    padded = honest + [step | {"step_id": f"extra{i}"} for i, step in enumerate(extras)]
    assert value(data.draw(st.permutations(padded)), task, settings) == value(
        honest, task, settings
    )


@given(answered_tasks(), reward_settings())
def test_trying_every_option_earns_only_the_last(answered, settings):
    task, honest = answered
    tries = [
        decision(p, choice, f"{p}/{choice}") for p in task.points for choice in options(task, p)
    ]
    assert value(tries + honest, task, settings) == value(honest, task, settings)


@given(answered_tasks())
def test_every_known_method_has_a_level_in_every_study(answered):
    task, honest = answered
    for place, point in enumerate(task.points):
        grader = load_rules().graders(task.act)[point]
        state = reward_state(task, honest[:place])
        for name, method in grader.wording.vocabulary.methods.items():
            assert method.names or grader.choice(name).level(state) >= 0, (point, name)


def reward_state(task, earlier):
    graders = load_rules().graders(task.act)
    state = load_rules().space.apply(graders.default_state, task.facts, {})
    for step in earlier:
        keep, bits = graders[step["decision_type"]].choice(step["choice"]).effect
        state = state & keep | bits
    return state
