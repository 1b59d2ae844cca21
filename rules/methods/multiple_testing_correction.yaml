decision_type: multiple_testing_correction
skip: no_correction
options: [BH, BY, Storey_q_value, Bonferroni, Holm, no_correction]
topic: [correction, corrections, correct, corrected, correcting, adjustment, adjust, adjusted, adjusting, multiple testing, multiple comparisons, multiple test, multiplicity]
words: >-
  multiple hypothesis hypotheses rate error family wise step up down q padj pval pvals threshold cutoff
  false positive discovery discoveries limit deseq edger limma corr thousands many simultaneous
groups:
  false_discovery: [BH, Storey_q_value, IHW, permutation_FDR]
  family_wise: [Bonferroni, Holm]
methods:
  BH:
    about: Benjamini-Hochberg control of the false discovery rate
    aliases: [Benjamini Hochberg, Benjamini and Hochberg, Benjamini & Hochberg, fdr_bh, BH_FDR, fdr_tsbh]
    implied_by: [FDR, false discovery rate, fdrcorrection, false_discovery_control]
    sets: {p_adjusted: true}
  BY:
    about: Benjamini-Yekutieli control of the false discovery rate under any dependence
    aliases: [Benjamini and Yekutieli, fdr_by, by]
    sets: {p_adjusted: true}
  Storey_q_value:
    about: q-values, which estimate the share of true nulls
    aliases: [Storey, Storeys, local FDR, fdrtool]
    implied_by: [qvalue, qvalues]
    sets: {p_adjusted: true}
  IHW:
    about: false discovery control with weights or stages
    aliases: [independent hypothesis weighting, stageR]
    absorbs: [BH]
    sets: {p_adjusted: true}
  permutation_FDR:
    about: a false discovery rate estimated by permuting labels
    aliases: [permutation, permutations, empirical FDR]
    sets: {p_adjusted: true}
  Bonferroni:
    about: Bonferroni control of the family-wise error rate
    aliases: [bonf, Sidak]
    implied_by: [FWER, family wise error rate]
    sets: {p_adjusted: true}
  Holm:
    about: Holm's step-down control of the family-wise error rate
    aliases: [Holms, Holm Bonferroni, Bonferroni Holm, Holm Sidak, Hochberg, Hommel]
    sets: {p_adjusted: true}
  no_correction:
    about: leave the p-values unadjusted
    aliases: [uncorrected, unadjusted, nominal, raw p, raw p value, raw p values, p_raw]
    sets: {p_adjusted: false}
