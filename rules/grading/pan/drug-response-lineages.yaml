id: drug-response-lineages
title: Pooled cell lines need lineage in the model
decision_type: ic50_sample_size
paradigms: [pan]
exception: true
confidence: L-Evidenced
citations: [iorio2016]
grades:
  - level: 1
    methods: [conclusive]
    when: {pooled_lineages: true, by_cancer_type: false}
    reason: Lineages differ in both expression and drug response, so a pooled correlation can reflect tissue alone.
  - level: 2
    methods: [exploratory_with_intervals]
    when: {pooled_lineages: true, by_cancer_type: false}
    reason: Even an exploratory estimate over pooled lineages can reflect tissue alone.
  - level: 2
    methods: [conclusive]
    when: {pooled_lineages: false, by_cancer_type: true}
    reason: There is one lineage, so the term has to be dropped.
examples:
  - {choice: n_gte_30_with_power_analysis, facts: {pooled_lineages: true}, level: 1}
  - {choice: powered_with_lineage_covariate, facts: {pooled_lineages: true}, level: 3}
