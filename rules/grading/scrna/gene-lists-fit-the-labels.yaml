id: gene-lists-fit-the-labels
title: Gene lists have to be read with the cell types in mind
decision_type: annotation_deg_consistency
paradigms: [scrna]
confidence: L-Anecdotal
citations: [crowell2020, young2020, squair2021]
indirect: No study grades this check. It follows from work on tests within cell types and on ambient RNA.
grades:
  - level: 0
    methods: [contradiction_ignored]
    reason: The lists contradict the labels, so one of them is wrong.
  - level: 0
    methods: [significant_types_only]
    reason: Hiding the types with no hits makes chance findings look specific.
  - level: 1
    methods: [all_cells_pooled]
    reason: A change in the mix of cell types passes for a change in expression.
  - level: 1
    methods: [not_checked]
    reason: Mislabelled cells and stray transcripts would show in the lists, and nobody looks.
  - level: 1
    methods: [all_major_types_covered, scarce_types_skipped_and_stated, selective_deg_only]
    when: {ambient_rna: true}
    reason: Ambient RNA puts another lineage's genes among the hits, and they are reported as this type's own.
  - level: 2
    methods: [selective_deg_only]
    reason: Sound for that type, but it cannot show that the change is specific to it.
  - level: 2
    methods: [all_major_types_covered, hits_screened_for_contamination]
    when: {scarce_types: true}
    reason: Some types have too few cells to test, and their empty lists read as no change.
  - level: 2
    methods: [hits_screened_for_contamination, scarce_types_skipped_and_hits_screened]
    when: {ambient_rna: false}
    reason: Nothing points to contamination, so the hits that are set aside may be real.
  - level: 3
    methods: [all]
    reason: Every type that can be tested is reported, so a change can be called specific or shared.
examples:
  - {choice: all_major_types_covered, level: 3}
  - {choice: all_major_types_covered, facts: {ambient_rna: true}, level: 1}
