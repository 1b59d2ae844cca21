"""The tests that compare the groups, run with PyDESeq2 and SciPy."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pydeseq2.dds import DeseqDataSet
from pydeseq2.ds import DeseqStats
from scipy import stats

from scripts.outcome_study.preprocessing import Matrix, group_difference
from scripts.outcome_study.simulation import Floats, Mask, Samples, Study

DESIGNS = {
    "DESeq2": "~group",
    "DESeq2_with_batch": "~batch + group",
    "DESeq2_paired": "~subject + group",
}


@dataclass(frozen=True)
class Comparison:
    """One entry for each gene tested. A p-value is NaN where the test gave none."""

    log2_changes: Floats
    p_values: Floats | None = None
    twofold_p_values: Floats | None = None
    """Against the null hypothesis that the change is at most twofold."""


def compare_samples(matrix: Matrix, samples: Samples, method: str) -> Comparison:
    if method in DESIGNS:
        return _deseq2(matrix, samples, DESIGNS[method])
    changes = group_difference(matrix.logged, samples.treated)
    if method == "descriptive_fold_change":
        return Comparison(changes)
    if method == "poisson_test":
        return Comparison(changes, _poisson_p_values(matrix, samples.treated))
    # Scaled values stand as logarithms. Counts stay counts, unless the method itself takes logs.
    on_counts = method == "Student_t_test" and matrix.factors is not None
    values = matrix.scaled if on_counts else matrix.logged
    return Comparison(changes, _two_sample_p_values(values, samples.treated, method))


def compare_cells(study: Study, kept: Mask, method: str) -> Comparison:
    """Test log-normalized cells as if each were a replicate."""
    assert study.cells is not None
    totals = study.cells.sum(1, keepdims=True)
    scaled = study.cells[:, kept] / totals * np.median(totals)
    treated = study.samples.treated[study.cell_samples]
    changes = np.log2((scaled[treated].mean(0) + 1e-3) / (scaled[~treated].mean(0) + 1e-3))
    return Comparison(changes, _two_sample_p_values(np.log1p(scaled), treated, method))


def _two_sample_p_values(values: Floats, treated: Mask, method: str) -> Floats:
    first, second = values[treated], values[~treated]
    match method:
        case "wilcoxon_rank_sum":
            return np.asarray(stats.mannwhitneyu(first, second).pvalue)
        case "Student_t_test" | "ttest_on_normalized":
            return np.asarray(stats.ttest_ind(first, second).pvalue)
    raise ValueError(f"{method} is not a two-sample test")


def _poisson_p_values(matrix: Matrix, treated: Mask) -> Floats:
    """The exact test of two Poisson rates: given the total, one group's count is binomial."""
    counts = matrix.values.round()
    share = (
        treated.mean() if matrix.factors is None else np.average(treated, weights=matrix.factors)
    )
    observed, null = counts[treated].sum(0), stats.binom(counts.sum(0), share)
    return np.asarray(np.minimum(1, 2 * np.minimum(null.cdf(observed), null.sf(observed - 1))))


class _GivenFactors(DeseqDataSet):  # type: ignore[misc]
    """PyDESeq2 with the size factors in `obs`, as after `sizeFactors(dds) <- ...` in R."""

    def fit_size_factors(self, *_: object, **__: object) -> None:
        self.layers["normed_counts"] = self.X / self.obs["size_factors"].to_numpy()[:, None]
        self.var["_normed_means"] = self.layers["normed_counts"].mean(0)


def _deseq2(matrix: Matrix, samples: Samples, design: str) -> Comparison:
    """Scaled values are rounded and passed as counts, and PyDESeq2 then finds its own factors."""
    columns = {"group": samples.treated, "batch": samples.batch, "subject": samples.subject}
    metadata = pd.DataFrame(columns).astype(str).rename(index=str)
    counts = pd.DataFrame(matrix.values.round().astype(int)).rename(index=str, columns=str)
    if matrix.factors is not None:
        metadata["size_factors"] = matrix.factors
    model = (DeseqDataSet if matrix.factors is None else _GivenFactors)(
        counts=counts, metadata=metadata, design=design, n_cpus=1, quiet=True
    )
    model.deseq2()
    any_change, twofold = _wald(model), _wald(model, lfc_null=1, alt_hypothesis="greaterAbs")
    return Comparison(
        any_change["log2FoldChange"].to_numpy(),
        any_change["pvalue"].to_numpy(),
        twofold["pvalue"].to_numpy(),
    )


def _wald(model: DeseqDataSet, **null: object) -> pd.DataFrame:
    contrast = ["group", "True", "False"]
    test = DeseqStats(model, contrast, independent_filter=False, n_cpus=1, quiet=True, **null)
    test.summary()
    return test.results_df
