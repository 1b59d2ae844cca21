id: order-needs-labels
title: An order can be compared with labels only if there are some
decision_type: trajectory_annotation_consistency
paradigms: [scrna]
exception: true
confidence: L-Anecdotal
indirect: No paper is needed. A step cannot examine what an earlier step did not produce.
grades:
  - level: 1
    methods: [trajectory_annotation_validated, conflict_resolved, annotation_mismatch_noted, labels_changed_to_fit, contradiction_ignored]
    when: {has_labels: false}
    reason: No cell types were named, so there are no labels for this to rest on.
examples:
  - {choice: trajectory_annotation_validated, facts: {has_labels: false}, level: 1}
  - {choice: trajectory_annotation_validated, level: 3}
