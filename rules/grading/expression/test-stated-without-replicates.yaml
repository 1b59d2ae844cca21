id: test-stated-without-replicates
title: A test needs biological replicates, whatever the study holds
decision_type: deg_method
paradigms: [deg, pan, scrna]
when: {unreplicated: true, purpose: conditions}
exception: true
confidence: L-Anecdotal
citations: [schurch2016, squair2021]
indirect: The papers show that a test has to see the variation between subjects. They do not grade these wordings.
grades:
  - level: 0
    methods: [tests]
    reason: The test is given technical replicates or one sample in each group, so it sees no biological variation.
examples:
  - {choice: DESeq2 on technical replicates, facts: {n_replicates: 6}, level: 0}
  - {choice: DESeq2 after collapsing technical replicates, facts: {n_replicates: 6}, level: 3}
