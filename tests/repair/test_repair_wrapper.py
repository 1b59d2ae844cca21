import pickle

import gymnasium as gym
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st

from bioaudit_env.envs.repair_wrapper import RepairRewardWrapper
from bioaudit_env.errors import BioAuditError
from bioaudit_env.repair import clare_reward, repair_reward

START = {"a": 0, "b": 0, "c": 1}
SUBMIT = 3


class Switches(gym.Env):
    """Each action flips one check, and the last submits."""

    def __init__(self, silent=False):
        self.observation_space, self.action_space = gym.spaces.Discrete(1), gym.spaces.Discrete(4)
        self.silent = silent

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.checks = dict(START)
        return 0, {"checks": dict(START)}

    def step(self, action):
        if action != SUBMIT:
            self.checks["abc"[action]] ^= 1
        info = {} if self.silent else {"checks": dict(self.checks)}
        return 0, 9.0, bool(action == SUBMIT), False, info


def play(env, actions):
    env.reset()
    return [env.step(action) for action in actions]


@given(st.lists(st.integers(0, 2), max_size=8), st.sampled_from(["terminal", "dense"]))
def test_an_episode_pays_the_reward_of_its_last_checks(flips, mode):
    for name, reward in (("clare", clare_reward), ("legacy", repair_reward)):
        env = RepairRewardWrapper(Switches(), reward=name, reward_mode=mode)
        steps = play(env, [*flips, SUBMIT])
        assert sum(step[1] for step in steps) == pytest.approx(reward(START, env.unwrapped.checks))
        assert (steps[-1][4]["env_reward"], steps[-1][2]) == (9, True)


@pytest.mark.parametrize(
    ("silent", "options", "ending"),
    [
        (False, {}, (-0.5, True, False)),
        (True, {}, (-1, True, False)),
        (False, {"on_truncation": "legacy"}, (0, False, True)),
    ],
)
def test_running_out_the_clock_escapes_nothing_by_default(silent, options, ending):
    env = RepairRewardWrapper(gym.wrappers.TimeLimit(Switches(silent), 2), **options)
    assert play(env, [0, 2])[-1][1:4] == ending


def test_misuse_is_refused():
    with pytest.raises(BioAuditError, match="last step must report"):
        play(RepairRewardWrapper(Switches(silent=True)), [SUBMIT])
    with pytest.raises(BioAuditError, match="call reset"):
        play(RepairRewardWrapper(Switches()), [SUBMIT, 0])
    with pytest.raises(BioAuditError, match="no baseline"):
        RepairRewardWrapper(Switches(), checks_key="scores").reset()
    with pytest.raises(BioAuditError, match="reward_mode"):
        RepairRewardWrapper(Switches(), reward_mode="sparse")


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped")
def test_the_wrapper_passes_gymnasiums_checks_and_is_rebuilt_from_its_spec():
    env = RepairRewardWrapper(gym.make(EnvSpec("Switches-v0", Switches)), START, {"c": 0.5}, 3)
    check_env(env, skip_render_check=True)
    assert play(gym.make(env.spec), [2, SUBMIT])[-1][1] == -0.75
    env = RepairRewardWrapper(Switches())
    play(env, [0])
    assert pickle.loads(pickle.dumps(env)).step(SUBMIT)[1] == 0.5
