import json

import pytest

from bioaudit_env.calibration import calibrate
from bioaudit_env.calibration.ablation import CALIBRATION_TASKS


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("bioaudit_env.cli.output.wants_json", lambda flag: flag)
    monkeypatch.setenv("COLUMNS", "120")


@pytest.fixture
def stale_baseline(cli, tmp_path):
    path = tmp_path / "baseline.json"
    assert cli("golden", "--write", path).code == 0
    path.write_text(path.read_text().replace('"level": 3', '"level": 2', 1))
    return path


def test_reward_calibrate_prints_the_report_and_draws_it(cli, tmp_path):
    pytest.importorskip("matplotlib")
    run = cli("reward-calibrate", "--seed", 7, "--n-boot", 30, "--plot", tmp_path / "c.png")
    assert (run.code, run.json()) == (0, calibrate(seed=7, n_boot=30))
    assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")


def test_a_terminal_is_told_of_too_few_tasks(cli, terminal, tmp_path):
    (tmp_path / "one.json").write_bytes(CALIBRATION_TASKS.read_bytes().splitlines()[0])
    run = cli("reward-calibrate", "--tasks-dir", tmp_path)
    assert run.code == 0
    assert "Too few tasks" in run.out
    assert "not tested" in run.out


@pytest.mark.parametrize(
    "arguments",
    [
        ("reward-calibrate", "--n-boot", 0),
        ("reward-calibrate", "--tasks-dir", "no-such-folder"),
        ("reward-calibrate", "--plot", "picture.txt"),
        ("reward-calibrate", "--rules", "no-such-folder"),
        ("golden", "--baseline", "no-such-file.json"),
        ("golden", "--baseline", "a.json", "--write", "b.json"),
        ("reward-validate", "--baseline", "no-such-file.json"),
    ],
)
def test_bad_input_gives_a_coded_error(cli, arguments):
    run = cli(*arguments)
    assert run.code == 1
    assert run.json()["error"]["code"] in ("bad-request", "validation-error")


def test_golden_passes_as_packaged(cli):
    run = cli("golden", "--json")
    assert (run.code, run.json()["n_differences"]) == (0, 0)


def test_golden_shows_a_difference_and_fails(cli, stale_baseline, terminal):
    run = cli("golden", "--baseline", stale_baseline)
    assert run.code == 1
    row = next(line for line in run.out.splitlines() if "deg_clean" in line)
    assert "filterByExpr" in row
    assert row.split()[-3:] == ["level", "2", "3"]


def test_reward_validate_passes_as_packaged_and_prints_its_evidence(cli):
    run = cli("reward-validate", "--json")
    result = json.loads(run.out)
    assert (run.code, len(result["gates"]), len(result["spike_ins"])) == (0, 5, 6)
    assert result["calibration"]["n_tasks"] == 60


def test_reward_validate_names_a_failed_gate_and_fails(cli, stale_baseline, terminal):
    run = cli("reward-validate", "--baseline", stale_baseline)
    assert run.code == 1
    assert "golden: deg_clean s1: level was 2 and is 3" in run.out
    assert "Spearman" in run.out
