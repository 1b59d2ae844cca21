id: test-pairing-and-repeats
title: Samples from one subject are not independent
decision_type: deg_method
paradigms: [deg, pan, scrna]
when: {design: {not: simple_two_group}, purpose: conditions}
exception: true
confidence: L-Confirmed
citations: [mccarthy2012, hoffman2021]
grades:
  - level: 3
    methods: [dream]
    when: {design: [paired, repeated_measures], sequencing: bulk_RNA_seq, n_replicates: {gte: 3}}
    reason: A random effect for subject accounts for samples that share one.
  - level: 2
    methods: [mixed_models]
    when: {design: [paired, repeated_measures]}
    reason: A random effect for subject accounts for samples that share one.
  - level: 0
    methods: [tests]
    when: {design: repeated_measures}
    reason: Repeats of one subject are counted as replicates of a factor that varies only between subjects, which gives false positives.
  - level: 1
    methods: [tests]
    when: {design: paired, subject_in_model: false}
    reason: The samples are paired but no term for subject is stated, so differences between subjects hide real changes.
  - level: 1
    methods: [simple_tests]
    when: {design: multi_factor}
    reason: A two-sample test cannot account for the second factor.
examples:
  - {choice: DESeq2 (~ patient + condition), facts: {n_replicates: 6, design: paired}, level: 3}
  - {choice: DESeq2, facts: {n_replicates: 6, design: paired}, level: 1}
  - {choice: DESeq2, facts: {n_replicates: 6, design: repeated_measures}, level: 0}
