"""How far the reward tracks labels and outcomes: statistics, gates and weight fitting."""

from bioaudit_env.calibration.ablation import ablate
from bioaudit_env.calibration.gates import validate_reward
from bioaudit_env.calibration.golden import check_golden, write_baseline
from bioaudit_env.calibration.pictures import plot_calibration
from bioaudit_env.calibration.report import calibrate
from bioaudit_env.calibration.spikes import spike_in

__all__ = [
    "ablate",
    "calibrate",
    "check_golden",
    "plot_calibration",
    "spike_in",
    "validate_reward",
    "write_baseline",
]
