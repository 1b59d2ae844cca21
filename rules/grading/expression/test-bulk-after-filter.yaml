id: test-bulk-after-filter
title: The gene filter has to suit the test
decision_type: deg_method
paradigms: [deg, pan]
when: {sequencing: bulk_RNA_seq, prefilter: [none, variance], n_tests: {gt: 100}}
exception: true
confidence: L-Consensus
citations: [bourgon2010, chen2016, law2014]
grades:
  - level: 1
    methods: [edgeR, limma_voom, limma_trend, dream]
    when: {prefilter: none}
    reason: This test does not filter for itself, and genes with almost no reads distort its variance trend.
  - level: 1
    methods: [moderated]
    when: {prefilter: variance}
    reason: A variance filter truncates the distribution that a moderated test shrinks toward, which breaks error control.
examples:
  - {choice: limma_voom, facts: {n_replicates: 6, prefilter: none}, level: 1}
  - {choice: DESeq2, facts: {n_replicates: 6, prefilter: none}, level: 3}
