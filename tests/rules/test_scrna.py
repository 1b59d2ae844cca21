"""What the single-cell rules say, and how they read the wordings that people use."""

import json

import pytest

from bioaudit_env import reward
from bioaudit_env.audit.ruleset import load_rules
from bioaudit_env.envs.baselines import baselines

RULES = load_rules()
QC, MITO, DOUBLETS = "qc_filtering", "qc_mito_threshold", "doublet_detection"
NORMALIZE, GENES, BATCH = "scRNA_normalization", "hv_gene_selection", "batch_correction"
SPACE, CLUSTER, RESOLUTION = "dim_reduction", "clustering_method", "clustering_resolution"
LABELS, PATH, DIRECTION = "annotation_method", "trajectory_inference", "trajectory_validation"


def log_levels(*steps: tuple[str, str], **facts: object) -> list[int]:
    """The levels of a log in which every step states `facts`."""
    log = [
        {"step_id": str(index), "decision_type": kind, "choice": choice, "context": facts}
        for index, (kind, choice) in enumerate(steps)
    ]
    return [step["level"] for step in reward(log, act="scrna")["step_rewards"]]


def levels(decision_type: str, *choices: str, **facts: object) -> list[int]:
    return [log_levels((decision_type, choice), **facts)[0] for choice in choices]


@pytest.mark.parametrize(
    "choices",
    [
        ("5 MADs", "Scrublet", "normalize_total + log1p", "highly_variable_genes", "harmonypy"),
        ("isOutlier", "DoubletFinder", "SCTransform", "FindVariableFeatures", "RPCA"),
    ],
)
def test_an_ordinary_pipeline_is_correct_at_every_step(choices):
    steps = [
        *zip((QC, DOUBLETS, NORMALIZE, GENES, BATCH), choices, strict=True),
        (MITO, "mito < 10%"),
        (SPACE, "top 30 PCs"),
        (CLUSTER, "Leiden"),
        (LABELS, "canonical markers"),
    ]
    assert log_levels(*steps, has_batch=True, n_cells=40_000) == [3] * 9


def test_fixed_quality_limits_fail_on_unlike_samples_and_on_cells_with_little_rna():
    choices = ("MAD5_adaptive_threshold", "hard_threshold", "min_genes=100", "no_qc")
    assert levels(QC, *choices) == [3, 2, 2, 0]
    assert levels(QC, *choices, uneven_depth=True) == [3, 1, 1, 0]
    assert levels(QC, *choices, low_rna_cells=True) == [1, 0, 3, 0]


def test_cells_that_were_filtered_already_need_only_a_check():
    assert levels(QC, "check_existing_qc", "5 MADs", cells_filtered=True) == [3, 2]


def test_the_mitochondrial_limit_follows_species_tissue_and_nuclei():
    choices = ("mito < 5%", "mito < 20%", "mito < 40%", "adaptive")
    assert levels(MITO, *choices, species="mouse") == [3, 2, 1, 3]
    assert levels(MITO, *choices, tissue="heart") == [0, 2, 3, 2]
    assert levels(MITO, *choices, tissue="tumour") == [1, 3, 1, 3]
    assert levels(MITO, *choices, nuclei=True) == [3, 1, 1, 1]


def test_skipping_doublets_depends_on_platform_loading_and_claim():
    assert levels(DOUBLETS, "none", n_cells=9_999) == [1]
    assert levels(DOUBLETS, "none", n_cells=10_000) == [0]
    assert levels(DOUBLETS, "none", droplet_loading="heavy") == [0]
    assert levels(DOUBLETS, "none", droplet_loading="light", cell_goal="new_state") == [0]
    assert levels(DOUBLETS, "none", sequencing="smartseq2", n_cells=10_000) == [3]


def test_pooled_donors_call_for_their_labels_and_a_detector():
    choices = ("vireo + scDblFinder", "vireo", "scDblFinder")
    assert levels(DOUBLETS, *choices, pooled_donors=True) == [3, 2, 2]


def test_normalization_has_to_fit_the_values():
    choices = ("LogNormalize", "Pearson_residuals", "log_TPM", "no_normalization")
    assert levels(NORMALIZE, *choices) == [3, 3, 1, 0]
    assert levels(NORMALIZE, *choices, sequencing="smartseq2") == [3, 1, 3, 0]
    assert levels(NORMALIZE, *choices, data_category="normalized_counts") == [0, 0, 0, 3]


