id: correction-error-rate
title: A correction is only as good as its error rate
decision_type: multiple_testing_correction
paradigms: [deg, pan, scrna]
exception: true
confidence: L-Anecdotal
citations: [benjamini1995]
indirect: The paper defines the rate. The limits are convention and our judgement.
grades:
  - level: 0
    methods: [all]
    when: {error_rate: {gt: 0.25}}
    reason: More than a quarter of the findings may be false.
  - level: 1
    methods: [all]
    when: {error_rate: {gt: 0.1}}
    reason: An error rate above 10% makes an unreliable list.
  - level: 0
    methods: [all]
    when: {error_rate: {lt: 1.0e-20}}
    reason: Next to nothing can pass, so real changes are reported as absent.
examples:
  - {choice: BH at 50%, level: 0}
  - {choice: BH at 5%, level: 3}
