import gzip
import io
import json
import subprocess
import sys

import pytest


def rewards(output):
    return [json.loads(line)["trajectory_reward"] for line in output.splitlines()]


def test_with_no_log_the_sample_is_replayed(cli):
    run = cli("replay")
    assert (run.code, len(rewards(run.out))) == (0, 12)
    assert "ruleset_version" in json.loads(run.err)["snapshot"]


def test_a_bad_line_is_named_the_rest_run_and_the_exit_code_is_1(cli, log):
    first, *rest = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join([first, b"\n{torn\n", b'{"\\u001b[2J": 1, "\\u001b[2J": 2}\n', *rest]))
    run = cli("replay", log)
    *errors, summary = run.err.splitlines()
    assert (run.code, rewards(run.out)) == (1, [0.85, 0.1275, 0.0, None])
    assert [error.split(": ")[0] for error in errors] == [f"{log}:3", f"{log}:4"]
    assert "\x1b" not in run.err
    assert json.loads(summary)["n_bad"] == 2


def test_gzip_folders_and_standard_input_give_the_same_lines(cli, log, tmp_path, monkeypatch):
    expected = cli("replay", log).out
    (tmp_path / "packed").mkdir()
    (tmp_path / "packed" / "log.jsonl.gz").write_bytes(gzip.compress(log.read_bytes()))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(log.read_bytes())))
    assert cli("replay", tmp_path / "packed", "-").out == expected * 2


def test_out_takes_the_lines_in_place_of_stdout(cli, log, tmp_path):
    run = cli("replay", log, "--recipe", "a", "--out", tmp_path / "out.jsonl")
    assert (run.code, run.out) == (0, "")
    assert rewards((tmp_path / "out.jsonl").read_text()) == [0.85, 0.425, 0.0, None]


@pytest.mark.parametrize("option", ["--out", "--html"])
def test_no_input_is_ever_overwritten(cli, log, tmp_path, option):
    weights = tmp_path / "weights.json"
    weights.write_text("{}")
    for target in (log, weights):
        before = target.read_bytes()
        run = cli("replay", log, "--compare", weights, option, target)
        assert (run.code, target.read_bytes()) == (1, before)
        assert "also an input" in run.json()["error"]["message"]


def test_a_terminal_gets_a_table_of_bounded_length(cli, log, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "dumb")
    log.write_bytes(log.read_bytes().replace(b'"good"', b'"[red]good"') * 25)
    run = cli("replay", log)
    assert run.out.count("[red]good") == 10
    assert "And 60 more" in run.out
    assert "no_correction" in run.err
    assert "+0.2975" in cli("replay", log, "--compare", "A").out
    assert len(rewards(cli("replay", log, "--json").out)) == 100


def test_a_closed_pipe_ends_the_run_quietly(log):
    log.write_bytes(log.read_bytes() * 1_500)
    program = [sys.executable, "-c", "from bioaudit_env.cli import main; main()"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*program, "replay", log, "--jobs", "2"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141
