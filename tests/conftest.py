import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")

OUTSIDE_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def outside_data():
    """Other projects' public data, which is read in place and is not part of this one."""
    if not OUTSIDE_DATA.is_dir():
        pytest.skip("the outside data is not beside this checkout")
    return OUTSIDE_DATA


@pytest.fixture
def cli(capfd):
    """Run `bio-audit` in this process. The result has `code`, `out`, `err` and `json()`."""
    from bioaudit_env.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        return SimpleNamespace(code=stop.value.code, out=out, err=err, json=lambda: json.loads(out))

    return run
