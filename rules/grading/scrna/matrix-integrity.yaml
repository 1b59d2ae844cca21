id: matrix-integrity
title: A matrix has to be what the analysis takes it for
decision_type: api_data_integrity
paradigms: [scrna]
confidence: L-Anecdotal
citations: [abeysooriya2021, heumos2023]
indirect: No study grades these checks. They follow from documented corruption of gene names and from how tools treat their input.
grades:
  - level: 0
    methods: [spreadsheet_review]
    reason: Spreadsheets silently turn gene names into dates, and the saved table keeps the damage.
  - level: 3
    methods: [validation_with_id_harmonization]
    when: {batch_separation: mixed_protocols}
    reason: The values and identifiers are checked, and genes match across sources.
  - level: 2
    methods: [validation_with_id_harmonization]
    reason: The checks are sound, but all samples share one annotation, so remapping can only lose genes.
  - level: 2
    methods: [DETAILED_with_validation]
    when: {batch_separation: mixed_protocols}
    reason: Each source is checked, but their gene annotations differ, so renamed genes drop out of the merge.
  - level: 3
    methods: [DETAILED_with_validation]
    reason: Checking scale, identifiers and metadata catches the faults that later steps would hide.
  - level: 1
    methods: [all]
    when: {batch_separation: mixed_protocols}
    reason: Sources with different annotations and scales are merged on trust.
  - level: 3
    methods: [basic_check]
    when: {downloaded: false}
    reason: The matrix comes from a known pipeline, so a quick look is enough.
  - level: 2
    methods: [basic_check]
    reason: It catches a transposed or truncated file, but not logged values or mislabelled samples.
  - level: 2
    methods: [no_validation]
    when: {downloaded: false}
    reason: The pipeline is known, though a swapped sample would go unseen.
  - level: 1
    methods: [no_validation]
    reason: Public matrices are often transformed or filtered in ways that their names do not show.
examples:
  - {choice: DETAILED_with_validation, level: 3}
  - {choice: no_validation, level: 1}
