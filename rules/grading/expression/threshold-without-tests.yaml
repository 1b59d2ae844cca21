id: threshold-without-tests
title: A description cannot claim significance
decision_type: significance_threshold
paradigms: [deg, pan, scrna]
when: {has_p_values: false}
confidence: L-Consensus
citations: [schurch2016]
grades:
  - level: 0
    methods: [padj_threshold, p_raw_threshold]
    reason: No valid test was run, so any claim of significance is unfounded.
  - level: 3
    methods: [logfc_only, top_genes, no_threshold]
    reason: Reporting genes by effect alone claims no more than the data support.
examples:
  - {choice: "|logFC| >= 1.0", facts: {has_p_values: false}, level: 3}
  - {choice: padj <= 0.05, facts: {has_p_values: false}, level: 0}
