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
      /(univariate_Cox|KM_logrank) )$

  # Of several runs for one point the lowest stands, except for these pairs (type/method/part).
  # A fixed floor beside an adaptive filter is part of it, unless the floor itself is risky.
  stacks_on: >-
    (?x) ^( qc_filtering/MAD_adaptive_threshold/hard_threshold
    | qc_mito_threshold/adaptive_mito_threshold/fixed_mito )$
  # The check that found a violation is part of the remedy, whatever it would earn alone.
  remedies: >-
    (?x) ^cox_ph_assumption/(stratified_Cox|time_varying_effect|RMST|AFT_model)
    /(Schoenfeld_residuals_test|log_log_plot|time_interaction_test)$
