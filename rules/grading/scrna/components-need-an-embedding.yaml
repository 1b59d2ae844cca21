id: components-need-an-embedding
title: Components can be counted only if some were made
decision_type: pca_dimension
paradigms: [scrna]
exception: true
confidence: L-Anecdotal
indirect: No paper is needed. A step cannot examine what an earlier step did not produce.
grades:
  - level: 1
    methods: [elbow_selection, JackStraw, fixed_number, arbitrary_number]
    when: {has_embedding: false}
    reason: No low-dimensional space was made, so there are no components to choose from.
examples:
  - {choice: JackStraw, facts: {has_embedding: false}, level: 1}
  - {choice: JackStraw, level: 3}
