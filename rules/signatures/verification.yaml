# How answers and runs relate, for the wrapper and cross-validation.
patterns:
  # Code can show most methods of these types, so one that it does not show earns nothing. The
  # answers here (type/method) are the exceptions: like a skip, they need no call.
  needs_no_code: >-
    (?x) ^( qc_filtering/check_existing_qc
    | qc_mito_threshold/keep_high_mito
    | batch_correction/separate_analysis
    | purity_confounding/purity_discussed_as_limitation
    | annotation_method/(language_model_labels|guessed_labels)
    | cox_ph_assumption/(KM_inspection|violation_ignored) )$

  # Answers whose code is that of another method (type/answer/method): they differ in the source
  # of a covariate, or in what is concluded.
  shown_as: >-
    (?x) ^( purity_confounding/(ESTIMATE|ABSOLUTE)_purity_correction/purity_adjusted
    | independent_prognostic_claim/univariate_Cox_(association_only|claiming_independent)
      /(univariate_Cox|KM_logrank)
    | scRNA_normalization/log_TPM/log_only
    | clustering_resolution/marker_guided/fixed_resolution )$

  # Answers whose number only stands for a range.
  nominal: '^(qc_filtering/(lenient|strict)_threshold|significance_threshold/TREAT|pca_dimension/heuristic_30_50)$'

  # Of several runs for one point the lowest stands, except for these pairs (type/method/part).
  # A fixed floor beside an adaptive filter is part of it, and so is the PCA behind a picture,
  # unless the part itself is risky.
  stacks_on: >-
    (?x) ^( qc_filtering/(MAD_adaptive_threshold|cluster_wise_qc)/hard_threshold
    | qc_mito_threshold/(adaptive_mito_threshold|miQC)/fixed_mito
    | dim_reduction/(UMAP|tSNE)/(PCA_\w+|scVI_latent)
    | clustering_method/significance_clustering/(Leiden|Louvain)
    | enrichment_correction/(camera|cameraPR|label_permutation_FDR)/BH_FDR )$
  # The check that found a violation is part of the remedy, whatever it would earn alone.
  remedies: >-
    (?x) ^cox_ph_assumption/(stratified_Cox|time_varying_effect|RMST|AFT_model)
    /(Schoenfeld_residuals_test|log_log_plot|time_interaction_test)$

# Answers (type/method or type/detail) that speak of more work than one call. They count only once
# code has set the `seen` flag. The flag alone earns nothing, as the work may serve another end.
requires:
  validated: '/validated_outside$'
  penalized: '^events_per_variable/penalized_Cox$'
  markers_read: '^clustering_resolution/marker_guided$'
