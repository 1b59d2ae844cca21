id: threshold-extreme-fold-change
title: A very high fold-change cut keeps mostly noisy genes
decision_type: significance_threshold
paradigms: [deg, pan, scrna]
when: {logfc_cutoff: {gt: 3}}
exception: true
confidence: L-Anecdotal
citations: [love2014]
indirect: The paper shows that the largest raw fold changes come from low counts. The limit of eightfold is our judgement.
grades:
  - level: 1
    methods: [padj_threshold, p_raw_threshold, logfc_only]
    reason: A cut above eightfold drops nearly all real changes and favours weakly expressed genes.
examples:
  - {choice: "padj < 0.05, |logFC| > 6", level: 1}
  - {choice: "padj < 0.05, |logFC| > 2", level: 3}
