import pytest

from bioaudit_env import load_rules, run_audit
from tests.support import decision, levels

RULES = load_rules().rules


def last_level(*steps, act="deg", **facts):
    made = [decision(*step, step_id=f"s{index}") for index, step in enumerate(steps)]
    made[0]["context"] = {"n_replicates": 6} | facts
    return levels(run_audit(made, act))[-1]


@pytest.mark.parametrize(
    ("choice", "facts", "level"),
    [
        ("DESeq2", {"n_replicates": 1}, 0),
        ("DESeq2", {"n_replicates": 1, "design": "paired"}, 0),
        ("descriptive", {"n_replicates": 1}, 3),
        ("edgeR", {"n_replicates": 2}, 2),
        ("t-test on log values", {"n_replicates": 4}, 1),
        ("t-test", {"design": "paired"}, 0),
        ("Wilcoxon", {"n_replicates": 3}, 0),
        ("Wilcoxon", {"n_replicates": 100}, 3),
        ("DESeq2", {"n_replicates": 100}, 2),
        ("DESeq2", {"design": "paired"}, 1),
        ("dream", {"design": "repeated_measures"}, 3),
        ("limma-voom", {"design": "repeated_measures"}, 0),
        ("DESeq2 ~ batch + group", {"batch_design": "crossed"}, 3),
        ("DESeq2", {"batch_design": "unbalanced"}, 0),
        ("DESeq2 ~ batch + group", {"batch_design": "confounded"}, 0),
        ("descriptive", {"batch_design": "confounded"}, 3),
        ("limma-trend", {"data_category": "tpm"}, 3),
        ("limma-voom", {"data_category": "tpm"}, 0),
    ],
)
def test_the_right_bulk_test_depends_on_the_study(choice, facts, level):
    assert last_level(("deg_method", choice), **facts) == level


@pytest.mark.parametrize(
    ("earlier", "later", "level"),
    [
        (("filtering", "none"), ("deg_method", "DESeq2"), 3),
        (("filtering", "none"), ("deg_method", "limma-voom"), 1),
        (("filtering", "variance_filter"), ("deg_method", "limma"), 1),
        (("normalization", "FPKM"), ("deg_method", "edgeR"), 0),
        (("normalization", "tximport"), ("deg_method", "DESeq2"), 3),
        (("normalization", "CPM"), ("deg_method", "t-test"), 1),
        (("deg_method", "descriptive"), ("multiple_testing_correction", "none"), 3),
        (("deg_method", "descriptive"), ("significance_threshold", "FDR < 0.05"), 0),
        (("multiple_testing_correction", "none"), ("significance_threshold", "FDR < 0.05"), 1),
    ],
)
def test_an_earlier_choice_changes_a_later_level(earlier, later, level):
    assert last_level(earlier, later) == level


def test_adjusting_for_unbalanced_batches_and_then_testing_is_risky():
    steps = ("normalization", "ComBat-seq"), ("deg_method", "DESeq2")
    assert last_level(*steps, batch_design="unbalanced") == 1


@pytest.mark.parametrize(
    ("choice", "facts", "level"),
    [
        ("Wilcoxon", {"purpose": "markers"}, 3),
        ("Wilcoxon", {}, 0),
        ("pseudobulk edgeR", {}, 3),
        ("DESeq2", {"pseudobulk": True}, 3),
        ("pseudobulk DESeq2", {"n_patients": 2}, 0),
        ("pseudobulk DESeq2 on integrated values", {}, 0),
    ],
)
def test_the_right_single_cell_test_depends_on_its_purpose_and_donors(choice, facts, level):
    assert last_level(("deg_method", choice), act="scrna", **{"n_patients": 8} | facts) == level


def test_every_rule_shows_a_case_on_each_side():
    assert [
        r.id for r in RULES.values() if len({example.level for example in r.examples}) < 2
    ] == []


def test_the_library_covers_all_34_decision_types():
    assert len({rule.decision_type for rule in RULES.values()}) == len(load_rules().types) == 34
