"""The repair reward for verl: `pkg://bioaudit_env.integrations.verl_repair`, `compute_score`."""

from bioaudit_env.repair.trainer import compute_score

__all__ = ["compute_score"]
