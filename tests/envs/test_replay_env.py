import json

import gymnasium as gym
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioaudit_env import reward
from tests.support import (
    TASK,
    analysis,
    answered_tasks,
    decision,
    play,
    refused,
    reward_settings,
    v2,
)


def replay(trajectory, **arguments):
    env = gym.make("BioAuditReplay-v0", source=[trajectory], **arguments)
    env.reset()
    return env, *play(env, lambda _: 0)


@st.composite
def messy_logs(draw):
    """Answers in any order, some repeated, garbled or missing, perhaps with a task or verdicts."""
    task, honest = draw(answered_tasks())
    others = draw(answered_tasks())[1]
    pool = honest * 3 + others + [step | {"choice": "zzz"} for step in honest]
    picked = draw(st.lists(st.sampled_from(pool), min_size=1, max_size=25))
    steps = [step | {"step_id": f"s{i}", "context": task.facts} for i, step in enumerate(picked)]
    trajectory = v2(steps, act=task.act, task=draw(st.sampled_from([None, task.to_dict()])))
    if draw(st.booleans()):
        statuses = st.sampled_from(["final", "final", "final", "revoked", "provisional"])
        sources = st.sampled_from(["declared", "declared", "backfilled"])
        trajectory["verdicts"] = [
            {"step_id": step["step_id"], "status": draw(statuses), "source": draw(sources)}
            for step in steps[1:]
        ]
    return trajectory


@given(messy_logs(), reward_settings(), st.sampled_from(["dense", "terminal"]))
def test_rewards_sum_to_the_trajectorys(trajectory, arguments, mode):
    env, rewards, infos = replay(trajectory, reward_mode=mode, **arguments)
    result = reward(trajectory, **arguments)
    assert sum(rewards) == pytest.approx(result["trajectory_reward"] or 0.0, abs=1e-6)
    assert infos[-1]["evaluable"] == (result["trajectory_reward"] is not None)
    assert env.result() == reward(env.trajectory(), **arguments) == result
    assert all(paid == 0 for paid, info in zip(rewards[:-1], infos, strict=False) if info["masked"])


def test_a_repeat_pays_nothing_and_a_change_pays_the_difference():
    again = [decision("filtering", choice, choice) for choice in ("filter by expression", "none")]
    first, *rest = analysis()
    _, rewards, _ = replay(v2([first, *again, *rest], task=TASK.to_dict()))
    assert rewards == pytest.approx([0.17, 0.0, -0.05, 0.17, 0.17, 0.17, 0.17])


def test_garbling_a_paid_answer_is_corrected_at_the_end():
    garbled = decision("significance_threshold", "zzz", "late")
    _, rewards, infos = replay(v2([*analysis(), garbled], task=TASK.to_dict()), recipe="A")
    assert (rewards[-1], infos[-1]["correction"]) == pytest.approx((-0.17, -0.17))


def test_backfilled_steps_are_paid_at_the_end():
    steps = analysis()
    verdicts = [{"step_id": step["step_id"], "status": "final"} for step in steps]
    verdicts[0]["provenance_source"] = "expected"
    _, rewards, infos = replay(v2(steps, verdicts=verdicts))
    assert rewards == pytest.approx([0.17, 0.17, 0.17, 0.34])
    assert (infos[-1]["n_backfilled"], infos[-1]["backfill_reward"]) == (1, pytest.approx(0.17))


def test_a_log_with_no_declaration_is_one_settling_step():
    _, rewards, infos = replay(v2([], task=TASK.to_dict()))
    assert (rewards, infos[0]["n_backfilled"]) == ([0.0], 5)


def test_with_nothing_gradable_the_return_is_zero():
    _, rewards, infos = replay([decision("lunch", "soup")])
    assert (rewards, infos[0]["evaluable"]) == ([0.0], False)


def test_a_weight_function_is_called_once_for_each_step():
    calls = []
    replay(analysis(), recipe="C", prm_weights=lambda step: calls.append(step["step_id"]) or 1)
    assert calls == TASK.points


def test_a_bad_line_is_named_and_the_log_goes_on_and_around(tmp_path):
    lines = [json.dumps(v2(analysis(), trajectory_id=name)) for name in ("a", "b")]
    (tmp_path / "log.jsonl").write_text(f"{lines[0]}\n{{oops\n\n{lines[1]}\n")
    env = gym.make("BioAuditReplay-v0", source=tmp_path)

    def next_id(**arguments):
        env.reset(**arguments)
        return env.trajectory()["trajectory_id"]

    assert (env.n_episodes, next_id()) == (3, "a")
    with refused("bad-request", r"log\.jsonl:2"):
        env.reset()
    assert [next_id(), next_id(), next_id(options={"index": 2}), next_id(seed=9)] == list("baba")


def test_text_from_a_log_cannot_act_on_a_terminal():
    env, *_ = replay([decision("filtering", "\x1b[2Jgone")])
    assert "\\x1b[2Jgone" in env.render()


def test_bio_audits_files_replay_with_no_step_ungraded(outside_data):
    env = gym.make("BioAuditReplay-v0", source=outside_data / "bio-audit")
    assert env.n_episodes == 42 + 20 + 3 + 1
    for _ in range(env.n_episodes):
        env.reset()
        rewards, _ = play(env, lambda _: 0)
        result = env.result()
        assert min(step["level"] for step in result["step_rewards"]) >= 0
        assert sum(rewards) == pytest.approx(result["trajectory_reward"], abs=1e-6)
