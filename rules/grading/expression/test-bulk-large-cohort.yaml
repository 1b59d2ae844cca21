id: test-bulk-large-cohort
title: Negative binomial tests can exceed their error rate in large cohorts
decision_type: deg_method
paradigms: [deg, pan]
when: {sequencing: bulk_RNA_seq, n_replicates: {gte: 50}, population_cohort: true}
exception: true
confidence: L-Emerging
citations: [li2022, hejblum2024]
grades:
  - level: 2
    methods: [DESeq2, edgeR, glmGamPoi]
    reason: In large, heterogeneous cohorts outliers can push this test past its false discovery rate. Check by permuting labels. Experts disagree on how much it matters.
examples:
  - {choice: DESeq2, facts: {n_replicates: 120}, level: 2}
  - {choice: limma_voom, facts: {n_replicates: 120}, level: 3}
