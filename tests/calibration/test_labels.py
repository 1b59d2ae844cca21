import pytest

from bioaudit_env.calibration.labels import gold_quality
from bioaudit_env.errors import BioAuditError


def gold(*labels):
    return {"labels": [{"step_id": f"s{n}", "label": label} for n, label in enumerate(labels)]}


def test_quality_is_the_share_of_correct_labels_and_edge_is_neutral():
    assert gold_quality(gold("correct", "Correct ", "correct", "edge", "ERROR")) == 0.75


def test_with_only_edge_labels_there_is_no_quality():
    assert gold_quality(gold("edge")) is None


@pytest.mark.parametrize("bad", [gold("fine"), {}, [], {"labels": gold("error")["labels"] * 2}])
def test_malformed_labels_are_refused(bad):
    with pytest.raises(BioAuditError, match="validation-error: gold"):
        gold_quality(bad)
