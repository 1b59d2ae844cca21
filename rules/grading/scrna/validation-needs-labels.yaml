id: validation-needs-labels
title: Labels can be checked only if there are some
decision_type: annotation_validation
paradigms: [scrna]
exception: true
confidence: L-Anecdotal
indirect: No paper is needed. A step cannot examine what an earlier step did not produce.
grades:
  - level: 1
    methods: [marker_dotplot_validated, independent_reference, second_tool_same_reference, orthogonal_validation, confidence_scores, umap_inspection]
    when: {has_labels: false}
    reason: No cell types were named, so there are no labels for this to rest on.
examples:
  - {choice: independent_reference, facts: {has_labels: false}, level: 1}
  - {choice: independent_reference, level: 3}
