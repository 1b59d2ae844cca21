"""Inputs for the benchmarks. No two trajectories are the same, so no cache of them could help."""

import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import gymnasium as gym

from bioaudit_env.logs import DATA, read_log

ROOT = Path(__file__).resolve().parents[2]

PYTHON_STEPS = """import scanpy as sc
adata = sc.read_h5ad("cells.h5ad")
adata = adata[adata.obs.pct_counts_mt < 15]
sc.pp.normalize_total(adata)
sc.pp.log1p(adata)
sc.pp.highly_variable_genes(adata, n_top_genes=2000)
sc.tl.pca(adata, n_comps=30)
sc.pp.neighbors(adata)
sc.tl.leiden(adata)
sc.pl.umap(adata, color="leiden")
"""
R_STEPS = """library(edgeR)
y <- DGEList(read.csv("counts.csv"))
design <- model.matrix(~ group)
y <- y[filterByExpr(y, design), ]
y <- calcNormFactors(y)
y <- estimateDisp(y, design)
fit <- glmQLFit(y, design)
table <- topTags(glmQLFTest(fit), n = Inf)$table
hits <- table[table$FDR < 0.05, ]
print(nrow(hits))
"""


class Inputs:
    def __init__(self, folder: Path, tasks: Path | None, size: float) -> None:
        self.folder = folder
        self.name = "Bio-Audit's tasks" if tasks else "our calibration tasks"
        self._tasks = [entry.load() for entry in read_log(tasks or DATA / "calibration.jsonl")]
        self._size = size
        self._rng = random.Random(0)

    def scaled(self, count: int) -> int:
        return max(10, int(count * self._size))

    def tasks(self) -> Iterator[str]:
        """Labelled tasks, each with new numbers in its contexts."""
        while True:
            task = self._rng.choice(self._tasks)
            decisions = [
                step | {"context": self._varied(step["context"])} for step in task["decisions"]
            ]
            name = f"t{self._rng.getrandbits(48)}"
            yield json.dumps(
                task | {"trajectory_id": name, "decisions": decisions}, ensure_ascii=False
            )

    def episodes(self) -> Iterator[str]:
        """A random policy's episodes, each with its task and an outcome."""
        env = gym.make("BioAudit-v0")
        env.reset(seed=self._rng.getrandbits(32))
        while True:
            env.reset()
            while env.point:
                env.step(self._rng.randrange(len(env.options)))
            yield json.dumps(env.trajectory() | {"outcome": self._rng.random()})

    def long_trajectory(self, count: int) -> list[dict[str, Any]]:
        """Every other step is at level 0, and the next depends on it."""
        pair = (("deg_method", "Student_t_test"), ("multiple_testing_correction", "BH"))
        return [
            {
                "step_id": f"s{index}",
                "decision_type": pair[index % 2][0],
                "choice": pair[index % 2][1],
                "context": {"sequencing": "bulk_RNA_seq", "n_replicates": self._rng.randint(3, 99)},
            }
            for index in range(count)
        ]

    def log(self, kind: str, count: int) -> Path:
        """A file of `tasks` or `episodes`."""
        path = self.folder / f"{kind}-{count}.jsonl"
        if not path.exists():
            with path.open("w", encoding="utf-8") as stream:
                stream.writelines(f"{line}\n" for line in islice(getattr(self, kind)(), count))
                # Otherwise the disk is still being written to while a command is timed.
                stream.flush()
                os.fsync(stream.fileno())
        # Read it once, so that the first command to be timed does not alone pay for the disk.
        with path.open("rb") as cached:
            while cached.read(2**24):
                pass
        return path

    def attempts(self, count: int) -> Path:
        """A log of about `count` repair attempts."""
        maker = [sys.executable, ROOT / "examples/repair/make_log.py", f"--steps={count // 48 + 6}"]
        return self.file(f"attempts-{count}.jsonl", subprocess.check_output(maker, text=True))

    def file(self, name: str, content: Any) -> Path:
        text = content if isinstance(content, str) else json.dumps(content)
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def _varied(self, context: dict[str, Any]) -> dict[str, Any]:
        return {
            key: max(1, round(value * self._rng.uniform(0.5, 2))) if type(value) is int else value
            for key, value in context.items()
        }
