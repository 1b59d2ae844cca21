"""Ray itself is never started here: a stand-in records the state in which it would start."""

import os
import sys
from pathlib import Path

import pytest

from bioaudit_env import BioAuditError
from bioaudit_env.integrations.ray_data import ray_session

SWITCH = "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"
STAND_IN = """
import os
on_import, options = dict(os.environ), None

def init(**given):
    global options, on_init
    options, on_init = given, dict(os.environ)

def is_initialized():
    return options is not None

def shutdown():
    global options
    options = None
"""


@pytest.fixture(autouse=True)
def _stand_in(tmp_path, monkeypatch):
    (tmp_path / "ray.py").write_text(STAND_IN)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv(SWITCH, "1")
    monkeypatch.delitem(sys.modules, "ray", raising=False)
    yield
    sys.modules.pop("ray", None)


def test_a_local_ray_is_kept_local_and_the_real_home_is_untouched(tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_ADDRESS", "auto")
    with ray_session(num_cpus=2) as ray:
        home = Path(ray.on_init["HOME"])
        assert (home / "ray_bootstrap_config.yaml").read_text() == "max_workers: 0\n"
        assert ray.on_import[SWITCH] == ray.on_init["RAY_USAGE_STATS_ENABLED"] == "0"
        assert (ray.options["address"], ray.options["include_dashboard"]) == ("local", False)
    assert os.environ["HOME"] == str(tmp_path / "home")
    assert not (tmp_path / "home").exists()
    assert not ray.is_initialized()


def test_a_second_start_finds_what_the_first_left_in_its_home():
    with ray_session() as ray:
        first = ray.on_init["HOME"]
    with ray_session() as ray:
        assert ray.on_init["HOME"] == first


def test_a_cluster_is_joined_only_by_its_address(tmp_path):
    with ray_session("127.0.0.1:6379") as ray:
        assert ray.options["address"] == "127.0.0.1:6379"
        assert "num_cpus" not in ray.options
        assert (ray.on_init["HOME"], ray.on_import[SWITCH]) == (str(tmp_path / "home"), "1")


def test_a_ray_that_was_imported_too_early_is_not_started():
    import ray

    with pytest.raises(BioAuditError, match="imported too early"), ray_session():
        pass
    assert not ray.is_initialized()


def test_the_callers_own_connection_is_used_and_left_open():
    import ray

    ray.init(address="mine")
    with ray_session():
        pass
    assert ray.options == {"address": "mine"}
