id: labels-fit-the-reference
title: Transferred labels are only as good as the reference
decision_type: annotation_method
paradigms: [scrna]
confidence: L-Consensus
citations: [abdelaal2019, aran2019, heumos2023]
grades:
  - level: 0
    methods: [guessed_labels]
    reason: The labels rest on no evidence about the cells' genes.
  - level: 1
    methods: [no_annotation]
    reason: Numbered clusters cannot be compared with anything that is known.
  - level: 1
    methods: [single_marker]
    reason: One gene is often undetected or shared between types.
  - level: 1
    methods: [copy_number]
    when: {sampled_tissue: {not: tumor}}
    reason: There are no malignant cells, so inferred copy number is noise.
  - level: 3
    methods: [copy_number]
    reason: Copy number tells malignant cells from their normal relatives, which markers cannot.
  - level: 0
    methods: [transfer]
    when: {reference_match: unmatched, cell_goal: new_state}
    reason: The classifier forces every cell into a label from another setting, and so hides the state that is sought.
  - level: 1
    methods: [transfer, SingleR_with_CellTypist_cross_validation]
    when: {reference_match: unmatched}
    reason: The references lack these cells, so classifiers give confident wrong labels, and may agree on them.
  - level: 2
    methods: [reference_with_marker_check]
    when: {reference_match: unmatched}
    reason: Markers catch the worst errors, but the reference offers the wrong names to begin with.
  - level: 3
    methods: [reference_with_marker_check]
    reason: The reference gives reproducible labels, and markers catch its mistakes.
  - level: 2
    methods: [manual_marker]
    when: {reference_match: matched, cell_goal: known_types}
    reason: Sound, but less reproducible and less fine than checked labels from the matching reference.
  - level: 3
    methods: [manual_marker]
    reason: Known markers name the types with no reliance on a reference, and leave room for new states.
  - level: 1
    methods: [transfer, marker_scoring, language_model_labels]
    when: {cell_goal: new_state}
    reason: Unchecked automatic labels give a new state the name of its nearest known type.
  - level: 2
    methods: [SingleR_with_CellTypist_cross_validation]
    when: {cell_goal: new_state}
    reason: Disagreement can point to a new state, but neither classifier can name it.
  - level: 3
    methods: [SingleR_with_CellTypist_cross_validation]
    reason: Two classifiers with separate references expose each other's mistakes.
  - level: 2
    methods: [all]
    reason: Automatic labels are mostly right for common types, but nothing here checks them.
examples:
  - {choice: reference_with_marker_check, facts: {reference_match: matched}, level: 3}
  - {choice: SingleR, facts: {reference_match: unmatched}, level: 1}
