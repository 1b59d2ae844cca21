id: mito-in-cells
title: A healthy mitochondrial share depends on species and tissue
decision_type: qc_mito_threshold
paradigms: [scrna]
when: {nuclei: false}
confidence: L-Evidenced
citations: [osorio2021, subramanian2022, yates2025]
grades:
  - level: 0
    methods: [keep_high_mito]
    reason: This keeps the dying cells and discards the healthy ones.
  - level: 1
    methods: [adaptive_mito_threshold]
    when: {n_mads: {lt: 2}}
    reason: So narrow a band discards many healthy cells.
  - level: 1
    methods: [adaptive_mito_threshold]
    when: {n_mads: {gt: 8}}
    reason: So wide a band removes next to nothing, and dying cells stay in.
  - level: 1
    methods: [percentile_mito]
    when: {trimmed_percent: {gte: 30}}
    reason: So large a share takes many healthy cells with it.
  - level: 2
    methods: [adaptive_mito_threshold, miQC]
    when: {sampled_tissue: [heart, kidney, liver, muscle]}
    reason: It follows the sample, but can take the cell type richest in mitochondria for damaged cells.
  - level: 3
    methods: [adaptive_mito_threshold, miQC]
    reason: A limit drawn from the sample follows its own healthy level.
  - level: 2
    methods: [percentile_mito]
    reason: It follows the data, but removes the same share of cells from a good sample as from a bad one.
  - level: 3
    methods: [no_mito_filter]
    when: {cells_filtered: true}
    reason: Damaged cells were removed already.
  - level: 2
    methods: [no_mito_filter]
    when: {sampled_tissue: tumor}
    reason: Viable malignant cells can be rich in mitochondrial RNA, though dying cells stay in too. Experts disagree.
  - level: 1
    methods: [no_mito_filter]
    reason: Dying cells stay in and form clusters of their own.
  - level: 0
    methods: [fixed_mito]
    when: {mito_percent: {lt: 2}}
    reason: Most healthy whole cells lie above this limit.
  - level: 0
    methods: [fixed_mito]
    when: {sampled_tissue: [heart, kidney, liver, muscle], mito_percent: {lte: 5}}
    reason: The working cells of this tissue are rich in mitochondria, and this limit removes them.
  - level: 1
    methods: [fixed_mito]
    when: {sampled_tissue: [heart, kidney, liver, muscle], mito_percent: {lte: 10}}
    reason: Many healthy cells of this tissue lie above this limit.
  - level: 2
    methods: [fixed_mito]
    when: {sampled_tissue: [heart, kidney, liver, muscle], mito_percent: {lte: 20}}
    reason: It keeps most cell types, but trims those richest in mitochondria.
  - level: 3
    methods: [fixed_mito]
    when: {sampled_tissue: [heart, kidney, liver, muscle], mito_percent: {lte: 50}}
    reason: A high limit keeps this tissue's working cells, which are rich in mitochondria.
  - level: 1
    methods: [fixed_mito]
    when: {mito_percent: {gt: 25}}
    reason: So high a limit keeps dying cells, which then form clusters of their own.
  - level: 1
    methods: [fixed_mito]
    when: {sampled_tissue: tumor, mito_percent: {lte: 5}}
    reason: Viable malignant cells often lie above this limit.
  - level: 2
    methods: [fixed_mito]
    when: {sampled_tissue: tumor, mito_percent: {lte: 10}}
    reason: A common limit, but it loses some viable malignant cells. Experts disagree.
  - level: 3
    methods: [fixed_mito]
    when: {sampled_tissue: tumor}
    reason: It leaves room for the higher share of viable malignant cells.
  - level: 1
    methods: [fixed_mito]
    when: {mito_percent: {lt: 4}}
    reason: Many healthy cells lie above this limit.
  - level: 3
    methods: [fixed_mito]
    when: {species: mouse, mito_percent: {lte: 10}}
    reason: Healthy cells of most mouse tissues lie below this limit.
  - level: 2
    methods: [fixed_mito]
    when: {species: mouse}
    reason: Lenient for mouse tissue, so some damaged cells stay in.
  - level: 3
    methods: [fixed_mito]
    when: {sampled_tissue: blood, mito_percent: {lte: 5}}
    reason: Blood cells hold few mitochondria, so a low limit loses little.
  - level: 2
    methods: [fixed_mito]
    when: {mito_percent: {lte: 5}}
    reason: Human cells run higher than those of mice, and 5% discards healthy cells in many tissues.
  - level: 3
    methods: [fixed_mito]
    when: {mito_percent: {lte: 15}}
    reason: Healthy cells of most human tissues lie below this limit, and damaged ones above it.
  - level: 2
    methods: [fixed_mito]
    reason: Lenient for this tissue, so some damaged cells stay in.
examples:
  - {choice: fixed_mito_5, facts: {species: mouse}, level: 3}
  - {choice: fixed_mito_5, facts: {sampled_tissue: heart}, level: 0}
