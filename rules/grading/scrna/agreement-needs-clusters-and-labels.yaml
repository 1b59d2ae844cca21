id: agreement-needs-clusters-and-labels
title: Clusters and labels can be compared only if both exist
decision_type: cluster_annotation_consistency
paradigms: [scrna]
exception: true
confidence: L-Anecdotal
indirect: No paper is needed. A step cannot examine what an earlier step did not produce.
grades:
  - level: 1
    methods: [consistent_with_cross_validation, conflict_resolved, mismatch_noted, every_cluster_a_type, contradiction_ignored]
    when: {has_labels: false}
    reason: No cell types were named, so there are no labels for this to rest on.
  - level: 1
    methods: [consistent_with_cross_validation, conflict_resolved, mismatch_noted, every_cluster_a_type, contradiction_ignored]
    when: {has_clusters: false}
    reason: The cells were not clustered, so there are no clusters to examine.
examples:
  - {choice: consistent_with_cross_validation, facts: {has_labels: false}, level: 1}
  - {choice: consistent_with_cross_validation, level: 3}
