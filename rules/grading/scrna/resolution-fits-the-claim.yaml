id: resolution-fits-the-claim
title: A new population needs more evidence than a known one
decision_type: clustering_resolution
paradigms: [scrna]
confidence: L-Evidenced
citations: [zappia2018, grabski2023, zhang2019]
grades:
  - level: 0
    methods: [tuned_to_expectation]
    reason: Some resolution will show almost any hoped-for cluster, so finding it proves nothing.
  - level: 0
    methods: [marker_p_values]
    when: {cell_goal: new_state}
    reason: Any split yields significant markers, because the same data made the split.
  - level: 1
    methods: [marker_p_values]
    reason: Any split yields significant markers, so this keeps clusters that are noise.
  - level: 1
    methods: [fixed_resolution]
    when: {resolution: {gt: 2}}
    reason: So high a resolution cuts uniform populations into pieces.
  - level: 1
    methods: [fixed_resolution]
    when: {resolution: {lt: 0.1}}
    reason: So low a resolution merges distinct types.
  - level: 1
    methods: [all]
    when: {resolution: {lt: 0.01}}
    reason: So low a resolution puts nearly all cells in one cluster.
  - level: 1
    methods: [all]
    when: {resolution: {gt: 10}}
    reason: So high a resolution cuts every population into pieces.
  - level: 1
    methods: [significance_test, stability_sweep, silhouette_optimization]
    when: {cell_goal: new_state, n_patients: {lte: 1}}
    reason: With one donor, nothing can tell a new state from a peculiarity of that donor.
  - level: 2
    methods: [significance_test]
    when: {cell_goal: new_state, n_patients: {lte: 2}}
    reason: The test tells the split from noise, but two donors cannot show that the state recurs.
  - level: 3
    methods: [significance_test]
    reason: A test that allows for the clustering tells real splits from noise.
  - level: 2
    methods: [stability_sweep, silhouette_optimization]
    when: {cell_goal: new_state}
    reason: Stable or compact clusters can still be noise or one donor, so a new state needs a test.
  - level: 1
    methods: [all]
    when: {cell_goal: new_state}
    reason: Nothing here shows that the new cluster is more than an accident of the resolution.
  - level: 2
    methods: [silhouette_optimization]
    when: {cell_diversity: atlas}
    reason: Silhouette width favours a few broad groups, and merges related types.
  - level: 3
    methods: [stability_sweep, silhouette_optimization, marker_guided]
    reason: Several resolutions are compared by a stated criterion.
  - level: 1
    methods: [all]
    when: {cell_diversity: atlas}
    reason: One unchecked resolution will not separate dozens of related types.
  - level: 2
    methods: [all]
    reason: A usual resolution serves for broad types, as clusters can be merged under one label.
examples:
  - {choice: silhouette_optimization, level: 3}
  - {choice: marker_p_values, facts: {cell_goal: new_state}, level: 0}
