id: correction-fits-the-aim
title: The number of tests and the aim decide the correction
decision_type: multiple_testing_correction
paradigms: [deg, pan, scrna]
when: {has_p_values: true}
confidence: L-Confirmed
citations: [benjamini1995, bender2001]
grades:
  - level: 3
    methods: [no_correction]
    when: {n_tests: {lte: 1}}
    reason: One test that was planned in advance needs no correction.
  - level: 1
    methods: [no_correction]
    when: {n_tests: {lte: 20}, aim: screen}
    reason: Even a few unadjusted tests make a chance finding likely.
  - level: 0
    methods: [no_correction]
    reason: Without a correction, one true null in twenty is called significant.
  - level: 2
    methods: [all]
    when: {n_tests: {lte: 1}}
    reason: A single planned test has nothing to be corrected for, and adjusting over other genes costs power.
  - level: 1
    methods: [Storey_q_value, IHW]
    when: {n_tests: {lt: 100}}
    reason: It learns from the distribution of p-values, which takes hundreds of tests.
  - level: 3
    methods: [family_wise]
    when: {aim: confirmatory}
    reason: Confirmatory claims call for control of the chance of any false positive.
  - level: 2
    methods: [false_discovery]
    when: {aim: confirmatory}
    reason: The false discovery rate tolerates some false positives, which is lenient for confirmatory claims.
  - level: 3
    methods: [false_discovery]
    reason: Controlling the false discovery rate keeps a screen's list reliable at little cost in power.
  - level: 2
    methods: [family_wise, BY]
    reason: Valid, but stricter than this aim needs, so real changes are missed.
examples:
  - {choice: BH, level: 3}
  - {choice: no_correction, level: 0}
  - {choice: no_correction, facts: {n_tests: 1}, level: 3}
  - {choice: Holm, facts: {n_tests: 5, aim: confirmatory}, level: 3}