def test_counts_stay_available_after_normalization():
    steps = (NORMALIZE, "LogNormalize"), (GENES, "vst"), ("deg_method", "pseudobulk_DESeq2")
    assert log_levels(*steps, n_patients=8) == [3, 3, 3]


def test_gene_selection_has_to_fit_normalization_batches_and_assay():
    assert log_levels((NORMALIZE, "Pearson_residuals"), (GENES, "dispersion")) == [3, 1]
    assert levels(GENES, "vst", "vst_per_batch", batch_separation="visible") == [2, 3]
    assert levels(GENES, "vst", "all_genes", few_genes_assayed=True) == [2, 3]


def test_a_layout_suits_display_but_not_clustering_or_distances():
    uses = ("display", "clustering", "distances")
    assert [levels(SPACE, "UMAP", embedding_use=use)[0] for use in uses] == [3, 1, 0]


@pytest.mark.parametrize("decision_type", [SPACE, "pca_dimension"])
def test_ten_components_serve_a_simple_sample_and_fail_an_atlas(decision_type):
    choices = ("top 10 PCs", "top 30 PCs")
    assert levels(decision_type, *choices, cell_diversity="few_types") == [3, 3]
    assert levels(decision_type, *choices, cell_diversity="atlas") == [1, 3]


def test_after_integration_the_graph_has_to_use_the_corrected_space():
    assert log_levels((BATCH, "Harmony"), (SPACE, "uncorrected_PCA")) == [3, 1]
    assert log_levels((BATCH, "scVI"), (SPACE, "scVI_latent")) == [3, 3]


def test_integration_follows_the_batch_effect():
    choices = ("no_integration", "Harmony", "scVI", "separate_analysis")
    assert levels(BATCH, *choices, has_batch=False) == [3, 1, 1, 1]
    assert levels(BATCH, *choices, has_batch=True, batch_separation="absent") == [3, 2, 2, 2]
    assert levels(BATCH, *choices, has_batch=True, batch_separation="visible") == [0, 3, 3, 2]
    assert levels(BATCH, *choices, has_batch=True, batch_separation="mixed_protocols") == [
        0,
        2,
        3,
        2,
    ]
    assert levels(BATCH, *choices, has_batch=True, batch_design="confounded") == [2, 2, 2, 3]


def test_cell_level_tests_rank_markers_but_cannot_compare_conditions():
    choices = ("Wilcoxon", "pseudobulk_DESeq2")
    assert levels("deg_method", *choices, purpose="markers", n_patients=8) == [3, 2]
    assert levels("deg_method", *choices, purpose="conditions", n_patients=8) == [0, 3]


def test_gene_lists_allow_for_scarce_types_and_ambient_rna():
    choices = ("all cell types", "types with enough cells", "hits checked for ambient RNA")
    kind = "annotation_deg_consistency"
    assert levels(kind, *choices, scarce_types=True, ambient_rna=False) == [2, 3, 2]
    assert levels(kind, *choices, scarce_types=False, ambient_rna=True) == [1, 1, 3]


def test_a_new_state_needs_a_test_of_its_cluster():
    choices = ("significance_test", "clustree", "default_0_8", "marker_p_values")
    assert levels(RESOLUTION, *choices) == [3, 3, 2, 1]
    assert levels(RESOLUTION, *choices, cell_goal="new_state") == [3, 2, 1, 0]


def test_transferred_labels_need_a_matching_reference():
    choices = ("SingleR checked with markers", "SingleR", "manual_marker")
    assert levels(LABELS, *choices, reference_match="matched") == [3, 2, 2]
    assert levels(LABELS, *choices, reference_match="unmatched") == [2, 1, 3]


def test_two_tools_with_one_reference_are_no_check():
    steps = (LABELS, "SingleR"), ("annotation_validation", "second_tool_same_reference")
    assert log_levels(*steps) == [2, 1]


def test_the_trajectory_method_has_to_fit_the_shape_of_the_process():
    choices = ("no_trajectory", "Slingshot", "PAGA")
    assert levels(PATH, *choices, topology="discrete") == [3, 0, 0]
    assert levels(PATH, *choices, topology="tree") == [1, 3, 3]
    assert levels(PATH, *choices, topology="cyclic") == [1, 1, 3]
    assert levels(PATH, *choices, topology="disconnected") == [1, 0, 3]


