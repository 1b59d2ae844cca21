decision_type: hv_gene_selection
methods:
  skipped:
    about: skip
options:
- skipped
skip: skipped
