"""Pairs of choices whose outcomes test a rule. Each side is a pandas query over the pipelines."""

from typing import NamedTuple


class Contrast(NamedTuple):
    title: str
    choice: str
    against: str
    among: str = "f1 >= 0"


_CONTROLLED = (
    "multiple_testing_correction != 'no_correction' and significance_threshold in "
    "['padj <= 0.05', 'padj <= 0.05, |logFC| >= 1.0', 'TREAT']"
)
_ROBUST = "normalization in ['TMM', 'DESeq2_median_of_ratios']"
_BY_TOTAL = "normalization in ['CPM', 'TPM']"
_DESEQ2 = "deg_method.str.contains('DESeq2')"
_FDR = (
    "multiple_testing_correction == 'BH' and significance_threshold.str.startswith('padj <= 0.05')"
)
_FOLD_CHANGE = "significance_threshold == '|logFC| >= 1.0'"

CONTRASTS = (
    Contrast(
        "Composition shift: CPM or TPM, against TMM or median of ratios",
        _BY_TOTAL,
        _ROBUST,
        "composition_shift == True",
    ),
    Contrast(
        "Global shift: TMM or median of ratios, against spike-ins",
        _ROBUST,
        "normalization == 'spike_in_scaling'",
        "global_shift == True",
    ),
    Contrast(
        "Unbalanced batches: DESeq2 without a batch term, against with",
        "not deg_method.str.contains('batch')",
        "deg_method.str.contains('batch')",
        f"batch_design == 'unbalanced' and {_DESEQ2}",
    ),
    Contrast(
        "Pairs: DESeq2 without a subject term, against with",
        "not deg_method.str.contains('paired')",
        "deg_method.str.contains('paired')",
        f"design == 'paired' and {_DESEQ2} and {_CONTROLLED}",
    ),
    Contrast("Poisson test, against DESeq2", "deg_method == 'poisson_test'", _DESEQ2, _CONTROLLED),
    Contrast(
        "Cells as replicates, against pseudobulk DESeq2",
        "deg_method in ['wilcoxon_rank_sum', 'ttest_on_normalized']",
        _DESEQ2,
        f"act == 'scrna' and {_CONTROLLED}",
    ),
    Contrast(
        "Seven donors or fewer: pseudobulk Wilcoxon, against pseudobulk DESeq2",
        "deg_method == 'pseudobulk Wilcoxon'",
        _DESEQ2,
        f"n_patients <= 7 and {_CONTROLLED}",
    ),
    Contrast(
        "t-test on scaled counts, against DESeq2 on the same",
        "deg_method == 'Student_t_test'",
        _DESEQ2,
        f"({_ROBUST} or normalization == 'upper_quartile') and {_CONTROLLED}",
    ),
    Contrast(
        "DESeq2 on CPM or TPM, against DESeq2 on counts",
        _BY_TOTAL,
        _ROBUST,
        f"{_DESEQ2} and global_shift == False",
    ),
    Contrast(
        "Filter on the group difference, against a filter on abundance",
        "filtering == 'group_difference_filter'",
        "filtering in ['CPM_filter_min_samples', 'mean_expression_filter']",
    ),
    Contrast("Raw p ≤ 0.05, against BH at 0.05", "significance_threshold == 'p_raw <= 0.05'", _FDR),
    Contrast("Fold change alone, against BH at 0.05", _FOLD_CHANGE, _FDR),
    Contrast(
        "Claims of twofold change: TREAT, against padj with a fold-change cut",
        "significance_threshold == 'TREAT'",
        "significance_threshold == 'padj <= 0.05, |logFC| >= 1.0'",
        f"effect_claim == 'large_change' and {_DESEQ2}",
    ),
)
