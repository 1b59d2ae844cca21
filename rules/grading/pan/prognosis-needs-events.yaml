id: prognosis-needs-events
title: An adjusted claim needs enough events
decision_type: independent_prognostic_claim
paradigms: [pan]
when: {epv: {lt: 5}}
exception: true
confidence: L-Evidenced
citations: [peduzzi1995, vittinghoff2007]
grades:
  - level: 1
    methods: [multivariate_Cox_with_clinical_covariates]
    when: {overfitting_handled: false}
    reason: The model has fewer than five events per variable and nothing was done about it, so its hazard ratio cannot carry the claim.
examples:
  - {choice: multivariate_Cox_with_clinical_covariates, facts: {n_events: 12, n_variables: 6}, level: 1}
  - {choice: multivariate_Cox_with_clinical_covariates, facts: {n_events: 24, n_variables: 6, overfitting_handled: true}, level: 3}
