id: test-bulk-few-replicates
title: Significance needs biological replicates
decision_type: deg_method
paradigms: [deg, pan]
when: {sequencing: bulk_RNA_seq, n_replicates: {lte: 2}}
exception: true
confidence: L-Confirmed
citations: [schurch2016, love2014]
grades:
  - level: 0
    methods: [tests]
    when: {n_replicates: {lte: 1}}
    reason: One sample in a group gives no estimate of biological variation, so no p-value means anything.
  - level: 2
    methods: [moderated]
    reason: A moderated model works with two replicates, but finds only the largest changes.
  - level: 0
    methods: [tests]
    reason: Two replicates are too few for a test that does not pool variance across genes.
examples:
  - {choice: DESeq2, facts: {n_replicates: 2}, level: 2}
  - {choice: DESeq2, facts: {n_replicates: 1}, level: 0}
