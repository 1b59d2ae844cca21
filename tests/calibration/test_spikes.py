import copy
import json

import pytest

from bioaudit_env import BioAuditError
from bioaudit_env.calibration import ablate, spike_in
from bioaudit_env.calibration.golden import golden_trajectories

GOLDEN = {trajectory["trajectory_id"]: trajectory for trajectory in golden_trajectories()}
SPIKES = {
    "deg": {
        "decision_type": "multiple_testing_correction",
        "choice": "no_correction",
        "context": {"analysis_type": "differential_expression"},
    },
    "pan": {
        "decision_type": "cox_ph_assumption",
        "choice": "no_ph_test",
        "context": {"analysis_type": "survival_analysis", "method": "Cox_regression"},
    },
    "scrna": {
        "decision_type": "doublet_detection",
        "choice": "no_doublet_detection",
        "context": {"sequencing": "10X_scRNA_seq", "n_cells": 10000},
    },
}


@pytest.fixture(params=["packaged", "outside"])
def clean(request):
    if request.param == "packaged":
        return {act: GOLDEN[f"{act}_clean"] for act in SPIKES}
    folder = request.getfixturevalue("outside_data") / "bio-audit" / "trajectories"
    return {act: json.loads((folder / f"{act}_correct.json").read_bytes()) for act in SPIKES}


@pytest.mark.parametrize(
    ("act", "n_steps", "expected"), [("deg", 5, 0.2125), ("pan", 16, 0.2400), ("scrna", 12, 0.2354)]
)
def test_a_level_zero_gives_the_contracts_value(clean, act, n_steps, expected):
    before = copy.deepcopy(clean[act])
    result = spike_in(clean[act], SPIKES[act], act)
    assert (result["n_steps"], result["clean_reward"], result["holds"]) == (n_steps, 0.85, True)
    assert round(result["spiked_reward"], 4) == expected
    assert clean[act] == before


@pytest.mark.parametrize(("act", "n_steps"), [("deg", 5), ("pan", 16), ("scrna", 12)])
def test_a_level_one_costs_far_less(clean, act, n_steps):
    result = spike_in(clean[act], GOLDEN[f"{act}_clean"]["spikes"][1]["decision"], act, level=1)
    assert result["drop"] == pytest.approx(0.55 / (n_steps + 1), abs=1e-6)
    assert result["holds"]


@pytest.mark.parametrize(
    ("name", "decision", "level", "message"),
    [
        ("deg_clean", SPIKES["deg"] | {"choice": "BH"}, 0, "level 3, not 0"),
        ("deg_clean", SPIKES["deg"] | {"choice": "our own"}, 0, "level -1, not 0"),
        ("deg_clean", SPIKES["deg"], 2, "level must be 0 or 1"),
        ("deg_clean", "no_correction", 0, "must be an object"),
        ("deg_negated", SPIKES["deg"], 0, "not clean"),
        ("deg_task_redeclared", SPIKES["deg"], 0, "plain trajectory"),
    ],
)
def test_a_spike_in_that_would_prove_nothing_is_refused(name, decision, level, message):
    with pytest.raises(BioAuditError, match=message):
        spike_in(GOLDEN[name], decision, level=level)


@pytest.mark.parametrize("folder", ["trajectories", "trajectories-v1", "verdicts"])
def test_no_step_of_the_outside_logs_is_ungraded(outside_data, folder):
    rows = ablate(outside_data / "bio-audit" / folder)["tasks"]
    assert {row["n_ungraded"] for row in rows} == {0}
