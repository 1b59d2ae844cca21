id: clusters-fit-the-labels
title: What is said of clusters and labels has to match the markers
decision_type: cluster_annotation_consistency
paradigms: [scrna]
confidence: L-Anecdotal
citations: [luecken2019, heumos2023, grabski2023]
indirect: No study grades this check. It follows from guidance on annotation and from work on overclustering.
grades:
  - level: 0
    methods: [contradiction_ignored]
    reason: Labels that the markers contradict carry into every later result.
  - level: 0
    methods: [every_cluster_a_type]
    when: {topology: [linear, tree, cyclic]}
    reason: On a continuum clusters are only bins, so these types do not exist.
  - level: 1
    methods: [every_cluster_a_type]
    reason: The number of clusters follows from the resolution, and several often belong to one type.
  - level: 0
    methods: [consistent_with_cross_validation]
    when: {label_conflict: true}
    reason: One cluster mixes two lineages, so the claim of agreement is false.
  - level: 3
    methods: [consistent_with_cross_validation]
    reason: Clusters and labels were compared and agree. Several clusters under one label are normal.
  - level: 1
    methods: [not_checked]
    reason: A cluster that mixes lineages would go unseen.
  - level: 1
    methods: [all]
    when: {label_conflict: false}
    reason: The markers show no conflict, so this reports or repairs one that is not there.
  - level: 3
    methods: [conflict_resolved]
    reason: The mixed cluster is put right before anything is built on it.
  - level: 2
    methods: [mismatch_noted]
    reason: The conflict is disclosed, but the doubtful label stays in use.
examples:
  - {choice: consistent_with_cross_validation, level: 3}
  - {choice: consistent_with_cross_validation, facts: {label_conflict: true}, level: 0}
