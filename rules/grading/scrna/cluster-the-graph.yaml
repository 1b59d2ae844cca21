id: cluster-the-graph
title: Graph communities find cell types of any size and shape
decision_type: clustering_method
paradigms: [scrna]
confidence: L-Confirmed
citations: [traag2019, duo2018, grabski2023, chari2023]
grades:
  - level: 2
    methods: [no_clustering]
    when: {topology: [linear, tree, cyclic]}
    reason: On a continuum clusters are only bins, though they help to name its stages.
  - level: 1
    methods: [no_clustering]
    reason: With no groups, populations that a reference lacks go unseen.
  - level: 1
    methods: [all]
    when: {resolution: {lt: 0.01}}
    reason: So low a resolution puts nearly all cells in one cluster.
  - level: 1
    methods: [all]
    when: {resolution: {gt: 10}}
    reason: So high a resolution cuts every population into pieces.
  - level: 1
    methods: [manual_gating]
    reason: Borders drawn on a distorted picture cannot be reproduced.
  - level: 1
    methods: [all]
    when: {clustered_on: picture}
    reason: Two dimensions distort neighbourhoods, so clusters split and merge by accident.
  - level: 1
    methods: [all]
    when: {clustered_on: genes}
    reason: Across thousands of noisy genes, distances say little about cell type.
  - level: 2
    methods: [significance_clustering]
    when: {topology: [linear, tree, cyclic]}
    reason: The test asks whether groups are discrete, which the stages of a continuum are not.
  - level: 3
    methods: [Leiden, significance_clustering]
    reason: It finds well-connected groups of any size and shape.
  - level: 3
    methods: [metacells]
    when: {topology: [linear, tree, cyclic]}
    reason: Small groups summarize a continuum without claiming borders in it.
  - level: 2
    methods: [Louvain]
    reason: It usually agrees with Leiden, but can return communities that are badly connected.
  - level: 1
    methods: [kmeans, hierarchical]
    when: {cell_diversity: atlas}
    reason: It favours round groups of similar size, so rare types are absorbed and common ones split.
  - level: 2
    methods: [all]
    reason: It recovers distinct types, but does less well than Leiden on large or uneven populations.
examples:
  - {choice: Leiden, level: 3}
  - {choice: kmeans, facts: {cell_diversity: atlas}, level: 1}
