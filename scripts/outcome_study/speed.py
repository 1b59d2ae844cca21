"""Time a sweep of 100 weight sets against one replay of the same long log.

python -m scripts.outcome_study.speed
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
import typer

from bioaudit_env.calibration.prm import OUTCOMES_LOG
from bioaudit_env.logs import read_log


def write_long_log(path: Path, size: int) -> None:
    """Repeat the packaged log, with new groups and new outcomes each time round."""
    entries, rng = [entry.load() for entry in read_log(OUTCOMES_LOG)], np.random.default_rng(0)
    with path.open("w") as stream:
        for number in range(size):
            lap, index = divmod(number, len(entries))
            fresh = {"group": f"{entries[index]['group']}-{lap}", "outcome": rng.random()}
            print(json.dumps(entries[index] | fresh), file=stream)


def seconds(*arguments: str) -> float:
    command = [sys.executable, "-c", "from bioaudit_env.cli import main; main()", *arguments]
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def main(
    size: Annotated[int, typer.Option(min=1)] = 100_000,
    repeats: Annotated[int, typer.Option(min=1)] = 3,
) -> None:
    with TemporaryDirectory() as folder:
        log = Path(folder, "log.jsonl")
        write_long_log(log, size)
        runs = [
            (seconds("replay", str(log)), seconds("prm", "sweep", str(log))) for _ in range(repeats)
        ]
    replay, sweep = np.min(runs, axis=0)
    print(f"replay {replay:.1f} s, sweep {sweep:.1f} s, ratio {sweep / replay:.2f}")


if __name__ == "__main__":
    typer.run(main)
