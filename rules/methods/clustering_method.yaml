decision_type: clustering_method
methods:
  skipped:
    about: skip
options:
- skipped
skip: skipped
