id: labels-need-independent-checks
title: A check of the labels has to bring new evidence
decision_type: annotation_validation
paradigms: [scrna]
confidence: L-Consensus
citations: [heumos2023, abdelaal2019, luecken2019]
grades:
  - level: 0
    methods: [orthogonal_validation]
    when: {protein_evidence: false}
    reason: The study has no protein data and no spare tissue, so this check cannot have been made.
  - level: 3
    methods: [orthogonal_validation]
    reason: Protein or tissue evidence does not share the errors of the RNA labels.
  - level: 1
    methods: [independent_reference]
    when: {reference_match: unmatched}
    reason: No reference fits these cells, so a second one cannot confirm their labels.
  - level: 2
    methods: [marker_dotplot_validated, independent_reference]
    when: {cell_goal: new_state, protein_evidence: true}
    reason: It confirms the known types, but the new state could be tested in tissue and is not.
  - level: 3
    methods: [marker_dotplot_validated, independent_reference]
    reason: It tests each label against knowledge from outside the classifier.
  - level: 2
    methods: [all]
    when: {labels_checked: true}
    reason: The labels were compared with other evidence as they were made, and this adds little.
  - level: 0
    methods: [marker_not_checked]
    when: {reference_match: unmatched, has_labels: true}
    reason: No reference fits these cells and nothing checks their labels, so wrong names reach the conclusions.
  - level: 2
    methods: [confidence_scores]
    when: {reference_match: {not: unmatched}}
    reason: It removes doubtful cells, though a classifier can be confident and wrong.
  - level: 1
    methods: [second_tool_same_reference]
    reason: Two tools with one reference share its errors, so their agreement is no check.
  - level: 1
    methods: [all]
    reason: Nothing independent tests the labels, and every later result rests on them.
examples:
  - {choice: marker_dotplot_validated, level: 3}
  - {choice: second_tool_same_reference, facts: {labels_checked: false}, level: 1}
