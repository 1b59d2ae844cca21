import pickle

import pytest

from bioaudit_env import BioAuditError, errors


def test_the_codes_and_statuses_are_the_contracts():
    assert errors.ERROR_HTTP_STATUS == {
        "bad-request": 400,
        "validation-error": 422,
        "paradigm-not-found": 404,
        "rule-not-found": 404,
        "internal-error": 500,
    }
    assert frozenset(errors.ERROR_HTTP_STATUS) == errors.ERROR_CODES


def test_an_error_survives_the_trip_from_a_worker():
    error = pickle.loads(pickle.dumps(errors.invalid("no good", field="x")))
    assert error.status == 422
    assert error.to_dict() == {
        "error": {"code": "validation-error", "message": "no good", "details": {"field": "x"}}
    }


def test_an_unexpected_exception_is_wrapped():
    with pytest.raises(BioAuditError, match="internal-error: ZeroDivisionError"):
        errors.coded_errors(lambda: 1 / 0)()


def test_a_missing_extra_is_named():
    with pytest.raises(BioAuditError, match=r"\.\[plot\]"):
        errors.require_extra("plot", "a_module_that_is_not_installed")
