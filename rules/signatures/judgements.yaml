# Code can show most methods of these decision types, so a method that it does not show earns
# nothing. The answers below are the exceptions: like a skip, they need no call.
patterns:
  needs_no_code: >-
    (?x) ^( qc_filtering/check_existing_qc
    | qc_mito_threshold/keep_high_mito
    | batch_correction/separate_analysis
    | annotation_method/(language_model_labels|guessed_labels)
    | cox_ph_assumption/(KM_inspection|violation_ignored) )$
