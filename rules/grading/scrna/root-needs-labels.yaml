id: root-needs-labels
title: A root can rest on labels only if there are some
decision_type: trajectory_validation
paradigms: [scrna]
exception: true
confidence: L-Anecdotal
indirect: No paper is needed. A step cannot examine what an earlier step did not produce.
grades:
  - level: 1
    methods: [trajectory_on_validated_annotation]
    when: {has_labels: false}
    reason: No cell types were named, so there are no labels for this to rest on.
examples:
  - {choice: trajectory_on_validated_annotation, facts: {has_labels: false}, level: 1}
  - {choice: trajectory_on_validated_annotation, facts: {labels_checked: true}, level: 3}
