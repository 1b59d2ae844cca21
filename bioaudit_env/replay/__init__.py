"""Grades whole logs: in order, on any number of cores, with flat memory."""

from bioaudit_env.replay.running import iter_rewards, replay_log

__all__ = ["iter_rewards", "replay_log"]
