id: normalize-cell-counts
title: Counts need scaling for depth and a stable variance
decision_type: scRNA_normalization
paradigms: [scrna]
when: {data_category: [raw_counts, umi_counts]}
confidence: L-Confirmed
citations: [ahlmanneltze2023, hafemeister2019, lun2016, townes2019]
grades:
  - level: 0
    methods: [double_log]
    reason: Taking logarithms twice flattens real differences.
  - level: 0
    methods: [all]
    when: {given_values: log}
    reason: This method expects counts and was given transformed values.
  - level: 0
    methods: [no_normalization]
    reason: Depth differs manyfold between cells, so unscaled counts cluster by depth.
  - level: 1
    methods: [log_only]
    reason: Differences in depth stay in and drive the leading components.
  - level: 1
    methods: [depth_scaling_only]
    reason: With no logarithm, a few highly expressed genes dominate every distance.
  - level: 1
    methods: [bulk_size_factors]
    reason: Methods made for bulk samples break down on the many zeros of single cells.
  - level: 3
    methods: [log_TPM]
    when: {sequencing: smartseq2}
    reason: Full-length reads grow with gene length, and log TPM allows for both length and depth.
  - level: 1
    methods: [log_TPM]
    reason: UMI counts do not grow with gene length, so dividing by it distorts them.
  - level: 2
    methods: [model_based]
    when: {sequencing: smartseq2}
    reason: The model allows for depth, but fits amplified reads less well than UMIs.
  - level: 1
    methods: [umi_models]
    when: {sequencing: smartseq2}
    reason: This model describes UMI counts. Amplified reads are far noisier than it assumes.
  - level: 3
    methods: [log_scaling]
    reason: Scaling for depth and a shifted logarithm do as well as any transformation in benchmarks.
  - level: 3
    methods: [umi_models]
    reason: A count model removes the effect of depth from UMIs. Experts disagree on whether it beats the logarithm.
examples:
  - {choice: LogNormalize, level: 3}
  - {choice: SCTransform, facts: {sequencing: smartseq2}, level: 1}
  - {choice: no_normalization, level: 0}
