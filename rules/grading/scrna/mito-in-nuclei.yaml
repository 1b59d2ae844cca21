id: mito-in-nuclei
title: Nuclei should hold almost no mitochondrial RNA
decision_type: qc_mito_threshold
paradigms: [scrna]
when: {nuclei: true}
confidence: L-Evidenced
indirect: From the single-nucleus chapter of the Bioconductor book Orchestrating Single-Cell Analysis, not from a paper.
grades:
  - level: 0
    methods: [keep_high_mito]
    reason: This keeps the contaminated nuclei and discards the clean ones.
  - level: 3
    methods: [fixed_mito]
    when: {mito_percent: {gt: 0, lte: 5}}
    reason: Mitochondrial counts in a nucleus mean leftover cytoplasm, and a low limit removes it.
  - level: 2
    methods: [fixed_mito]
    when: {mito_percent: {gt: 0, lte: 10}}
    reason: It removes the worst nuclei, though a limit of a few percent suits them better.
  - level: 1
    methods: [adaptive_mito_threshold, miQC]
    reason: Most nuclei have no mitochondrial counts, so the spread is near zero and a limit fitted to it fails.
  - level: 2
    methods: [percentile_mito]
    when: {trimmed_percent: {lt: 30}}
    reason: It removes the worst nuclei, but a fixed share whatever the quality of the preparation.
  - level: 2
    methods: [no_mito_filter]
    when: {cells_filtered: true}
    reason: The nuclei were filtered already, though the limit that was used goes unchecked.
  - level: 1
    methods: [all]
    reason: This removes next to nothing from nuclei, so those with leftover cytoplasm stay in.
examples:
  - {choice: fixed_mito_1, facts: {nuclei: true}, level: 3}
  - {choice: fixed_mito_20, facts: {nuclei: true}, level: 1}
