import io
import json
import sys

import pytest

from tests.support import TASK, analysis, v2

FLAWED = v2(analysis(deg_method="t-test"), act="deg")


@pytest.fixture
def flawed(tmp_path):
    (tmp_path / "flawed.json").write_text(json.dumps(FLAWED, indent=1))
    return tmp_path / "flawed.json"


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("bioaudit_env.cli.output.wants_json", lambda flag: flag)
    monkeypatch.setenv("COLUMNS", "160")


def test_run_exits_with_zero_even_when_blocked(cli, flawed):
    result = cli("run", flawed)
    assert (result.code, result.json()["verdict"], result.json()["n_decisions"]) == (
        0,
        "blocked",
        5,
    )


def test_reward_takes_a_recipe_weights_and_a_task(cli, flawed):
    def value(*arguments):
        return cli("reward", flawed, *arguments).json()["trajectory_reward"]

    assert (value(), value("--recipe", "a")) == (0.204, 0.68)
    assert value("--recipe", "C", "--prm-weights", '{"deg_method": 4}') == 0.425
    assert value("--task", json.dumps(TASK.to_dict() | {"points": ["filtering"]})) == 0.85


def test_a_decision_comes_from_standard_input(cli, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(analysis()[2]).encode()))
    )
    assert cli("audit-decision", "-", "--act", "deg").json()["level"] == 3


def test_bad_input_gives_a_coded_error_and_bad_usage_exits_with_two(cli, flawed):
    missing = cli("run", flawed.with_name("absent.json"))
    assert (missing.code, missing.json()["error"]["code"]) == (1, "bad-request")
    assert cli("run", flawed, "--act", "x").json()["error"]["code"] == "paradigm-not-found"
    assert cli("audit-decision", flawed).code == 2


def test_a_page_is_never_written_over_its_input(cli, flawed):
    assert cli("run", flawed, "--html", flawed).code == 1
    assert json.loads(flawed.read_text()) == FLAWED


@pytest.mark.usefixtures("terminal")
def test_a_terminal_gets_tables_in_which_text_stays_text(cli, flawed):
    flawed.write_text(json.dumps(analysis(deg_method="t-test", filtering="[red]\x1b[2J[/red]")))
    shown = cli("run", flawed).out
    assert "[red]\\x1b[2J[/red]" in shown
    assert "0 wrong" in shown
    assert "after the penalty" in cli("reward", flawed).out
    assert cli("reward", flawed, "--json").json()["meta"]["n_l0"] == 1


def test_rules_are_listed_explained_and_copied(cli, tmp_path):
    listed = cli("rules", "list", "--act", "deg", "--type", "deg").json()
    assert {rule["decision_type"] for rule in listed} == {"deg_method"}
    assert "doi.org" in cli("rules", "explain", listed[0]["id"]).json()["sources"][0]
    assert cli("rules", "explain", "X9").json()["error"]["code"] == "rule-not-found"
    assert "n_events" in {fact["name"] for fact in cli("rules", "facts", "--act", "pan").json()}
    assert [cli("rules", "copy", tmp_path / "mine").code for _ in range(2)] == [0, 1]


@pytest.mark.usefixtures("terminal")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["list"], "M1.1-DEG-001"),
        (["explain", "M1.1-DEG-001"], "n_replicates >= 3"),
        (["facts", "--act", "deg"], "batch_design"),
        (["methods", "--type", "norm"], "trimmed mean"),
    ],
)
def test_the_rules_commands_have_tables(cli, arguments, expected):
    assert expected in cli("rules", *arguments).out
