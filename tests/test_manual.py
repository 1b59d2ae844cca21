"""The examples in the README and the manual run, and print what they say."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", re.DOTALL)
COMMAND = re.compile(r"^\$ bio-audit (.+)$|\| `bio-audit ([^`]+)` \| \[", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)")

NEEDS = {
    "README.md": "sb3_contrib",
    "docs/prm.md": "matplotlib",
    "docs/scale.md": "minari",
    "docs/training.md": "sb3_contrib",
}


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "weights.json").write_text('{"deg_method": 3}')
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(read(p)) and "wrapper" not in p]
)
def test_the_python_examples_run(page, capsys):
    pytest.importorskip(NEEDS.get(page, "bioaudit_env"))
    names = {"__name__": "example"}
    for source, expected in EXAMPLE.findall(read(page)):
        exec(compile(source, page, "exec"), names)
        printed = capsys.readouterr().out
        assert not expected or printed == expected


@pytest.mark.parametrize("page", ["README.md", "docs/audit.md", "docs/rewards.md", "docs/rules.md"])
def test_the_commands_run(page, cli):
    pytest.importorskip(NEEDS.get(page, "bioaudit_env"))
    lines = [prompted or tabled for prompted, tabled in COMMAND.findall(read(page))]
    assert lines
    assert [line for line in lines if cli(*shlex.split(line)).code != 0] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_link_has_a_target(page):
    for name, anchor in LINK.findall(read(page)):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.+)$", read(target), re.MULTILINE)
            assert anchor in {
                re.sub(r"[^\w\- ]", "", h).replace(" ", "-").lower() for h in headings
            }
