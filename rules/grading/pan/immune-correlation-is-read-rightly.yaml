id: immune-correlation-is-read-rightly
title: What an immune correlation means depends on which cells express the gene
decision_type: immune_expression_consistency
paradigms: [pan]
confidence: L-Emerging
citations: [aran2015, li2016, sturm2019]
indirect: No paper grades this step. The levels follow from how bulk tissue mixes cell types.
grades:
  - level: 0
    methods: [causal_claim]
    reason: A correlation across tumours cannot show that the gene controls infiltration.
  - level: 3
    methods: [signature_recomputed_without_gene]
    when: {gene_source: in_signature}
    reason: A gene inside the signature correlates with it by construction, and leaving it out removes that.
  - level: 0
    methods: [functional]
    when: {gene_source: in_signature}
    reason: The gene is part of the immune score, so the correlation is circular and says nothing about function.
  - level: 2
    methods: [attributed_to_cell_composition]
    when: {gene_source: in_signature}
    reason: It claims no function, but the correlation is still inflated by construction.
  - level: 1
    methods: [no_consistency_check, direction_inconsistent_not_discussed]
    when: {gene_source: in_signature}
    reason: The correlation is circular, and the report does not say so.
  - level: 1
    methods: [signature_recomputed_without_gene]
    reason: The gene is not in the signature, so nothing changes and the result is still not interpreted.
  - level: 3
    methods: [no_association_reported]
    when: {immune_direction: no_association}
    reason: The data show no link with infiltration, and the report says so.
  - level: 0
    methods: [no_association_reported]
    reason: The data do show a correlation, and the report denies it.
  - level: 0
    methods: [functional, attributed_to_cell_composition]
    when: {immune_direction: no_association}
    reason: The report interprets a correlation that the data do not show.
  - level: 0
    methods: [direction_consistent_with_known_function]
    when: {immune_direction: unexpected}
    reason: The correlation runs against the known function, so the stated agreement is false.
  - level: 0
    methods: [direction_inconsistent_discussed]
    when: {immune_direction: expected}
    reason: The correlation agrees with the known function, so the stated conflict is false.
  - level: 3
    methods: [attributed_to_cell_composition]
    when: {gene_source: immune_cells}
    reason: Leukocytes express the gene, so its level in tissue follows their number.
  - level: 1
    methods: [attributed_to_cell_composition]
    reason: Malignant cells express the gene, so the number of immune cells does not explain it.
  - level: 1
    methods: [functional]
    when: {gene_source: immune_cells}
    reason: Leukocytes express the gene, so the correlation may only count them and is weak evidence of function.
  - level: 2
    methods: [functional]
    when: {purified_cells: false, purity_adjusted: false}
    reason: The direction is reported truly, but purity was not allowed for and may explain it.
  - level: 3
    methods: [functional]
    reason: The direction is reported as the data show it, and set against what is known of the gene.
  - level: 1
    methods: [direction_inconsistent_not_discussed]
    reason: A result that runs against the known function may be an artefact, and the report does not ask.
  - level: 1
    methods: [no_consistency_check]
    when: {immune_direction: unexpected}
    reason: The result runs against the known function, and the report does not notice.
  - level: 2
    methods: [no_consistency_check]
    reason: Nothing false is said, but the correlation is left without an interpretation.
examples:
  - {choice: direction_consistent_with_known_function, level: 3}
  - {choice: direction_consistent_with_known_function, facts: {gene_source: in_signature}, level: 0}
  - {choice: attributed_to_cell_composition, facts: {gene_source: immune_cells}, level: 3}
