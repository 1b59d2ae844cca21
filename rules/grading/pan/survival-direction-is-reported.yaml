id: survival-direction-is-reported
title: Expression and survival need not agree, but the report has to say whether they do
decision_type: expression_survival_consistency
paradigms: [pan]
confidence: L-Emerging
citations: [smith2022, altman2012]
indirect: No paper grades this step. The levels follow from guidelines on reporting.
grades:
  - level: 3
    methods: [direction_consistent]
    when: {survival_direction: concordant}
    reason: The two results do point the same way, and the report says no more than that.
  - level: 3
    methods: [direction_inconsistent_discussed]
    when: {survival_direction: discordant}
    reason: Opposite directions are common and no error. The report shows them and weighs the explanations.
  - level: 3
    methods: [no_association_reported]
    when: {survival_direction: no_association}
    reason: The data show no link with survival, and the report says so.
  - level: 0
    methods: [direction_consistent, direction_inconsistent_discussed, no_association_reported]
    reason: The report states a relation between the two results that the data do not show.
  - level: 0
    methods: [selective_reporting]
    reason: Leaving out the result that does not fit misleads the reader.
  - level: 1
    methods: [causal_claim]
    when: {survival_direction: concordant}
    reason: Prognostic genes are seldom drivers, and two associations do not show a cause.
  - level: 0
    methods: [causal_claim]
    reason: The survival result does not even point the way that the causal claim needs.
  - level: 1
    methods: [direction_inconsistent_not_discussed, no_consistency_check]
    when: {survival_direction: discordant}
    reason: The two results suggest opposite roles, and the reader is left to take either for the conclusion.
  - level: 1
    methods: [direction_inconsistent_not_discussed]
    reason: The results are presented as opposed, which they are not.
  - level: 2
    methods: [no_consistency_check]
    reason: Nothing false is said, but the reader has to relate the results alone.
examples:
  - {choice: direction_consistent, level: 3}
  - {choice: direction_consistent, facts: {survival_direction: discordant}, level: 0}
  - {choice: direction_inconsistent_discussed, level: 3}
  - {choice: direction_inconsistent_not_discussed, level: 1}
