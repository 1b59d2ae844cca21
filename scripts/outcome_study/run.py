"""Simulate studies, run pipelines on them, and write the log. Needs the `outcomes` extra.

python -m scripts.outcome_study.run runs/outcomes.jsonl.gz
"""

import json
import warnings
from pathlib import Path
from typing import Annotated

import typer

from bioaudit_env.cli.output import progress
from bioaudit_env.errors import require_extra
from bioaudit_env.files import replacing


def main(
    out: Annotated[Path, typer.Argument(help="The log to write: .jsonl or .jsonl.gz.")],
    studies: Annotated[int, typer.Option(min=1)] = 240,
    genes: Annotated[int, typer.Option(min=200)] = 1000,
    seed: Annotated[int, typer.Option(min=0)] = 2,
) -> None:
    require_extra("outcomes", "pydeseq2", "statsmodels")
    from scripts.outcome_study.pipelines import run_study

    lines = []
    with replacing(out) as stream, progress("Studies", studies) as advance:
        # Flawed pipelines are run on purpose, and the libraries warn about each of them.
        with warnings.catch_warnings(action="ignore"):
            for index in range(studies):
                lines += [json.dumps(entry) + "\n" for entry in run_study(seed, index, genes)]
                advance(1)
        data = "".join(lines).encode()
        stream.write(data)
    print(f"{len(lines)} pipelines on {studies} studies are in {out}")


if __name__ == "__main__":
    typer.run(main)
