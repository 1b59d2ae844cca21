"""Small builders and strategies that many tests share."""

import gymnasium as gym
import pytest
from hypothesis import strategies as st

from bioaudit_env import BioAuditError, Task, load_rules

BULK = {
    "data_category": "raw_counts",
    "sequencing": "bulk_RNA_seq",
    "design": "simple_two_group",
    "n_replicates": 6,
}
GOOD = {
    "filtering": "filterByExpr",
    "normalization": "TMM",
    "deg_method": "DESeq2",
    "multiple_testing_correction": "BH",
    "significance_threshold": "padj <= 0.05",
}
TASK = Task(id="liver", act="deg", facts=BULK, points=list(GOOD))

_STUDIES = gym.make("BioAudit-v0")


def decision(decision_type, choice, step_id=None, **context):
    made = {"step_id": step_id or decision_type, "decision_type": decision_type, "choice": choice}
    return {**made, "context": context}


def analysis(**changes):
    """Five correct bulk steps. A keyword changes that step's choice, and None drops it."""
    choices = GOOD | changes
    return [decision(name, choice, **BULK) for name, choice in choices.items() if choice]


def v2(decisions, **more):
    return {"version": 2, "trajectory_id": "t", "decisions": decisions, **more}


def levels(result):
    return [step["level"] for step in result.get("step_rewards") or result["step_scores"]]


def refused(code, match=None):
    return pytest.raises(BioAuditError, match=match, check=lambda error: error.code == code)


def play(env, policy):
    """Finish an episode, and give its rewards and infos."""
    rewards, infos, done = [], [], False
    while not done:
        _, reward, done, truncated, info = env.step(policy(env))
        assert truncated is False
        rewards.append(reward)
        infos.append(info)
    return rewards, infos


def options(task, point):
    return [option.text for option in load_rules().graders(task.act)[point].options]


@st.composite
def tasks(draw):
    _STUDIES.reset(seed=draw(st.integers(0, 10**6)))
    return _STUDIES.task


@st.composite
def answered_tasks(draw):
    """A study of any paradigm, with an offered option for each point."""
    task = draw(tasks())
    return task, [decision(p, draw(st.sampled_from(options(task, p)))) for p in task.points]


@st.composite
def reward_settings(draw):
    recipe = draw(st.sampled_from("ABC"))
    if recipe != "C":
        return {"recipe": recipe}
    types = st.sampled_from(sorted(load_rules().types))
    weights = draw(st.dictionaries(types, st.sampled_from([0, 0.25, 1, 3, 50]), max_size=12))
    return {"recipe": "C", "prm_weights": weights}
