decision_type: scRNA_normalization
methods:
  skipped:
    about: skip
options:
- skipped
skip: skipped
