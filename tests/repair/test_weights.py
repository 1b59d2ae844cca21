import pytest

from bioaudit_env.errors import BioAuditError
from bioaudit_env.repair import audit_repairs, rubric_weight, rubric_weights


def rubric(variant=None, second=None, floor=0.0, policy="pointwise", **comparison):
    evidence = {
        "self_validation_bound_fraction": variant,
        "floor_bound_fraction": second,
        "floor": floor,
    }
    return {"policy": policy, "comparison": comparison or {"atol": 1e-9}, "evidence": evidence}


@pytest.mark.parametrize(
    ("document", "weight"),
    [
        (rubric(0, 0, atol=0, rtol=0), 1),
        (rubric(None, 0.039465), 0.956132),
        (rubric(2.0864e-4, 1.8e-4), 0.884981),
        (rubric(9.5434e-7, 0), 0.811866),
        (rubric(None, 1.2438e-7), 0.784211),
        ({"policy": "pointwise-end-to-end", "tolerances": {"tab_rtol": 1e-8}}, 0.5625),
        (rubric(0.28, 0.3, policy="invariants"), 0.5),
        (rubric(0.28, floor=None, policy="Invariants"), 0.375),
        (rubric({"value": 1e-4}, floor={"value": None}), 0.875 * 0.75),
        (rubric(1e-30), 0.75),
        (rubric(40), 1),
        (rubric(atol=0, rtol=0, case_overrides={"big": {"atol": 1e-6}}), 0.75),
        ({"policy": "pointwise-end-to-end", "tolerances": {"tab_rtol": 0, "tab_atol": 0}}, 0.75),
    ],
)
def test_weights_follow_the_evidence(document, weight):
    assert rubric_weight(document) == pytest.approx(weight, abs=1e-6)


@pytest.mark.parametrize("document", [rubric(policy="vibes"), rubric(-1), {}, []])
def test_an_unknown_rubric_is_refused(document):
    with pytest.raises(BioAuditError, match="validation-error: rubric"):
        rubric_weight(document)


def test_a_task_takes_its_own_environments_rubrics_and_flags_the_checks_without(logs):
    task = logs.task([logs.row(logs.rewards(1, 0.2, 1, 1))])
    logs.file("environments/hydro/validation/heat-1d/rubric.json", rubric(1e-4))
    for check in ("heat-1d", "restart"):
        logs.file(f"environments/other/validation/{check}/rubric.json", rubric(1))
    report = audit_repairs(task, weights=logs.root)
    (found,) = report["tasks"]
    assert list(found["weights"].values()) == [0.875, 0.5625, 0.5625, 0.5625]
    assert found["training_weight"]["clare"] == pytest.approx(0.875 / 2)
    assert [flag["kind"] for flag in report["flags"]] == ["no_rubric"]
    assert rubric_weights(logs.root / "environments/hydro") == {"heat-1d": 0.875}
    with pytest.raises(BioAuditError, match="two rubrics"):
        rubric_weights(logs.root)


def test_a_weight_that_matches_no_check_is_refused(logs):
    task = logs.task([logs.row(logs.rewards(1, 1, 1, 1))])
    assert audit_repairs(task, weights={"check_mpi_2": 0.5})["tasks"][0]["lam"] == 4
    with pytest.raises(BioAuditError, match="no task has a check named 'mpi2'"):
        audit_repairs(task, weights=logs.file("w.json", {"mpi2": 0.5}))
