"""Experiments with recipe C's weights: grade a log once, then sweep or fit them as arrays."""

from bioaudit_env.calibration.prm.fit import fit_weights
from bioaudit_env.calibration.prm.graded import OUTCOMES_LOG, GradedLog, grade_log
from bioaudit_env.calibration.prm.pictures import plot_sweep
from bioaudit_env.calibration.prm.sweep import sweep_weights

__all__ = ["OUTCOMES_LOG", "GradedLog", "fit_weights", "grade_log", "plot_sweep", "sweep_weights"]
