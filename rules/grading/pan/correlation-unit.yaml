id: correlation-unit
title: A claim about patients needs patients as the observations
decision_type: immune_correlation_method
paradigms: [scrna, pan]
when: {correlation_claim: patients}
exception: true
confidence: L-Confirmed
citations: [zimmerman2021, squair2021]
grades:
  - level: 0
    methods: [tests]
    when: {cells_pooled: true, pseudobulk: false}
    reason: Cells of one patient are not independent, so pooling them makes almost any correlation significant.
  - level: 0
    methods: [tests]
    when: {unit: cell, pseudobulk: false}
    reason: Cells of one patient are not independent, so pooling them makes almost any correlation significant.
examples:
  - {choice: Spearman, facts: {unit: cell}, level: 0}
  - {choice: Spearman_cell_level, level: 0}
  - {choice: Spearman_patient_level, facts: {unit: cell}, level: 3}
