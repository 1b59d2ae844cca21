id: threshold-error-rate
title: The cut-off has to bound the error rate
decision_type: significance_threshold
paradigms: [deg, pan, scrna]
when: {has_p_values: true}
confidence: L-Confirmed
citations: [benjamini1995, bender2001, subramanian2005]
grades:
  - level: 0
    methods: [padj_threshold]
    when: {padj_cutoff: 0}
    reason: No gene can pass, so real changes are reported as absent.
  - level: 0
    methods: [p_raw_threshold]
    when: {p_cutoff: 0}
    reason: No gene can pass, so real changes are reported as absent.
  - level: 1
    methods: [padj_threshold]
    when: {padj_cutoff: {lt: 1.0e-20}}
    reason: So strict a cut-off drops nearly all real changes.
  - level: 1
    methods: [p_raw_threshold]
    when: {p_cutoff: {lt: 1.0e-20}}
    reason: So strict a cut-off drops nearly all real changes.
  - level: 1
    methods: [logfc_only]
    when: {logfc_cutoff: {lt: 0.1}}
    reason: Nearly every gene passes so small a cut-off.
  - level: 0
    methods: [padj_threshold]
    when: {padj_cutoff: {gt: 0.25}}
    reason: More than a quarter of the reported genes may be false.
  - level: 1
    methods: [padj_threshold]
    when: {padj_cutoff: {gt: 0.1}}
    reason: A false discovery rate above 10% makes an unreliable list.
  - level: 1
    methods: [padj_threshold]
    when: {p_adjusted: false, n_tests: {gt: 1}}
    reason: No correction was made, so the values that this cut-off calls adjusted are raw.
  - level: 2
    methods: [padj_threshold]
    when: {padj_cutoff: {gt: 0.05}, aim: confirmatory}
    reason: A 10% error rate suits a screen better than a confirmation.
  - level: 3
    methods: [padj_threshold]
    reason: A conventional cut-off on adjusted p-values bounds the error rate of the reported list.
  - level: 3
    methods: [p_raw_threshold]
    when: {n_tests: {lte: 1}, p_cutoff: {lte: 0.05}}
    reason: For one planned test the raw p-value is the right measure.
  - level: 1
    methods: [p_raw_threshold]
    when: {n_tests: {lte: 20}, p_cutoff: {lte: 0.1}}
    reason: This raw cut-off makes a chance finding likely, even among few tests.
  - level: 2
    methods: [p_raw_threshold]
    when: {p_cutoff: {lte: 0.00001}}
    reason: So strict a raw cut-off acts like a family-wise correction, though it states no error rate.
  - level: 1
    methods: [p_raw_threshold]
    when: {p_cutoff: {lte: 0.001}}
    reason: A strict raw cut-off still lets chance findings through, at an unknown rate.
  - level: 0
    methods: [p_raw_threshold]
    reason: This cut-off on raw p-values fills the list with chance findings.
  - level: 2
    methods: [logfc_only, top_genes]
    when: {purpose: markers}
    reason: Markers are picked by rank and effect, since their p-values are not evidence.
  - level: 1
    methods: [logfc_only, top_genes]
    reason: It ignores the uncertainty that the test measured, so the list has no known error rate.
  - level: 2
    methods: [no_threshold]
    when: {aim: screen, effect_claim: {not: large_change}}
    reason: A full ranking suits a ranked enrichment test, but it names no genes as changed.
  - level: 1
    methods: [no_threshold]
    reason: The study's claim needs a decision for each gene, and a ranking makes none.
examples:
  - {choice: "FDR < 0.05 & |log2FC| > 1", level: 3}
  - {choice: p < 0.05, level: 0}
  - {choice: p < 0.05, facts: {n_tests: 1}, level: 3}
