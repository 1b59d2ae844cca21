id: gene-lists-need-labels
title: Gene lists can be read by cell type only if types were named
decision_type: annotation_deg_consistency
paradigms: [scrna]
exception: true
confidence: L-Anecdotal
indirect: No paper is needed. A step cannot examine what an earlier step did not produce.
grades:
  - level: 1
    methods: [all_major_types_covered, scarce_types_skipped_and_stated, hits_screened_for_contamination, scarce_types_skipped_and_hits_screened, selective_deg_only, significant_types_only, all_cells_pooled, contradiction_ignored]
    when: {has_labels: false}
    reason: No cell types were named, so there are no labels for this to rest on.
examples:
  - {choice: all_major_types_covered, facts: {has_labels: false}, level: 1}
  - {choice: all_major_types_covered, level: 3}
