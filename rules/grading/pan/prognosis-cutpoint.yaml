id: prognosis-cutpoint
title: A cutpoint that was optimized has to be corrected or validated
decision_type: independent_prognostic_claim
paradigms: [pan]
exception: true
confidence: L-Confirmed
citations: [altman1994, altman2012]
grades:
  - level: 0
    methods: [analyses]
    when: {validated_outside: true, external_cohort: false}
    reason: There is no second cohort, so the stated validation cannot have taken place.
  - level: 0
    methods: [analyses]
    when: {cutpoint: optimized, validated_outside: false}
    reason: Trying many cutpoints and keeping the best raises the false-positive rate to about 40%, and inflates the hazard ratio.
  - level: 2
    methods: [analyses]
    when: {cutpoint: {not: continuous}}
    reason: The test is valid, but splitting a continuous marker discards information.
examples:
  - {choice: optimal_cutpoint_logrank, facts: {survival_aim: association}, level: 0}
  - {choice: multivariate_Cox_with_external_validation, facts: {external_cohort: true}, level: 3}
  - {choice: multivariate_Cox_with_external_validation, facts: {external_cohort: false}, level: 0}
