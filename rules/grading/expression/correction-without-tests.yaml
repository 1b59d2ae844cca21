id: correction-without-tests
title: A description has no p-values to correct
decision_type: multiple_testing_correction
paradigms: [deg, pan, scrna]
when: {has_p_values: false}
confidence: L-Consensus
citations: [bender2001]
grades:
  - level: 3
    methods: [no_correction]
    reason: No test was run, so there is nothing to correct.
  - level: 1
    methods: [all]
    reason: No test was run, and naming a correction suggests error control that does not exist.
examples:
  - {choice: no_correction, facts: {has_p_values: false}, level: 3}
  - {choice: BH, facts: {has_p_values: false}, level: 1}
