id: test-cells-for-markers
title: Simple cell-level tests rank cluster markers well
decision_type: deg_method
paradigms: [scrna]
when: {sequencing: [10X_scRNA_seq, smartseq2], purpose: markers}
confidence: L-Evidenced
citations: [pullin2024, zhang2019]
grades:
  - level: 1
    methods: [tests]
    when: {pseudobulk: true, n_patients: {lte: 2}}
    reason: Summing the cells of one or two donors leaves too few observations to rank genes.
  - level: 3
    methods: [rank_tests, t_tests, logistic_regression]
    when: {pseudobulk: false}
    reason: It is among the best at ranking markers. Its p-values are not evidence, since the same data defined the clusters.
  - level: 1
    methods: [poisson_test]
    reason: It takes any overdispersed gene for a marker.
  - level: 2
    methods: [all]
    reason: It gives usable markers, but ranks them no better than a simple cell-level test.
examples:
  - {choice: wilcoxon_rank_sum, facts: {purpose: markers}, level: 3}
  - {choice: pseudobulk_DESeq2, facts: {purpose: markers, n_patients: 1}, level: 1}
