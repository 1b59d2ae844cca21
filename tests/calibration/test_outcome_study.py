import json
from itertools import islice

import numpy as np
import pytest

pytest.importorskip("pydeseq2")

import pandas as pd

from bioaudit_env import reward
from bioaudit_env.calibration.prm import OUTCOMES_LOG
from bioaudit_env.logs import read_log
from scripts.outcome_study.comparisons import Comparison, compare_samples
from scripts.outcome_study.contrasts import Contrast
from scripts.outcome_study.pipelines import outcome, reported_genes, run_study
from scripts.outcome_study.preprocessing import Matrix, normalized, tmm_factors
from scripts.outcome_study.report import differences
from scripts.outcome_study.simulation import Samples, bulk_study, single_cell_study

pytestmark = pytest.mark.filterwarnings("ignore")

THREE_AGAINST_THREE = Samples(np.repeat([False, True], 3), np.arange(6), np.zeros(6, dtype=int))


def test_outcomes_are_counted_against_all_true_genes():
    reported, true = np.array([[1, 1, 1, 1, 0, 0], [1, 0, 0, 0, 1, 0]], dtype=bool)
    assert outcome(reported, true) == {"f1": 0.3333, "fdp": 0.75, "recall": 0.5, "n_reported": 4}
    assert outcome(reported & False, true) == {"f1": 0, "fdp": 0, "recall": 0, "n_reported": 0}


@pytest.mark.parametrize(
    ("correction", "threshold", "expected"),
    [
        ("no_correction", "padj <= 0.05", [0, 1, 2]),
        ("BH", "padj <= 0.05", [0, 1]),
        ("Bonferroni", "padj <= 0.05", [0]),
        ("Bonferroni", "p_raw <= 0.05", [0, 1, 2]),
        ("BH", "padj <= 0.05, |logFC| >= 1.0", [1]),
        ("BH", "|logFC| >= 1.0", [1, 4]),
    ],
)
def test_a_threshold_reads_the_values_that_it_names(correction, threshold, expected):
    comparison = Comparison(np.array([0.5, -2, 0, 0, 3]), np.array([0.001, 0.02, 0.045, 1, np.nan]))
    assert np.flatnonzero(reported_genes(comparison, correction, threshold)).tolist() == expected


def test_tmm_follows_depth_and_ignores_a_dominant_gene():
    rng = np.random.default_rng(0)
    counts = rng.poisson(rng.lognormal(6, 1, 500) * np.array([[1], [3]]))
    counts[1, 0] = 5 * counts.sum()
    shallow, deep = tmm_factors(counts)
    assert deep / shallow == pytest.approx(3, rel=0.02)


def test_pydeseq2_uses_the_factors_that_it_is_given():
    counts = np.random.default_rng(0).poisson(500, (6, 30)).astype(float)
    given = Matrix(counts, np.repeat([2, 0.5], 3))
    changes = compare_samples(given, THREE_AGAINST_THREE, "DESeq2").log2_changes
    assert np.median(changes) == pytest.approx(2, abs=0.1)


def test_only_spike_ins_recover_a_shift_in_most_genes():
    studies = (bulk_study(np.random.default_rng(seed), 400) for seed in range(99))
    study = next(s for s in studies if s.facts["global_shift"] and not s.facts["has_batch"])
    kept = study.counts.min(0) > 10

    def bias(method):
        matrix = normalized(study, kept, method)
        found = compare_samples(matrix, study.samples, "descriptive_fold_change").log2_changes
        return np.median(found - study.log2_changes[kept])

    assert abs(bias("spike_in_scaling")) < 0.2
    assert bias("TMM") < -0.5


def test_a_single_cell_study_sums_to_its_donors():
    study = single_cell_study(np.random.default_rng(0), 200)
    assert np.array_equal(study.cells.sum(0), study.counts.sum(0))
    assert study.facts["n_patients"] == len(set(study.samples.subject))


def test_a_study_is_reproducible_and_every_step_of_it_is_graded():
    first, second = (list(run_study(seed=7, index=2, n_genes=200)) for _ in range(2))
    assert json.dumps(first) == json.dumps(second)
    assert {reward(entry)["meta"]["n_masked"] for entry in first} == {0}


def test_the_packaged_log_is_what_the_script_writes():
    packaged = [entry.load() for entry in islice(read_log(OUTCOMES_LOG), 80)]
    stored = [entry for entry in packaged if entry["group"] == "sim-2-002"]
    fresh = list(run_study(seed=2, index=2, n_genes=1000))
    assert [entry["decisions"] for entry in fresh] == [entry["decisions"] for entry in stored]
    assert [entry["outcome"]["f1"] for entry in fresh] == pytest.approx(
        [entry["outcome"]["f1"] for entry in stored], abs=0.02
    )


def test_a_contrast_compares_choices_within_the_studies_that_drew_both():
    rows = [("a", "x", 0.5), ("a", "x", 0.7), ("a", "y", 0.2), ("b", "x", 0.1), ("b", "y", 0.3)]
    pipelines = pd.DataFrame([*rows, ("c", "x", 0.9)], columns=["study", "test", "f1"])
    contrast = Contrast("x against y", "test == 'x'", "test == 'y'")
    _, n_studies, f1, *_ = differences(pipelines.assign(fdp=0, recall=0), contrast)
    assert (n_studies, f1.value) == (2, pytest.approx((0.4 - 0.2) / 2))
