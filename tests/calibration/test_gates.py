"""Each gate passes on the product as it is, and fails when its subject is broken."""

import os
import shutil
import subprocess
import sys
from itertools import count

import pytest

from bioaudit_env.audit.levels import LEVEL_REWARDS
from bioaudit_env.audit.sources import packaged_folder
from bioaudit_env.calibration import gates, validate_reward, write_baseline
from bioaudit_env.errors import invalid
from bioaudit_env.rewards import recipes, scoring

HOUSE_RULE = """
id: house-no-bh
title: A house rule against Benjamini-Hochberg
decision_type: multiple_testing_correction
paradigms: [deg]
exception: true
confidence: L-Anecdotal
indirect: It exists for this test.
grades: [{level: 2, methods: [BH], reason: House style.}]
examples: [{choice: BH, level: 2}]
"""


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    path = tmp_path_factory.mktemp("golden") / "baseline.json"
    write_baseline(path)
    return path


@pytest.fixture
def failures(baseline, monkeypatch):
    """The failed gates with their problems. The evidence is made to fail, as it gates nothing."""

    def no_evidence(rules):
        raise invalid("no evidence")

    def run(**options):
        result = validate_reward(baseline, **options)
        failed = {n: " ".join(g["problems"]) for n, g in result["gates"].items() if not g["ok"]}
        assert result["ok"] == (not failed)
        return failed

    monkeypatch.setattr(gates, "calibrate", no_evidence)
    return run


def test_all_five_gates_pass_whatever_the_calibration_says(failures):
    assert failures() == {}


def test_the_mapping_gate_fails_on_a_changed_level_reward(failures, monkeypatch):
    monkeypatch.setitem(LEVEL_REWARDS, 2, 0.65)
    assert failures()["mapping"] == "level 2 pays 0.65, not 0.6"


def test_the_mapping_gate_fails_if_nothing_gradable_pays_zero(failures, monkeypatch):
    monkeypatch.setattr(scoring, "mean_reward", lambda *args: recipes.mean_reward(*args) or 0.0)
    assert failures()["mapping"] == "level -1 pays 0.0, not None"


def test_the_determinism_gate_fails_on_a_counter_in_the_result(failures, monkeypatch):
    result, calls = scoring.Scorer.result, count()
    monkeypatch.setattr(scoring.Scorer, "result", lambda *args: result(*args) | {"n": next(calls)})
    assert list(failures()) == ["determinism"]


def test_the_spike_gate_fails_on_a_weak_penalty(failures, monkeypatch):
    monkeypatch.setattr(recipes, "LEVEL_ZERO_FACTOR", 0.9)
    assert "deg_clean with a level 0 pays 0.6375, not 0.2125" in failures()["spike_in"]


def test_the_spike_gate_fails_if_a_level_one_costs_as_much_as_a_level_zero(failures, monkeypatch):
    monkeypatch.setattr(scoring, "WRONG", 1)
    assert "deg_clean with a level 1 pays 0.2275" in failures()["spike_in"]


def test_the_ablation_gate_fails_if_recipe_c_ignores_its_weights(failures, monkeypatch):
    monkeypatch.setattr(scoring, "fractions", lambda weights: None)
    problems = failures()["ablation"]
    assert "recipe C pays" in problems
    assert "recipe B" not in problems


def test_the_golden_gate_fails_on_a_new_rule_but_not_on_a_new_hash(failures, tmp_path):
    rules = shutil.copytree(packaged_folder(), tmp_path / "rules")
    with (rules / "wording.yaml").open("a") as file:
        file.write("\n# A comment changes no grade.\n")
    assert failures(rules=rules) == {}
    (rules / "grading" / "house-no-bh.yaml").write_text(HOUSE_RULE)
    failed = failures(rules=rules)
    assert "deg_clean s4: level was 3 and is 2" in failed["golden"]
    assert "not clean" in failed["spike_in"]


def test_a_gate_that_crashes_fails_and_the_others_still_run(failures, monkeypatch):
    monkeypatch.setattr(gates, "ablate", None)
    assert list(failures()) == ["ablation"]


def test_results_have_the_same_bytes_in_processes_with_other_hash_seeds():
    program = (
        "import json, bioaudit_env; from bioaudit_env.calibration import golden;"
        "print(json.dumps([bioaudit_env.run_audit(t) for t in golden.golden_trajectories()]))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1
