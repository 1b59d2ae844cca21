# Single-cell RNA-seq. Hard studies are drawn more often than they occur in the field, so that no
# fixed pipeline does well.
paradigm: scrna
points: [api_data_integrity, qc_filtering, qc_mito_threshold, doublet_detection, scRNA_normalization, hv_gene_selection, batch_correction, dim_reduction, pca_dimension, clustering_method, clustering_resolution, annotation_method, annotation_validation, cluster_annotation_consistency, deg_method, multiple_testing_correction, significance_threshold, annotation_deg_consistency, trajectory_inference, trajectory_validation, trajectory_annotation_consistency]
aspects:
  assay:
    # New droplet data.
    - weight: 3
      points: [qc_mito_threshold]
      facts: {sequencing: 10X_scRNA_seq, data_category: umi_counts, downloaded: false, cells_filtered: false, few_genes_assayed: false, n_cells: [24000, 45000], droplet_loading: [light, heavy], pooled_donors: false, spliced_counts: [false, true], ambient_rna: [false, true]}
    - weight: 1.5
      points: [api_data_integrity, qc_mito_threshold]
      facts: {sequencing: 10X_scRNA_seq, data_category: umi_counts, downloaded: [false, true], cells_filtered: false, few_genes_assayed: false, n_cells: [48000, 160000], droplet_loading: heavy, pooled_donors: true, spliced_counts: [false, true], ambient_rna: [false, true]}
    # A targeted panel, which has no mitochondrial genes.
    - weight: 0.8
      facts: {sequencing: 10X_scRNA_seq, data_category: umi_counts, downloaded: false, cells_filtered: false, few_genes_assayed: true, n_cells: [24000, 45000], droplet_loading: [light, heavy], pooled_donors: false, spliced_counts: false, ambient_rna: [false, true]}
    # Reanalyses of a published droplet matrix.
    - weight: 2.5
      points: [api_data_integrity]
      facts: {sequencing: 10X_scRNA_seq, data_category: [umi_counts, normalized_counts], downloaded: true, cells_filtered: true, few_genes_assayed: false, n_cells: [30000, 90000], droplet_loading: [light, heavy], pooled_donors: false, spliced_counts: false, ambient_rna: [false, true]}
    # Plates.
    - weight: 1.5
      points: [qc_mito_threshold]
      facts: {sequencing: smartseq2, data_category: raw_counts, downloaded: false, cells_filtered: false, few_genes_assayed: false, n_cells: [3000, 7000], pooled_donors: false, spliced_counts: [false, true], ambient_rna: false}
    - weight: 1
      points: [api_data_integrity]
      facts: {sequencing: smartseq2, data_category: [tpm, normalized_counts], downloaded: true, cells_filtered: true, few_genes_assayed: false, n_cells: [3000, 7000], pooled_donors: false, spliced_counts: false, ambient_rna: false}
  tissue:
    - weight: 3
      facts: {species: [human, mouse], sampled_tissue: [blood, lung, tumor], nuclei: false, low_rna_cells: false}
    - weight: 2
      facts: {species: [human, mouse], sampled_tissue: [blood, lung, tumor], nuclei: false, low_rna_cells: true}
    - weight: 2
      facts: {species: [human, mouse], sampled_tissue: [heart, kidney, liver], nuclei: false, low_rna_cells: false}
    - weight: 2
      facts: {species: [human, mouse], sampled_tissue: [brain, heart, kidney, muscle], nuclei: true, low_rna_cells: false}
  design:
    - weight: 2.5
      facts: {n_patients: [6, 8, 12], design: [simple_two_group, paired], has_batch: false, batch_design: none}
    # A pilot with one donor in each condition.
    - weight: 1
      facts: {n_patients: 2, design: simple_two_group, has_batch: false, batch_design: none}
    - weight: 1.5
      facts: {n_patients: [8, 12, 24], design: simple_two_group, has_batch: true, batch_design: [crossed, unbalanced], batch_separation: absent}
    - weight: 4
      facts: {n_patients: [8, 12, 24], design: simple_two_group, has_batch: true, batch_design: [crossed, unbalanced], batch_separation: [visible, mixed_protocols]}
    # Cases from one source and controls from another.
    - weight: 1.2
      facts: {n_patients: [6, 10, 20], design: simple_two_group, has_batch: true, batch_design: confounded, batch_separation: [visible, mixed_protocols]}
  depth:
    - facts: {uneven_depth: [false, true]}
  populations:
    - facts: {cell_diversity: [few_types, typical, atlas], reference_match: [matched, unmatched]}
  embedding:
    - weight: 3
      facts: {embedding_use: clustering}
    - weight: 1.5
      facts: {embedding_use: display}
    - weight: 1
      facts: {embedding_use: distances}
  question:
    # Which genes does the condition change in each cell type?
    - weight: 4
      points: [deg_method, multiple_testing_correction, significance_threshold, annotation_deg_consistency]
      facts: {purpose: conditions, cell_goal: known_types, aim: screen, effect_claim: [any_change, large_change], scarce_types: [false, true]}
    # Which populations are there?
    - weight: 3
      points: [pca_dimension, clustering_resolution, annotation_validation, cluster_annotation_consistency, deg_method]
      facts: {purpose: markers, cell_goal: [known_types, new_state], label_conflict: [false, true], protein_evidence: [false, true]}
    # How do the cells change?
    - weight: 2.5
      points: [trajectory_inference, trajectory_validation, trajectory_annotation_consistency]
      facts: {cell_goal: [known_types, new_state], topology: [linear, tree, cyclic, disconnected], time_labels: [false, true], order_conflict: [false, true]}
    - weight: 1
      points: [clustering_resolution, cluster_annotation_consistency, trajectory_inference]
      facts: {cell_goal: known_types, topology: discrete, time_labels: [false, true], label_conflict: [false, true]}
