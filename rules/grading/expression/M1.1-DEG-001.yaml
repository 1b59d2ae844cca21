id: M1.1-DEG-001
title: Replicated bulk counts call for a model that shares information across genes
decision_type: deg_method
paradigms: [deg, pan]
when: {sequencing: bulk_RNA_seq, data_category: [raw_counts, umi_counts], n_replicates: {gte: 3}}
confidence: L-Confirmed
citations: [love2014, law2014, chen2016, schurch2016]
grades:
  - level: 3
    methods: [count_models, dream, sleuth]
    reason: It models how variance depends on the mean, and borrows strength across genes.
  - level: 2
    methods: [limma_trend]
    when: {uneven_depth: true}
    reason: One variance trend for all samples fits poorly when library sizes differ this much.
  - level: 3
    methods: [limma_trend]
    reason: With similar library sizes, a moderated model of log CPM does as well as voom.
  - level: 0
    methods: [Student_t_test]
    when: {test_input: as_is}
    reason: Counts are skewed and their variance grows with the mean, which breaks the assumptions of a t-test and hides most real changes.
examples:
  - {choice: DESeq2, facts: {n_replicates: 6}, level: 3}
  - {choice: Student_t_test, facts: {n_replicates: 6}, level: 0}
