"""Gene filters and normalizations, under the names that the rules give them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from pydeseq2.preprocessing import deseq2_norm
from scipy import stats

from scripts.outcome_study.simulation import GENOME, Floats, Integers, Mask, Study


@dataclass(frozen=True)
class Matrix:
    """What a test is given: samples by genes, with scaling factors beside the values."""

    values: Floats
    factors: Floats | None = None
    """None once the counts have been replaced by scaled values."""

    @property
    def scaled(self) -> Floats:
        return self.values if self.factors is None else self.values / self.factors[:, None]

    @property
    def logged(self) -> Floats:
        return np.log2(self.scaled + 0.5)


def per_million(values: Floats | Integers, study: Study) -> Floats:
    """On the scale of a whole genome, of which the study's genes are a part."""
    return np.asarray(values / values.sum(1, keepdims=True) * 1e6 * len(study.lengths) / GENOME)


def tmm_factors(counts: Integers) -> Floats:
    """Library sizes times the weighted trimmed mean of M-values (Robinson and Oshlack 2010)."""
    totals = counts.sum(1)
    quartiles = np.quantile(counts, 0.75, axis=1) / totals
    reference = counts[np.argmin(np.abs(quartiles - quartiles.mean()))]
    return np.asarray(totals * 2 ** np.array([_trimmed_mean_m(row, reference) for row in counts]))


def _trimmed_mean_m(sample: Integers, reference: Integers) -> float:
    pair = np.stack([sample, reference])
    totals = pair.sum(1, keepdims=True)
    seen = pair[:, pair.all(0)]
    logs = np.log2(seen / totals)
    m, a = logs[0] - logs[1], logs.mean(0)
    kept = _central(m, trim=0.3) & _central(a, trim=0.05)
    variances = (1 / seen - 1 / totals).sum(0)
    return float(np.average(m[kept], weights=1 / variances[kept]))


def _central(values: Floats, trim: float) -> Mask:
    ranks, cut = stats.rankdata(values), int(len(values) * trim)
    return np.asarray((ranks > cut) & (ranks <= len(values) - cut))


def _with_factors(counts: Integers, factors: Floats) -> Matrix:
    return Matrix(counts.astype(float), factors / stats.gmean(factors))


def _quantile_normalized(counts: Integers) -> Floats:
    shared = np.sort(counts, axis=1).mean(0)
    return np.asarray(
        np.interp(stats.rankdata(counts, axis=1), np.arange(1, len(shared) + 1), shared)
    )


def _log_cpm(study: Study) -> Floats:
    return Matrix(per_million(study.counts, study)).logged


def _upper_half(scores: Floats) -> Mask:
    return np.asarray(scores > np.median(scores))


def group_difference(values: Floats, treated: Mask) -> Floats:
    return np.asarray(values[treated].mean(0) - values[~treated].mean(0))


FILTERS: dict[str, Callable[[Study], Mask]] = {
    "CPM_filter_min_samples": lambda study: (
        (per_million(study.counts, study) >= 1).sum(0) >= study.facts["n_replicates"]
    ),
    "mean_expression_filter": lambda study: study.counts.mean(0) >= 10,
    "variance_filter": lambda study: _upper_half(_log_cpm(study).var(0)),
    "group_difference_filter": lambda study: _upper_half(
        np.abs(group_difference(_log_cpm(study), study.samples.treated))
    ),
    "no_filtering": lambda study: np.ones(len(study.lengths), dtype=bool),
}

NORMALIZATIONS = (
    "TMM",
    "DESeq2_median_of_ratios",
    "upper_quartile",
    "spike_in_scaling",
    "CPM",
    "TPM",
    "quantile",
    "no_normalization",
)


def normalized(study: Study, kept: Mask, method: str) -> Matrix:
    """Normalize the genes that the filter kept. CPM and TPM take their totals from all genes."""
    counts = study.counts[:, kept]
    match method:
        case "TMM":
            return _with_factors(counts, tmm_factors(counts))
        case "DESeq2_median_of_ratios":
            return _with_factors(counts, np.asarray(deseq2_norm(counts)[1]))
        case "upper_quartile":
            return _with_factors(counts, np.quantile(counts, 0.75, axis=1))
        case "spike_in_scaling" if study.spike_ins is not None:
            return _with_factors(counts, np.asarray(deseq2_norm(study.spike_ins)[1]))
        case "CPM":
            return Matrix(per_million(study.counts, study)[:, kept])
        case "TPM":
            return Matrix(per_million(study.counts / study.lengths, study)[:, kept])
        case "quantile":
            return Matrix(_quantile_normalized(counts))
        case "no_normalization":
            return _with_factors(counts, np.ones(len(counts)))
    raise ValueError(f"{method} cannot be run on this study")
