id: filter-independent-of-groups
title: A gene filter must not look at the comparison
decision_type: filtering
paradigms: [deg, pan]
confidence: L-Confirmed
citations: [bourgon2010, chen2016, love2014]
grades:
  - level: 0
    methods: [group_difference_filter]
    reason: Picking genes by the difference that is then tested makes the remaining p-values too small.
  - level: 2
    methods: [variance_filter]
    reason: Overall variance ignores the groups, but it suits only unmoderated tests and drops modest changes.
  - level: 3
    methods: [no_filtering]
    when: {n_tests: {lte: 100}}
    reason: With a short list of genes chosen in advance there is nothing to gain by filtering.
  - level: 2
    methods: [no_filtering]
    reason: Genes with almost no reads stay in, which is harmless only if the test filters for itself, as DESeq2 does.
  - level: 2
    methods: [mean_expression_filter]
    when: {uneven_depth: true, data_category: [raw_counts, umi_counts]}
    reason: A cut-off on raw counts is decided by the deepest libraries when depths differ this much.
  - level: 3
    methods: [filterByExpr, CPM_filter_min_samples, mean_expression_filter, independent_filtering]
    reason: Removing genes with too little signal, blind to the comparison, adds power and keeps error control.
examples:
  - {choice: filterByExpr, level: 3}
  - {choice: no_filtering, level: 2}
  - {choice: group_difference_filter, level: 0}
