id: cell-quality-limits
title: Quality limits have to fit the samples and the cells under study
decision_type: qc_filtering
paradigms: [scrna]
confidence: L-Consensus
citations: [luecken2019, subramanian2022, heumos2023]
grades:
  - level: 3
    methods: [check_existing_qc]
    when: {cells_filtered: true}
    reason: The cells were filtered already, so they need only a check.
  - level: 2
    methods: [all]
    when: {cells_filtered: true}
    reason: The cells were filtered already. A second filter trims healthy cells, and no look at all takes the first on trust.
  - level: 0
    methods: [no_qc, check_existing_qc]
    reason: Broken cells and near-empty barcodes stay in, and form clusters that pass for cell types.
  - level: 1
    methods: [empty_droplet_call]
    when: {sequencing: smartseq2}
    reason: Plates have no empty droplets to model, and failed wells stay in.
  - level: 2
    methods: [empty_droplet_call]
    reason: Empty droplets go, but damaged cells stay.
  - level: 3
    methods: [cluster_wise_qc]
    when: {low_rna_cells: true}
    reason: Limits set within each cluster keep cell types that hold little RNA.
  - level: 3
    methods: [hard_threshold]
    when: {low_rna_cells: true, min_genes: {lte: 100}}
    reason: A low floor keeps the cells under study, which hold little RNA.
  - level: 0
    methods: [hard_threshold]
    when: {low_rna_cells: true}
    reason: The usual fixed limits remove the very cells under study, which hold little RNA.
  - level: 1
    methods: [all]
    when: {low_rna_cells: true}
    reason: The cells under study sit in the low tail of the sample, so they are dropped as outliers.
  - level: 1
    methods: [MAD_adaptive_threshold]
    when: {n_mads: {lt: 2}}
    reason: So narrow a band discards many healthy cells.
  - level: 1
    methods: [MAD_adaptive_threshold]
    when: {n_mads: {gt: 8}}
    reason: So wide a band removes next to nothing.
  - level: 1
    methods: [MAD_adaptive_threshold]
    when: {samples_merged: true, uneven_depth: true}
    reason: One limit over samples of unlike depth removes the shallow samples' good cells.
  - level: 2
    methods: [cluster_wise_qc]
    when: {cell_diversity: few_types}
    reason: It works, but with few cell types a cluster of damaged cells sets its own limits and survives.
  - level: 3
    methods: [adaptive]
    reason: Limits drawn from the data follow each sample's own depth and quality.
  - level: 1
    methods: [hard_threshold]
    when: {few_genes_assayed: true, min_genes: {gt: 100}}
    reason: Limits made for whole transcriptomes discard most cells of a small panel.
  - level: 1
    methods: [hard_threshold]
    when: {uneven_depth: true}
    reason: The samples differ in depth, so one fixed limit is too strict for some and too lax for others.
  - level: 2
    methods: [hard_threshold]
    reason: Fixed limits serve for samples of similar depth, once their distributions have been looked at.
  - level: 2
    methods: [SD_adaptive_threshold]
    reason: It follows the data, but the outliers themselves widen a standard deviation.
  - level: 2
    methods: [percentile_based]
    reason: It follows the data, but removes the same share of cells from a good sample as from a bad one.
examples:
  - {choice: MAD5_adaptive_threshold, level: 3}
  - {choice: hard_threshold, facts: {low_rna_cells: true}, level: 0}
