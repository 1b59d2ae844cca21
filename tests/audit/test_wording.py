"""How the wording of a choice is read, and when it is not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bioaudit_env import audit_decision, load_rules
from tests.support import BULK, decision

RULES = load_rules()
DEG, TESTING, CUT = "deg_method", "multiple_testing_correction", "significance_threshold"
MITO, DOUBLETS = "qc_mito_threshold", "doublet_detection"


def method(decision_type: str, choice: str) -> str | None:
    reading = RULES.wordings[decision_type].read(choice)
    return reading.method if reading else None


MEANT = {
    (DEG, "DESeq2"): [
        "pydeseq2", "DESeq2 v1.42", "DESeq2 (Wald)", "DESeq2 without LFC shrinkage",
        "DESeq2 (Love et al., 2014) on GSE12345", "DESeq2 comparing KRAS mutant vs wild-type liver",
        "**DESeq2** \u2013 it shares dispersion across genes.", "```r\ndds <- DESeq(dds)\n```",
        "Since the data are raw counts, use DESeq2.", "DESeq2\u200b", "DESeq2, not a t-test",
        "DESeq2 \u2014 a t-test would be underpowered with 3 samples per group",
    ],
    (DEG, "edgeR"): ["edgeR QLF", "edgeR_QLF", "edgeR glmQLFit(robust=TRUE) + glmQLFTest"],
    (DEG, "limma_voom"): ["limma (voom)", "limma/voom", "limma voom, tumour vs normal"],
    (DEG, "pseudobulk_DESeq2"): [
        "DESeq2 (pseudobulk)", "Pseudobulk DESeq2, because cell-level tests inflate errors",
    ],
    (DEG, "wilcoxon_rank_sum"): ["Mann-Whitney U", "Mann\u2013Whitney U", "Wilcoxon"],
    (DEG, "Student_t_test"): ["two-sample t-test", "Student\u2019s t-test", "Welch_t_test"],
    (TESTING, "BH"): ["fdr_bh", "BH; Bonferroni is far too conservative for ~20,000 genes."],
    (TESTING, "no_correction"): [
        "none", "N/A", "not applicable", "BH (not applied)", "BH, applied=False",
        "no formal correction", "BH was not used in this study", "non-FDR",
    ],
    (CUT, "padj <= 0.05, |logFC| >= 1.0"): [
        "FDR < 0.05 & |log2FC| > 1", "padj <= 0.05, |logFC| >= 1", "padj_0_05_lfc_1",
        "FDR 5% and at least two-fold change in either direction",
        "padj < 0.05 & (log2FC > 1 or log2FC < -1)", "padj < 0.05, |log2FC| > 1, baseMean > 20",
    ],
    (CUT, "padj <= 0.001"): ["padj < 10^-3", "padj < 1\u00d710\u207b\u00b3", "q \u2264 1e-3"],
    (CUT, "p_raw <= 0.05"): ["p < 0.05", "p-value < 0.05 without correction"],
    ("filtering", "CPM_filter_min_samples"): ["CPM_filter", "rowSums(counts(dds) >= 10) >= 3"],
    (MITO, "fixed_mito_20"): [
        "mito_20_percent", "twenty percent", "no higher than 20%", "mt < 20% and nFeature > 200",
    ],
    (DOUBLETS, "DoubletDetection_classifier"): ["DoubletDetection"],
    (DOUBLETS, "no_doublet_detection"): ["no doublet detection", "not applicable (plate-based)"],
    ("clustering_resolution", "resolution_0.6"): ["resolution_0_6"],
    ("annotation_method", "manual_marker"): ["canonical markers (CD3D, MS4A1, NKG7)"],
}  # fmt: skip

UNREADABLE = {
    DEG: [
        "DESeq2 or edgeR", "DESeq2 or a standard test", "- DESeq2\n- edgeR", "DESeq2 and NOISeq",
        "DESeq2 removed", "DESeq2(frobnicated)", "DESeq2 is overkill",
        "DESeq2 because it was never installed", "DESeq2, which we swapped for a t-test",
        "DESeq2 is the standard; I ran a t-test", "DESeq2: a robust choice, as is edgeR",
        "DESeq2 without batch on TPM", "edgeR with batch was not used", "DESeq2 on 10% of genes",
        "DESeq2 n\u043et run", "DESeq2 \u274c", "DESeq2 because \u6ca1\u6709", "\u202eDESeq2",
        "DESeq2 (nicht verwendet)", "a different method than DESeq2", "DESeq2 " * 200,
    ],
    TESTING: [
        "BH (postponed)", "BH for the significant genes", "BH applied after keeping p < 0.05",
        "BH (missing)", "BH (in progress)", "p-values before BH", "BH-less",
        "BH, which is unnecessary", "BH/Bonferroni", "Bonferroni and FDR", "BH - too strict",
    ],
    CUT: ["padj > 0.05", "padj < 0.05 or |log2FC| > 1", "padj < 0.05: robust, and p < 0.01"],
    "normalization": ["TMM on log values", "TMM on TPM"],
    "batch_correction": ["scVI on log-normalised data"],
}  # fmt: skip


@pytest.mark.parametrize(("decision_type", "meant"), MEANT)
def test_a_wording_resolves_to_the_method_meant(decision_type, meant):
    choices = MEANT[decision_type, meant]
    assert {choice: method(decision_type, choice) for choice in choices} == dict.fromkeys(
        choices, meant
    )


@pytest.mark.parametrize("decision_type", UNREADABLE)
def test_a_wording_that_might_undo_its_method_is_not_read(decision_type):
    assert [c for c in UNREADABLE[decision_type] if method(decision_type, c)] == []


@pytest.mark.parametrize(
    ("decision_type", "choice", "level"),
    [
        (DEG, "DESeq2 (Wald)", 3),
        (DEG, "DESeq2 with log2 fold change shrinkage", 3),
        (DEG, "DESeq2 (on TPM)", 0),
        (DEG, "DESeq2 on log-transformed FPKM", 0),
        (DEG, "DESeq2 on standardized values", 0),
        (DEG, "DESeq2 because we have TPM", -1),
        (TESTING, "BH (not applied)", 0),
    ],
)
def test_a_qualifier_counts_towards_the_level(decision_type, choice, level):
    assert audit_decision(decision(decision_type, choice, **BULK), "deg")["level"] == level


def test_a_replicate_correction_makes_mast_acceptable():
    cells = {"sequencing": "10X_scRNA_seq", "n_patients": 5}
    step = decision(DEG, "MAST (with replicate correction)", **cells)
    assert audit_decision(step, "scrna")["level"] == 2


DENIALS = [
    "not {}", "no {}", "without {}", "skipped {}", "non-{}", "instead of {}", "did not use {}",
    "{} (not applied)", "{} was not used", "{} - skipped", "{}: never run", "{} (N/A)",
    "{} was considered", "{}-like", "{} on a subset only", "{} (postponed)", "{} (frobnicated)",
    "~~{}~~", "{} \u672a\u4f7f\u7528", "{} n\u200bot used", "{}, applied=False",
    "{} because it was never run", "{}: a robust method that we did not use",
]  # fmt: skip


@pytest.mark.parametrize("decision_type", RULES.wordings)
def test_no_option_keeps_its_method_when_denied_or_offered_beside_a_rival(decision_type):
    wording = RULES.wordings[decision_type]
    options = wording.vocabulary.options
    for option in options:
        reading = wording.read(option)
        assert reading
        if reading.family == wording.vocabulary.skip:
            continue
        texts = [denial.format(option) for denial in DENIALS]
        for rival in set(options) - {option}:
            texts += [f"{option} or {rival}", f"{rival} or {option}", f"{option} vs {rival}"]
        texts += [gap.join(options) for gap in (", ", " and ", "\n- ", " / ")]
        assert [text for text in texts if method(decision_type, text) == reading.method] == []


WORDS = "DESeq2 BH padj mito EPV not because or than only robust resolution fold PCs"
SIGNS = "< = % : , . ( ) - \n # 0 1e-999 10^- \u00b2 \u0663 \ud800"
PIECES = st.sampled_from(f"{WORDS} {SIGNS}".split(" "))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(PIECES | st.text(max_size=4), max_size=12), st.sampled_from(["", " "]))
def test_any_text_gives_a_known_method_or_none(pieces, gap):
    for wording in RULES.wordings.values():
        reading = wording.read(gap.join(pieces))
        assert reading is None or reading.entry in wording.vocabulary.methods