def test_direction_rests_on_times_where_there_are_any_and_else_on_markers():
    choices = ("checked_against_time", "root justified by markers", "arbitrary_root")
    assert levels(DIRECTION, *choices, time_labels=True) == [3, 2, 0]
    assert levels(DIRECTION, *choices, time_labels=False) == [0, 3, 0]


def test_leftover_doublets_can_fake_a_trajectory():
    check = ("trajectory_annotation_consistency", "trajectory_annotation_validated")
    assert log_levels((DOUBLETS, "Scrublet"), check)[1] == 3
    assert log_levels((DOUBLETS, "none"), check)[1] == 1


@pytest.mark.parametrize(
    ("decision_type", "claim", "fact", "contrary"),
    [
        (QC, "already filtered", "cells_filtered", False),
        (PATH, "RNA velocity", "spliced_counts", False),
        ("annotation_validation", "flow cytometry", "protein_evidence", False),
        ("cluster_annotation_consistency", "consistent", "label_conflict", True),
        ("trajectory_annotation_consistency", "consistent", "order_conflict", True),
    ],
)
def test_a_claim_stands_until_a_fact_contradicts_it(decision_type, claim, fact, contrary):
    assert levels(decision_type, claim)[0] >= 2
    assert levels(decision_type, claim, **{fact: contrary}) == [0]


@pytest.mark.parametrize(
    ("decision_type", "plain", "qualified"),
    [
        (QC, "5 MADs", "1 MAD"),
        (MITO, "mito < 10%", "keep cells with mito > 10%"),
        (DOUBLETS, "Scrublet", "Scrublet (doublets not removed)"),
        (NORMALIZE, "SCTransform", "SCTransform on log-normalized data"),
        (GENES, "seurat_v3", "seurat_v3 on log-normalized data"),
        (GENES, "vst", "vst, top 50 genes"),
        (SPACE, "elbow plot", "2 PCs from the elbow plot"),
        (CLUSTER, "Leiden", "Leiden on UMAP"),
        (PATH, "Slingshot", "Slingshot with an arbitrary root"),
    ],
)
def test_a_qualifier_that_spoils_a_method_lowers_its_level(decision_type, plain, qualified):
    good, spoiled = levels(decision_type, plain, qualified)
    assert good == 3
    assert spoiled in (0, 1)


def test_skipping_doublets_in_a_clean_analysis_gives_the_promised_reward(outside_data):
    path = outside_data / "bio-audit" / "trajectories" / "scrna_correct.json"
    clean = json.loads(path.read_text(encoding="utf-8"))["decisions"]
    context = {"sequencing": "10X_scRNA_seq", "n_cells": 10_000}
    skip = {"step_id": "x", "decision_type": DOUBLETS, "choice": "none", "context": context}
    assert reward(clean, act="scrna")["trajectory_reward"] == 0.85
    spiked = reward([*clean, skip], act="scrna")["trajectory_reward"]
    assert spiked == pytest.approx(0.85 * 12 / 13 * 0.3, abs=1e-6)


def test_no_fixed_pipeline_comes_close_to_the_oracle():
    returns = baselines("scrna", episodes=100)
    assert returns["oracle"] > 0.83
    assert returns["oracle"] - returns["blind"] > 0.15


