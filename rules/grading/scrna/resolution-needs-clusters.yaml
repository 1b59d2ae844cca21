id: resolution-needs-clusters
title: A resolution can be settled only for a clustering
decision_type: clustering_resolution
paradigms: [scrna]
exception: true
confidence: L-Anecdotal
indirect: No paper is needed. A step cannot examine what an earlier step did not produce.
grades:
  - level: 1
    methods: [silhouette_optimization, stability_sweep, significance_test, marker_guided, marker_p_values, tuned_to_expectation, fixed_resolution]
    when: {has_clusters: false}
    reason: The cells were not clustered, so there are no clusters to examine.
examples:
  - {choice: significance_test, facts: {has_clusters: false}, level: 1}
  - {choice: significance_test, level: 3}
