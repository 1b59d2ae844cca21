# Cancer cohorts. Hard studies are drawn more often than they occur in the field, so that no
# fixed pipeline does well.
paradigm: pan
points:
  - filtering
  - normalization
  - deg_method
  - multiple_testing_correction
  - significance_threshold
  - cox_ph_assumption
  - events_per_variable
  - independent_prognostic_claim
  - cbioportal_projection
  - immune_correlation_method
  - purity_confounding
  - gsea_background
  - enrichment_correction
  - ic50_sample_size
  - expression_survival_consistency
  - immune_expression_consistency
aspects:
  cohort:
    # Tumours against normal tissue from other donors.
    - weight: 3
      facts: {species: human, population_cohort: true, design: simple_two_group, n_replicates: [5, 12, 35, 60, 110, 300], has_batch: false, batch_design: none, pooled_cancers: false}
    - weight: 2
      facts: {species: human, population_cohort: true, design: simple_two_group, n_replicates: [20, 45, 110, 300], has_batch: true, batch_design: [crossed, unbalanced], pooled_cancers: false}
    # Tumours with their own adjacent tissue.
    - weight: 2
      facts: {species: human, population_cohort: true, design: paired, n_replicates: [4, 9, 23, 52, 112], has_batch: false, batch_design: none, pooled_cancers: false}
    - weight: 1.5
      facts: {species: human, population_cohort: true, design: paired, n_replicates: [120, 350, 680], has_batch: false, batch_design: none, pooled_cancers: true}
    # Several cancers, from centres that gave unequal numbers of normal samples.
    - weight: 1.5
      facts: {species: human, population_cohort: true, design: simple_two_group, n_replicates: [150, 400, 720], has_batch: true, batch_design: unbalanced, pooled_cancers: true}
    # TCGA tumours against GTEx tissue.
    - weight: 1.2
      facts: {species: human, population_cohort: true, design: simple_two_group, n_replicates: [88, 170, 420], has_batch: true, batch_design: confounded, pooled_cancers: [false, true]}
  data:
    - weight: 3
      facts: {sequencing: bulk_RNA_seq, data_category: raw_counts, global_shift: false, spike_ins: false, uneven_depth: [false, true], composition_shift: [false, true]}
    # Portals that serve no counts.
    - weight: 2
      facts: {sequencing: bulk_RNA_seq, data_category: [tpm, fpkm, normalized_counts], global_shift: false, spike_ins: false, uneven_depth: [false, true], composition_shift: [false, true]}
  question:
    - weight: 2.5
      facts: {aim: screen, n_tests: [15000, 18000, 20000], effect_claim: [any_change, large_change]}
    - weight: 2.5
      points: [gsea_background, enrichment_correction]
      facts: {aim: screen, n_tests: [15000, 18000], effect_claim: [any_change, large_change], enrichment_test: over_representation, panel_assay: false, length_bias: [false, true], ranking_only: false, n_gene_sets: [50, 330, 7500]}
    - weight: 2
      points: [gsea_background, enrichment_correction]
      facts: {aim: screen, n_tests: [15000, 18000], effect_claim: [any_change, large_change], enrichment_test: ranked, panel_assay: false, ranking_only: false, n_gene_sets: [50, 1600, 7500]}
    - weight: 0.3
      points: [gsea_background, enrichment_correction]
      facts: {aim: screen, n_tests: 18000, effect_claim: [any_change, large_change], enrichment_test: ranked, panel_assay: false, ranking_only: true, n_gene_sets: [50, 1600]}
    - weight: 0.8
      points: [gsea_background, enrichment_correction]
      facts: {aim: screen, n_tests: [770, 1400], effect_claim: [any_change, large_change], enrichment_test: over_representation, panel_assay: true, length_bias: false, ranking_only: false, n_gene_sets: [15, 50]}
    # A few genes and pathways that were named in advance.
    - weight: 1.5
      points: [gsea_background, enrichment_correction]
      facts: {aim: confirmatory, n_tests: [1, 3, 8], effect_claim: [any_change, large_change], enrichment_test: ranked, panel_assay: false, ranking_only: false, n_gene_sets: [1, 3, 6]}
    # One gene, in one cancer or in each of many.
    - weight: 1
      facts: {aim: screen, n_tests: [14, 33], effect_claim: [any_change, large_change]}
    - weight: 1
      facts: {aim: confirmatory, n_tests: [1, 5, 33], effect_claim: [any_change, large_change]}
  survival:
    - weight: 1.2
    # Ten or more events per variable, five to nine, and fewer.
    - weight: 2
      points: &survival [cox_ph_assumption, events_per_variable, independent_prognostic_claim, expression_survival_consistency]
      facts: {n_events: [85, 190], n_variables: [5, 8], indolent_cancer: false, clinical_covariates: true, external_cohort: [false, true], survival_aim: &aims [association, independence, prediction], hazards: &hazards [proportional, covariate_varies, marker_varies, crossing], survival_direction: &directions [concordant, discordant, no_association]}
    - weight: 1.5
      points: *survival
      facts: {n_events: [42, 56], n_variables: [6, 8], indolent_cancer: false, clinical_covariates: true, external_cohort: [false, true], survival_aim: *aims, hazards: *hazards, survival_direction: *directions}
    - weight: 1.5
      points: *survival
      facts: {n_events: [24, 38], n_variables: [9, 14], indolent_cancer: false, clinical_covariates: true, external_cohort: [false, true], survival_aim: *aims, hazards: *hazards, survival_direction: *directions}
    # Well-powered studies of a gene whose results disagree.
    - weight: 2.5
      points: *survival
      facts: {n_events: [110, 260], n_variables: [4, 7], indolent_cancer: false, clinical_covariates: true, external_cohort: [false, true], survival_aim: [independence, prediction], hazards: [proportional, covariate_varies], survival_direction: discordant}
    # Prostate, thyroid and other cancers with few deaths.
    - weight: 1.2
      points: *survival
      facts: {n_events: [16, 28], n_variables: [4, 5], indolent_cancer: true, clinical_covariates: true, external_cohort: false, survival_aim: *aims, hazards: *hazards, survival_direction: *directions}
    # Deposited series with little clinical data.
    - weight: 1
      points: *survival
      facts: {n_events: [36, 120], n_variables: [1, 3], indolent_cancer: false, clinical_covariates: false, external_cohort: false, survival_aim: [association, independence], hazards: [proportional, marker_varies, crossing], survival_direction: *directions}
  mutations:
    - weight: 6
    - weight: 2
      points: [cbioportal_projection]
      facts: {portal_join_key: [symbol, entrez]}
  immune:
    - weight: 1.8
    - weight: 4
      points: &immune [immune_correlation_method, purity_confounding, immune_expression_consistency]
      facts: {purified_cells: false, skewed_values: [false, true], dna_purity: [false, true], tumour_intrinsic_claim: [false, true], gene_source: tumour_cells, immune_direction: [expected, unexpected, no_association]}
    - weight: 2.5
      points: *immune
      facts: {purified_cells: false, skewed_values: [false, true], dna_purity: [false, true], tumour_intrinsic_claim: false, gene_source: [immune_cells, in_signature], immune_direction: expected}
    - weight: 1.8
      points: *immune
      facts: {purified_cells: true, skewed_values: [false, true], dna_purity: [false, true], tumour_intrinsic_claim: true, gene_source: tumour_cells, immune_direction: [expected, unexpected, no_association]}
  drug:
    - weight: 4
    - weight: 2.5
      points: [ic50_sample_size]
      facts: {pooled_lineages: false, n_cell_lines: [14, 22, 35, 52, 110], expected_correlation: [0.3, 0.5]}
    - weight: 2
      points: [ic50_sample_size]
      facts: {pooled_lineages: true, n_cell_lines: [240, 480, 810], expected_correlation: [0.2, 0.3, 0.5]}