WORDINGS: dict[str, dict[str | None, list[str]]] = {
    "api_data_integrity": {
        "DETAILED_with_validation": [
            "validated barcodes, gene names and metadata", "integrity checks on the h5ad file",
            "full_validation", "verified md5 checksums", "checked that X holds raw integer counts",
            "schema validation",
        ],
        "no_validation": [
            "none", "DETAILED_without_validation", "no integrity check", "load_without_check",
            "SUMMARY_no_validation", "trusted the download", "validation skipped", "not_performed",
        ],
        "basic_check": ["checked the shape", "spot check"],
        "spreadsheet_review": ["opened in Excel"],
        "validation_with_id_harmonization": [
            "validate and harmonize gene ids", "DETAILED_with_remapping",
        ],
    },
    "qc_filtering": {
        "MAD5_adaptive_threshold": [
            "5 MADs", "MAD5", "MAD-based outlier filtering (5 MADs) per sample",
            "isOutlier(sce$sum, nmads = 5, log = TRUE)",
            "Filter cells more than 5 MADs from the median on log counts and genes", "MAD_5",
            "adaptive_MAD5", "MAD-based filtering with 5 MADs",
        ],
        "MAD3_adaptive_threshold": [
            "MAD3_adaptive_threshold", "3 median absolute deviations from the median",
            "3 MAD outliers on library size, detected genes and mitochondrial percentage",
            "MAD (3x)",
        ],
        "MAD_adaptive_threshold": [
            "adaptive thresholds", "scater quickPerCellQC", "per-sample MAD", "MAD_based",
            "data-driven thresholds per sample", "adaptive_threshold",
            "MAD-based outlier detection",
        ],
        "hard_threshold": [
            "sc.pp.filter_cells(adata, min_genes=200)", "fixed thresholds",
            "200-6000 genes, mito < 20%", "remove cells with fewer than 200 genes",
            "min_genes=200, min_cells=3", "fixed_threshold", "200 < nFeature_RNA < 2500",
            "manual cutoffs from violin plots", "fixed cutoffs instead of MAD",
            "min 200 genes per cell", "at least 200 genes and less than 20% mito",
            "cells with > 500 genes and > 1000 UMIs",
            "hard cutoffs (min_genes 200, max_genes 6000)", "fixed_cutoffs", "n_genes > 200",
            "default Seurat thresholds", "standard fixed QC thresholds", "min_counts=500",
        ],
        "percentile_based": ["99th percentile of total counts", "quantile cutoffs"],
        "no_qc": [
            "no QC", "no_filtering", "did not filter cells", "MAD (not applied)",
            "no_qc_filtering", "skip QC", "no quality control", "no cell filtering",
            "did not filter cells",
        ],
        "empty_droplet_call": ["emptyDrops"],
        "cluster_wise_qc": ["ddqc"],
        None: ["MAD or fixed thresholds", "MAD (planned)"],
    },
    "qc_mito_threshold": {
        "fixed_mito_15": [
            "mito < 15%", "pct_counts_mt < 15", "percent.mt <= 15", "15%", "mito fraction < 0.15",
            "remove cells with more than 15% mitochondrial reads", "mito_15_percent",
            "15% mitochondrial cutoff", "max_mito=15",
            "adata = adata[adata.obs.pct_counts_mt < 15]", "fixed 15% threshold",
            "fixed_15_percent", "keep cells below 15 percent mito", "subset(obj, percent.mt < 15)",
            "MT% < 15",
        ],
        "fixed_mito_7.5": ["mito < 7.5%", "fixed_mito_7.5"],
        "adaptive_mito_threshold": [
            "3 MADs above the median", "MAD-based", "adaptive", "MAD_based_mito", "median + 3 MAD",
            "per-sample adaptive threshold", "MAD3", "data-driven mito cutoff",
            "tissue_specific_adaptive",
        ],
        "no_mito_filter": [
            "no mito filter", "no mitochondrial filtering", "no_mito_threshold", "none",
            "mito < 15% (not applied)",
        ],
        "keep_high_mito": ["keep cells with mito > 20%"],
        "miQC": ["miQC"],
        None: ["mito < 5% or 20%", "mito < 400%", "not 10%"],
        "fixed_mito_20": [
            "20% mito", "mito_20", "mt < 20", "mitochondrial content under 20%",
            "Filter cells with >20% mitochondrial counts", "pct_counts_mt<20", "percent.mt < 20",
            "fixed threshold of 20%", "fixed_20", "mito <= 0.2", "mito_threshold_20",
            "cutoff 20 percent", "hard_20_percent", "mito_pct_20", "20",
        ],
    },
    "doublet_detection": {
        "scDblFinder": [
            "scDblFinder per sample", 'scDblFinder::scDblFinder(sce, samples = "lane")',
            "scDblFinder v1.16", "removed doublets with scDblFinder", "scdblfinder",
            "scDblFinder on each capture before merging",
        ],
        "Scrublet": [
            'sc.pp.scrublet(adata, batch_key="sample")', "scrublet",
            "Scrublet (expected doublet rate 0.06)", "sc.external.pp.scrublet",
            "Scrublet (doublets not removed)", "Run Scrublet on each sample separately",
            "Scrublet per 10x lane", "scrublet_per_sample", "Scrublet with default parameters",
        ],
        "DoubletFinder": ["doubletFinder_v3", "Doublet Finder"],
        "Solo": ["SOLO", "scvi.external.SOLO"],
        "DoubletDetection_classifier": ["BoostClassifier"],
        "demultiplexing": ["demuxlet", "HTODemux"],
        "demultiplexing_with_detector": ["souporcell + scDblFinder", "cell hashing and Scrublet"],
        "detector_consensus": ["scDblFinder and Scrublet"],
        "count_cutoff": ["UMI count threshold", "manual_threshold", "nFeature_RNA < 6000"],
        "no_doublet_detection": [
            "skip_doublet", "no doublet removal", "Scrublet (not run)",
            "we did not remove doublets", "doublet detection skipped", "no_doublet", "skip",
            "no doublet filtering", "skip doublet detection", "not needed",
            "doublets were not removed",
        ],
        None: ["Scrublet or scDblFinder", "Scrublet failed", "doublet detection"],
    },
    "scRNA_normalization": {
        "LogNormalize": [
            "normalize_total + log1p",
            "sc.pp.normalize_total(adata, target_sum=1e4); sc.pp.log1p(adata)",
            "NormalizeData(obj)", "log-normalisation", "log1p(CP10K)", "shifted logarithm",
            "library size normalization followed by log transform", "log(CPM+1)",
            "LogNormalize (scale factor 10,000)", "log-normalize raw counts",
            "log1p normalization", "scale to 10,000 counts per cell and log-transform",
            'NormalizeData(obj, normalization.method = "LogNormalize")', "logNormCounts(sce)",
            "log1p_CPM", "CPM + log1p", "normalize_total_log1p",
            "total-count normalization and log1p", "log_normalize", "Seurat LogNormalize",
            "CP10K log1p", "normalize to median depth then log1p",
            "size factor normalization + log1p", "library-size normalisation (10k) + log1p",
            "NormalizeData + ScaleData",
        ],
        "scran": [
            "scran_pooling", "computeSumFactors + logNormCounts",
            "scran deconvolution size factors",
        ],
        "SCTransform": [
            "sctransform v2", 'SCTransform(obj, vst.flavor = "v2")', "SCT",
            "SCTransform regressing out percent.mt", "SCTransform on raw counts", "SCTransform_v2",
        ],
        "Pearson_residuals": [
            "analytic Pearson residuals", "sc.experimental.pp.normalize_pearson_residuals(adata)",
        ],
        "log_TPM": ["log2(TPM/10 + 1)", "TPM"],
        "depth_scaling_only": ["CPM", "normalize_total without log1p"],
        "log_only": ["log1p only"],
        "no_normalization": [
            "raw_counts", "no normalization", "SCTransform (not applied)",
            "raw_counts_no_normalization", "use raw counts", "without normalization",
        ],
        "double_log": ["log1p again"],
        None: ["SCTransform or LogNormalize", "log1p twice"],
        "bulk_size_factors": ["TMM", "quantile normalization"],
    },
    "hv_gene_selection": {
        "vst": [
            "seurat_v3",
            'sc.pp.highly_variable_genes(adata, flavor="seurat_v3", n_top_genes=2000)',
            "FindVariableFeatures(obj, nfeatures = 3000)", "Seurat v3 VST, 3,000 HVGs",
            "top 2000 HVGs (vst)", "vst_2000", "seurat_v3 on raw counts",
            "Seurat vst with 2000 features", "seurat v3 (n_top_genes=3000)",
            "highly_variable_genes flavor seurat_v3", "vst_top2000",
        ],
        "vst_per_batch": ["seurat_v3 with batch_key", "batch-aware vst"],
        "dispersion": [
            "sc.pp.highly_variable_genes(adata)",
            'sc.pp.highly_variable_genes(adata, flavor="seurat")', "cell_ranger flavor",
            "top 2000 highly variable genes", "mean.var.plot", "dispersion_based", "HVG_2000",
            "seurat_dispersion", "2000 HVGs", "Scanpy default HVG",
            "sc.pp.highly_variable_genes(adata, min_mean=0.0125, max_mean=3, min_disp=0.5)",
        ],
        "deviance": ["binomial deviance", "scry::devianceFeatureSelection(sce)"],
        "modelGeneVar": ["scran modelGeneVar + getTopHVGs"],
        "all_genes": [
            "use all genes", "no HVG selection", "no_hvg", "no feature selection",
            "all_genes_no_selection", "no_selection", "keep all genes",
            "no variable gene selection",
        ],
        "highest_expression": ["top 2000 most expressed genes"],
        None: ["vst or dispersion"],
    },
    "batch_correction": {
        "Harmony": [
            'RunHarmony(obj, group.by.vars = "donor")',
            'sc.external.pp.harmony_integrate(adata, "batch")', "Harmony on PCA by sample",
            "harmonypy", "Harmony integration across patients",
            "merged the samples and ran Harmony", "Harmony rather than ComBat",
            "harmony_integration", "Harmony (batch = donor)",
            "Harmony to correct for batch effects", "Harmony on the top 30 PCs",
        ],
        "Seurat_CCA": [
            "Seurat CCA", "FindIntegrationAnchors + IntegrateData", "Seurat integration",
            "CCA anchors", "Seurat v3 CCA", "Seurat_anchors",
        ],
        "Seurat_RPCA": ["IntegrateLayers(obj, method = RPCAIntegration)", "reciprocal PCA"],
        "scVI": ["scVI with batch_key", "scvi.model.SCVI(adata)"],
        "scANVI": ["scANVI", "scVI + scANVI"],
        "fastMNN": ["mnn_correct", "batchelor::fastMNN(sce)"],
        "ComBat": ["sc.pp.combat(adata)"],
        "regress_out": ["regress out batch"],
        "no_integration": [
            "no batch correction", "simple merge", "Harmony (not applied)",
            "batches were not integrated", "ignore_batch", "no_batch_correction",
            "no correction, single batch", "no_correction", "not needed",
            "merge without integration", "none (single batch)",
        ],
        "checked_no_batch_effect": ["no batch effect detected"],
        None: ["Harmony or scVI", "no Harmony"],
        "BBKNN": ["bbknn", "sc.external.pp.bbknn(adata)"],
    },
    "dim_reduction": {
        "PCA_fixed_30": [
            "top 30 PCs", "PCA (30 components)", "sc.tl.pca(adata, n_comps=30)",
            "RunPCA(obj, npcs = 30)", "FindNeighbors(obj, dims = 1:30)", "PCA_30",
            "first 30 principal components", "30 PCs, then UMAP for visualization",
            "PCA with 30 PCs",
        ],
        "PCA_elbow_selection": [
            "PCA with elbow plot", "20 PCs chosen from the elbow plot", "PCA_variance_explained",
            "PCA (elbow) + UMAP", "PCs explaining 90% of the variance", "PCA_elbow",
            "PCA, number of PCs chosen by elbow plot", "scree plot",
        ],
        "PCA_JackStraw": ["JackStraw"],
        "PCA_arbitrary": ["PCA", "sc.tl.pca(adata)", "PCA then UMAP", "PCA + UMAP"],
        "UMAP": ["UMAP for visualization", "sc.tl.umap(adata)"],
        "tSNE": ["t-SNE"],
        "picture_as_space": [
            "UMAP_only", "cluster on UMAP", "tSNE_only", "UMAP_direct", "UMAP_without_PCA",
            "UMAP on raw counts",
        ],
        "scVI_latent": ["scVI latent space", "scVI with 30 latent dimensions"],
        "no_dim_reduction": ["no PCA", "no dimensionality reduction", "skip_pca"],
        None: ["10 or 30 PCs", "PCA or UMAP"],
        "PCA_fixed_50": [
            "PCA, 50 components", "50 PCs", "PCA n_comps=50", "PCA on HVGs (50 PCs)",
            "PCA_50_components", "PCA_default_50", "PCA (n=50)", "PCA(n_components=50)",
        ],
    },
    "pca_dimension": {
        "fixed_30": [
            "top 30 PCs", "n_pcs=30", "dims = 1:30", "30", "first 30 principal components",
            "PCA_fixed_30", "30 PCs",
        ],
        "fixed_50": ["default_50", "sc.pp.pca(adata, n_comps=50)"],
        "heuristic_30_50": ["30-50 PCs", "between 30 and 50 components"],
        "elbow_selection": [
            "elbow plot", "PCA_elbow_selection", "15 PCs by elbow", "90% of variance",
            "elbow_method",
        ],
        "JackStraw": ["jackstraw test"],
        "arbitrary_number": ["default", "arbitrary"],
        "all_components": ["all PCs"],
        None: ["10 or 30 PCs"],
    },
    "clustering_method": {
        "Leiden": [
            "sc.tl.leiden(adata, resolution=0.5)", "Leiden on the SNN graph",
            "FindClusters(obj, algorithm = 4)", "Leiden community detection (resolution 1.0)",
            "Leiden instead of Louvain", "Leiden on UMAP",
            "Leiden clustering on the kNN graph of 30 PCs", "leiden_clustering",
            "Leiden algorithm", "Leiden, resolution 0.8", "Leiden (igraph flavor, n_iterations=2)",
            "graph-based Leiden", "Leiden with resolution sweep", "Leiden at multiple resolutions",
        ],
        "Louvain": [
            "FindClusters(obj, resolution = 0.8)", "sc.tl.louvain(adata)",
            "graph-based clustering", "Seurat FindClusters", "Louvain_SNN",
        ],
        "kmeans": [
            "k-means", "kmeans_on_PCA", "KMeans(n_clusters=8)", "k-means with k = 10",
            "kmeans_on_UMAP", "K-means clustering", "kmeans_PCA",
        ],
        "hierarchical": ["hierarchical clustering (Ward)"],
        "significance_clustering": ["sc-SHC"],
        "no_clustering": ["no clustering"],
        None: ["Leiden or Louvain", "not Leiden"],
    },
    "clustering_resolution": {
        "resolution_0.5": [
            "resolution = 0.5", "res 0.5", "0.5", "FindClusters(obj, resolution = 0.5)",
        ],
        "resolution_0.8": [
            "default resolution of 0.8", "default 0.8", "default_0.8", "resolution 0.8 (default)",
            "resolution=0.8",
        ],
        "resolution_5": ["resolution 5"],
        "silhouette_optimization": [
            "silhouette score", "resolution 0.6 chosen by silhouette",
            "maximize the average silhouette width", "silhouette-based",
        ],
        "stability_sweep": [
            "clustree", "resolution sweep from 0.2 to 2.0", "multi_resolution",
            "bootstrap stability", "tried multiple resolutions", "clustree_analysis",
            "clustree across resolutions 0.1-2.0", "resolution_sweep", "multi_resolution_clustree",
            "compare resolutions 0.25, 0.5, 1.0 with clustree",
        ],
        "significance_test": ["CHOIR"],
        "marker_guided": ["guided by known markers"],
        "unexamined_resolution": [
            "default", "default resolution", "no tuning", "arbitrary_resolution", "arbitrary",
        ],
        None: ["resolution 0.5 or 2"],
        "default_0_8": ["default_0_8", "Seurat default"],
        "resolution_1": ["default 1.0", "resolution 1"],
    },
    "annotation_method": {
        "manual_marker": [
            "manual annotation with canonical markers", "marker genes", "expert annotation",
            "marker-based", "manual_annotation", "manual markers, no reference",
            "canonical marker genes", "Manual annotation based on known markers", "markers_only",
            "annotate clusters by marker expression", "manual_marker_based", "literature markers",
        ],
        "SingleR": [
            "SingleR with the HPCA reference",
            "SingleR(test = sce, ref = ref, labels = ref$label.main)",
            "SingleR without marker validation", "SingleR_only",
        ],
        "CellTypist": [
            "celltypist.annotate(adata, majority_voting=True)", "CellTypist (Immune_All_Low)",
        ],
        "label_transfer": ["Azimuth", "Seurat label transfer", "reference mapping"],
        "reference_with_marker_check": [
            "CellTypist, checked with marker genes", "SingleR + manual curation",
            "Azimuth verified with canonical markers", "SingleR plus manual marker validation",
            "CellTypist followed by manual refinement", "reference-based with marker validation",
        ],
        "SingleR_with_CellTypist_cross_validation": [
            "SingleR + CellTypist", "consensus of CellTypist and SingleR",
        ],
        "marker_scoring": ["scType"],
        "language_model_labels": ["GPT-4"],
        "no_annotation": ["no annotation"],
        None: ["SingleR or CellTypist"],
    },
    "annotation_validation": {
        "marker_dotplot_validated": [
            "dot plot of canonical markers", "marker genes checked",
            'sc.pl.dotplot(adata, markers, groupby="cell_type")', "validated with known markers",
            "marker_validation", "marker_validated", "canonical marker expression",
            "violin plots of markers", "marker_heatmap",
        ],
        "marker_not_checked": [
            "no validation", "not validated", "markers not checked", "no_marker_validation",
            "not_checked", "no_validation", "not_validated", "unvalidated", "no marker check",
        ],
        "independent_reference": ["compared with an independent reference", "cross_validation"],
        "orthogonal_validation": ["CITE-seq", "confirmed by flow cytometry"],
        "second_tool_same_reference": ["second tool on the same reference"],
        "confidence_scores": ["prediction scores"],
        None: ["dotplot (planned)"],
    },
    "trajectory_inference": {
        "monocle3": [
            "Monocle 3", "learn_graph + order_cells", "Monocle3 pseudotime",
            "monocle3 on the T cell subset", "Monocle",
        ],
        "monocle2": ["Monocle 2 (DDRTree)"],
        "Slingshot": [
            'slingshot(sce, clusterLabels = "cluster")', "Slingshot with an arbitrary root",
        ],
        "PAGA": ["sc.tl.paga(adata)", "PAGA + DPT", "PAGA with diffusion pseudotime"],
        "DPT": ["sc.tl.dpt(adata)", "diffusion pseudotime"],
        "RNA_velocity": ["scVelo dynamical model", "RNA velocity"],
        "CellRank": ["CellRank 2"],
        "no_trajectory": [
            "no trajectory inference", "no pseudotime analysis", "Slingshot (not run)",
            "not applicable", "no_trajectory_inference", "skip_trajectory",
        ],
        None: ["Monocle 3 or Slingshot"],
    },
    "trajectory_validation": {
        "trajectory_on_validated_annotation": [
            "root justified by marker genes", "validated with known markers",
        ],
        "checked_against_time": ["pseudotime correlated with sampling time", "lineage tracing"],
        "velocity_agreement": ["consistent with RNA velocity"],
        "second_method_agreement": ["confirmed with a second method"],
        "arbitrary_root": ["arbitrary root cell"],
        "trajectory_annotation_not_validated": [
            "no validation", "not validated", "trajectory_not_validated", "root not checked",
        ],
    },
    "annotation_deg_consistency": {
        "all_major_types_covered": [
            "DE in every cell type", "all cell types covered", "consistent",
        ],
        "selective_deg_only": ["only the cluster of interest", "only one cell type"],
        "scarce_types_skipped_and_stated": [
            "skipped types with too few cells", "cell types with enough cells",
        ],
        "hits_screened_for_contamination": ["hits checked for ambient RNA"],
        "all_cells_pooled": ["all cells pooled"],
        "not_checked": ["no consistency check", "consistency not checked", "none"],
        "contradiction_ignored": ["inconsistent"],
    },
    "cluster_annotation_consistency": {
        "consistent_with_cross_validation": [
            "consistent", "clusters agree with the marker genes", "cross-validated",
            "consistency_verified", "no conflicts found",
        ],
        "conflict_resolved": ["mixed cluster was split and relabelled", "conflicts resolved"],
        "mismatch_noted": ["inconsistency noted", "minor_mismatch_discussed"],
        "contradiction_ignored": [
            "inconsistent", "not consistent", "mismatch ignored", "inconsistent_not_discussed",
        ],
        "not_checked": ["not verified", "no cross-validation", "consistency not checked"],
    },
    "trajectory_annotation_consistency": {
        "trajectory_annotation_validated": [
            "pseudotime consistent with the annotation", "order matches the labels",
        ],
        "annotation_mismatch_noted": ["mismatch noted", "discrepancy discussed"],
        "conflict_resolved": ["conflict resolved"],
        "contradiction_ignored": [
            "trajectory contradicts the annotation", "mismatch_ignored",
            "annotation_mismatch_ignored",
        ],
        "not_checked": ["not validated", "trajectory_annotation_not_validated", "no check"],
    },
}  # fmt: skip


@pytest.mark.parametrize(
    ("decision_type", "method"),
    [(kind, method) for kind, methods in WORDINGS.items() for method in methods],
)
def test_wordings_resolve_to_the_method_meant_or_to_none(decision_type, method):
    grader = RULES.graders("scrna")[decision_type]
    texts = WORDINGS[decision_type][method]
    assert {text: grader.choice(text).method for text in texts} == dict.fromkeys(texts, method)
