import gymnasium as gym
import numpy as np
import pytest

pytest.importorskip("sb3_contrib")

from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

from bioaudit_env.integrations.sb3 import BioAuditVecEnv
from tests.support import TASK, refused


def test_an_episode_is_what_sb3s_own_vec_env_gives():
    ours, theirs = BioAuditVecEnv(2), DummyVecEnv([lambda: gym.make("BioAudit-v0")] * 2)
    for env in (ours, theirs):
        env.set_options({"task": TASK})
    assert (ours.reset() == theirs.reset()).all()
    assert ours.reset_infos == theirs.reset_infos
    for action in range(5):
        assert (get_action_masks(ours) == get_action_masks(theirs)).all()
        assert ours.get_attr("point") == theirs.get_attr("point")
        assert ours.env_method("oracle_action", indices=1) == [
            theirs.env_method("oracle_action")[1]
        ]
        found, expected = (env.step(np.array([action, 99])) for env in (ours, theirs))
        assert found[1] == pytest.approx(expected[1])
        assert (found[2] == expected[2]).all()
        for info, other in zip(found[3], expected[3], strict=True):
            assert np.all(
                info.pop("terminal_observation", 0) == other.pop("terminal_observation", 0)
            )
            assert {"TimeLimit.truncated": False, **info} == pytest.approx(other)
    assert found[2].all()
    assert TASK not in ours.get_attr("task")


def test_a_seed_is_used_once_and_repeats():
    env = BioAuditVecEnv(8)
    env.seed(1)
    first, second = env.reset(), env.reset()
    env.seed(1)
    assert (env.reset() == first).all()
    assert (second != first).any()


def test_the_monitor_logs_the_trajectory_reward():
    env = VecMonitor(BioAuditVecEnv(4, paradigm="deg"))
    assert is_masking_supported(env)
    env.reset()
    for _ in range(5):
        infos = env.step(np.arange(4))[3]
    for info in infos:
        assert info["episode"]["r"] == pytest.approx(info["trajectory_reward"], abs=1e-6)


def test_attributes_can_be_read_but_not_set():
    env = BioAuditVecEnv(2)
    assert not env.has_attr("nothing")
    with pytest.raises(AttributeError):
        env.get_attr("nothing")
    with refused("bad-request", "cannot be set"):
        env.set_attr("render_mode", "ansi")
