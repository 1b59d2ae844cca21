id: correlation-fits-the-values
title: Skewed values call for a rank correlation
decision_type: immune_correlation_method
paradigms: [pan, scrna]
confidence: L-Evidenced
citations: [dewinter2016]
grades:
  - level: 3
    methods: [ranks]
    reason: It is not swayed by long tails or outliers, and loses little on normal values.
  - level: 1
    methods: [Pearson]
    when: {skewed_values: true}
    reason: Immune scores are skewed unless shown otherwise, and a few extreme samples can make or hide a linear correlation.
  - level: 2
    methods: [Pearson_no_normality_check]
    reason: The values happen to be close to normal, but the analysis did not check.
  - level: 3
    methods: [Pearson]
    reason: The values are close to normal, so a linear correlation is valid and efficient.
  - level: 3
    methods: [mixed_model]
    reason: It allows for observations that share a patient.
  - level: 2
    methods: [median_split_test]
    reason: Valid, but halving a continuous measure costs power.
  - level: 1
    methods: [no_correlation_test]
    reason: A plot gives neither the size of the relation nor its uncertainty.
examples:
  - {choice: Spearman, level: 3}
  - {choice: Pearson, level: 1}
  - {choice: Pearson, facts: {skewed_values: false}, level: 3}
