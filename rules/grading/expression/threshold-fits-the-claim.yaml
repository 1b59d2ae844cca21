id: threshold-fits-the-claim
title: A claim about effect size has to be tested
decision_type: significance_threshold
paradigms: [deg, pan, scrna]
when: {has_p_values: true, effect_claim: {not: unstated}}
exception: true
confidence: L-Evidenced
citations: [mccarthy2009, love2014]
grades:
  - level: 2
    methods: [padj_threshold, p_raw_threshold]
    when: {effect_claim: any_change, logfc_cutoff: {gt: 0}}
    reason: Any change is of interest here, and a fold-change threshold discards the small real ones.
  - level: 1
    methods: [padj_threshold, p_raw_threshold]
    when: {effect_claim: large_change, logfc_cutoff: {lt: 0.25}}
    reason: Significance shows that a gene changes, not that the change is large.
  - level: 2
    methods: [padj_threshold, p_raw_threshold]
    when: {effect_claim: large_change, fold_change_tested: false}
    reason: A cut on the estimated fold change gives no error rate for the claim that the change is large.
  - level: 2
    methods: [padj_threshold, p_raw_threshold]
    when: {effect_claim: large_change, logfc_cutoff: {lt: 1}}
    reason: The test is against a smaller change than the twofold one that is claimed.
examples:
  - {choice: TREAT, facts: {effect_claim: large_change}, level: 3}
  - {choice: padj <= 0.05, facts: {effect_claim: large_change}, level: 1}
