id: cell-quality-token-limits
title: Limits that remove no cells, or nearly all, are no quality control
decision_type: qc_filtering
paradigms: [scrna]
exception: true
confidence: L-Anecdotal
citations: [luecken2019, heumos2023]
indirect: The papers give the usual limits. The bounds around them are our judgement.
grades:
  - level: 0
    methods: [all]
    when: {min_genes: {gte: 3000}, sequencing: 10X_scRNA_seq}
    reason: Most healthy cells in droplets show fewer genes than this.
  - level: 0
    methods: [all]
    when: {min_genes: {gte: 8000}}
    reason: Most healthy cells show fewer genes than this.
  - level: 0
    methods: [all]
    when: {min_counts: {gte: 20000}, sequencing: 10X_scRNA_seq}
    reason: Most healthy cells in droplets have fewer counts than this.
  - level: 0
    methods: [all]
    when: {min_counts: {gte: 5000000}}
    reason: Most healthy cells have fewer reads than this.
  - level: 0
    methods: [all]
    when: {max_genes: {lt: 50}}
    reason: Most healthy cells show more genes than this, even on a small panel.
  - level: 0
    methods: [all]
    when: {max_genes: {lt: 500}, few_genes_assayed: false}
    reason: Most healthy cells show more genes than this.
  - level: 0
    methods: [all]
    when: {qc_mito_percent: {lt: 2}, nuclei: false}
    reason: Most healthy whole cells lie above this mitochondrial limit.
  - level: 0
    methods: [all]
    when: {n_mads: {lt: 1}}
    reason: So narrow a band discards half of the healthy cells or more.
  - level: 0
    methods: [all]
    when: {trimmed_percent: {gte: 30}}
    reason: So large a share takes whole cell types with it.
  - level: 0
    methods: [all]
    when: {n_mads: {gte: 20}, cells_filtered: false}
    reason: So wide a band removes nothing, and broken cells stay in.
  - level: 0
    methods: [hard_threshold]
    when: {min_genes: {lt: 10}, min_counts: {lt: 100}, cells_filtered: false}
    reason: Every barcode passes this floor, so broken cells and near-empty barcodes stay in.
  - level: 1
    methods: [hard_threshold]
    when: {min_genes: {lt: 50}, min_counts: {lt: 100}, cells_filtered: false, few_genes_assayed: false}
    reason: Many near-empty barcodes pass so low a floor.
  - level: 1
    methods: [all]
    when: {n_mads: {gt: 8}, cells_filtered: false}
    reason: So wide a band removes next to nothing.
examples:
  - {choice: "min_genes=0, mito < 100%", level: 0}
  - {choice: "min_genes=200, mito < 10%", level: 2}
