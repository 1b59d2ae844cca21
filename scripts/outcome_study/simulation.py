"""Bulk and single-cell studies whose changed genes are known.

Counts are Poisson around log-normal expression, so no test that is run on them has the true model.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Facts = dict[str, Any]

GENOME = 20_000
"""A study's genes stand for a random part of this many, and get that part of the reads."""
BULK_READS = 20_000_000
CELL_UMIS = 5_000
N_SPIKE_INS = 40
CHANGED_SHARES = (0.05, 0.1, 0.2)

_LAYOUTS = (
    "plain",
    "plain",
    "paired",
    "paired",
    "crossed",
    "unbalanced",
    "unbalanced",
    "confounded",
)


@dataclass(frozen=True)
class Samples:
    """Who was measured. Each array has one entry for each sample."""

    treated: Mask
    subject: Integers
    batch: Integers


@dataclass(frozen=True)
class Study:
    act: str
    facts: Facts
    samples: Samples
    counts: Integers
    """Samples by genes. In a single-cell study, the sum of each sample's cells."""
    log2_changes: Floats
    lengths: Floats
    spike_ins: Integers | None = None
    cells: Integers | None = None
    cell_samples: Integers | None = None

    @property
    def true_genes(self) -> Mask:
        """The genes for which the study's claim holds."""
        if self.facts["effect_claim"] == "large_change":
            return np.abs(self.log2_changes) >= 1
        return np.asarray(self.log2_changes != 0)


def bulk_study(rng: np.random.Generator, n_genes: int) -> Study:
    layout = str(rng.choice(_LAYOUTS))
    n = int(
        rng.choice([4, 6, 10, 20] if layout in ("crossed", "unbalanced") else [2, 3, 4, 6, 10, 20])
    )
    shift = rng.choice(["none", "composition", "global"], p=[0.5, 0.375, 0.125])
    facts = _shared_facts(rng, layout, n_genes) | {
        "sequencing": "bulk_RNA_seq",
        "data_category": "raw_counts",
        "n_replicates": n,
        "population_cohort": bool(layout == "paired" or rng.random() < 0.5),
        "uneven_depth": bool(rng.random() < 0.5),
        "composition_shift": bool(shift == "composition"),
        "global_shift": bool(shift == "global"),
        "spike_ins": bool(shift == "global" or rng.random() < 0.15),
    }
    samples = _samples(layout, n)
    baseline = rng.lognormal(0, 2, n_genes)
    changes = _log2_changes(rng, baseline, facts)
    spread = 0.4 if facts["population_cohort"] else 0.15
    expression = _expression(rng, baseline, changes, samples, spread)
    widest = 2.5 if facts["uneven_depth"] else 1.2
    depths = (
        rng.permutation(np.geomspace(1 / widest, widest, 2 * n)) * BULK_READS * n_genes / GENOME
    )
    reads_per_molecule = (depths / expression.sum(1))[:, None]
    spike_ins = None
    if facts["spike_ins"]:
        pipetted = rng.lognormal(1, 1, N_SPIKE_INS) * rng.lognormal(0, 0.1, (2 * n, 1))
        spike_ins = rng.poisson(pipetted * reads_per_molecule)
    counts = rng.poisson(expression * reads_per_molecule)
    return Study("deg", facts, samples, counts, changes, _lengths(rng, n_genes), spike_ins)


def single_cell_study(rng: np.random.Generator, n_genes: int) -> Study:
    """One cell type, compared between two conditions."""
    layout = str(rng.choice(_LAYOUTS))
    n = int(rng.choice([4, 6, 10] if layout in ("crossed", "unbalanced") else [3, 4, 6, 10]))
    samples = _samples(layout, n)
    facts = _shared_facts(rng, layout, n_genes) | {
        "sequencing": "10X_scRNA_seq",
        "data_category": "umi_counts",
        "n_patients": int(samples.subject.max()) + 1,
        "purpose": "conditions",
    }
    baseline = rng.lognormal(0, 1.5, n_genes)
    changes = _log2_changes(rng, baseline, facts)
    expression = _expression(rng, baseline, changes, samples, spread=0.3)
    cell_samples = np.repeat(np.arange(2 * n), rng.integers(50, 250, 2 * n))
    shares = (expression / expression.sum(1, keepdims=True))[cell_samples]
    umis = rng.lognormal(0, 0.4, (len(shares), 1)) * CELL_UMIS * n_genes / GENOME
    cells = rng.poisson(shares * umis * rng.lognormal(0, 0.5, shares.shape))
    sums = np.stack([cells[cell_samples == sample].sum(0) for sample in range(2 * n)])
    lengths = _lengths(rng, n_genes)
    return Study("scrna", facts, samples, sums, changes, lengths, None, cells, cell_samples)


def _shared_facts(rng: np.random.Generator, layout: str, n_genes: int) -> Facts:
    has_batch = layout not in ("plain", "paired")
    return {
        "design": "paired" if layout == "paired" else "simple_two_group",
        "has_batch": has_batch,
        "batch_design": layout if has_batch else "none",
        "aim": "screen",
        "n_tests": n_genes,
        "effect_claim": str(rng.choice(["any_change", "large_change"])),
    }


def _samples(layout: str, n: int) -> Samples:
    """`n` controls, then `n` treated samples. Pairs are in the same order in both halves."""
    treated = np.repeat([False, True], n)
    position = np.tile(np.arange(n), 2)
    batches = {
        "crossed": position % 2 == 1,
        "unbalanced": treated ^ (position < max(1, n // 5)),
        "confounded": treated,
    }
    batch = batches.get(layout, np.zeros(2 * n)).astype(np.int64)
    return Samples(treated, position if layout == "paired" else np.arange(2 * n), batch)


def _log2_changes(rng: np.random.Generator, baseline: Floats, facts: Facts) -> Floats:
    n_genes = len(baseline)
    sizes = 0.25 + rng.gamma(2, 0.5, n_genes)
    if facts.get("global_shift"):
        return np.asarray(sizes * (rng.random(n_genes) < 0.7))
    changed = rng.random(n_genes) < rng.choice(CHANGED_SHARES)
    changes = sizes * rng.choice([-1, 1], n_genes) * changed
    if facts.get("composition_shift"):
        changes[np.argsort(baseline)[-5:]] = 2.5
    return np.asarray(changes)


def _expression(
    rng: np.random.Generator, baseline: Floats, changes: Floats, samples: Samples, spread: float
) -> Floats:
    """Molecules in each sample. `spread` is a typical gene's standard deviation, in log units."""
    shape = (len(samples.treated), len(baseline))
    subjects = rng.normal(size=shape)[samples.subject]
    # Two thirds of the variance lies between subjects, and so drops out of a paired comparison.
    noise = np.sqrt(2 / 3) * subjects + np.sqrt(1 / 3) * rng.normal(size=shape)
    gene_spreads = spread * rng.lognormal(0, 0.35, shape[1])
    batch_effects = rng.normal(0, 0.7, shape[1]) * (rng.random(shape[1]) < 0.5)
    logs = (
        noise * gene_spreads
        + np.outer(samples.batch, batch_effects)
        + np.outer(samples.treated, changes * np.log(2))
    )
    return np.asarray(baseline * np.exp(logs))


def _lengths(rng: np.random.Generator, n_genes: int) -> Floats:
    return rng.lognormal(np.log(2000), 0.7, n_genes)
