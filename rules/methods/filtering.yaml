decision_type: filtering
skip: no_filtering
options: [filterByExpr, CPM_filter_min_samples, mean_expression_filter, independent_filtering, variance_filter, group_difference_filter, no_filtering]
topic: [filter, filters, filtered, filtering, prefilter, prefiltered, prefiltering, gene filter, gene filtering, low count filter, low count filtering]
words: >-
  edger deseq decoupler dc least at min minimum above below under fewer less greater smallest size
  half drop dropped exclude threshold cutoff cut low lowly weakly top percent zero abundance
methods:
  filterByExpr:
    about: edgeR's filter, which keeps genes with enough CPM in as many samples as the smallest group
    aliases: [filter by expression]
    absorbs: [CPM_filter_min_samples, mean_expression_filter]
    sets: {prefilter: abundance}
  CPM_filter_min_samples:
    about: keep genes above a CPM cut-off in a minimum number of samples
    aliases: [CPM, CPM filter, counts per million, log CPM]
    absorbs: [mean_expression_filter]
    sets: {prefilter: abundance}
  mean_expression_filter:
    about: keep genes whose mean or total value passes a fixed cut-off
    aliases: [mean expression, average expression, mean count, mean counts, total count, total counts, total reads, rowSums, rowMeans, baseMean, count threshold, count filter, TPM filter, FPKM filter, mean TPM, expression threshold]
    implied_by: [low count, low counts, low expression, lowly expressed, low expressed, min count, minimum count, low count filter, low count filtering]
    patterns: ['(?:counts?|reads|tpm|fpkm) {GT} [0-9.]+', '(?:{GT}|fewer than|less than|<) \d+ (?:counts|reads)']
    sets: {prefilter: abundance}
  independent_filtering:
    about: leave it to DESeq2, which filters on mean count when it adjusts p-values
    aliases: [independent filter, DESeq2 default, DESeq2 default filtering, automatic filtering]
    sets: {prefilter: none}
  variance_filter:
    about: keep the genes with the highest overall variance
    aliases: [variance, most variable, highly variable, top variable, low variance, IQR, varFilter, rowVars, MAD filter]
    sets: {prefilter: variance}
  group_difference_filter:
    about: keep the genes that differ most between the groups, then test them
    aliases: [group difference, fold change, logFC, log2FC, log fold change, p value filter, filter by p value, difference between groups]
    sets: {prefilter: abundance}
  no_filtering:
    about: test every gene
    aliases: [unfiltered, keep all genes, kept all genes, retain all genes, all genes kept, all genes retained]
    sets: {prefilter: none}
