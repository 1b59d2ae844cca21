decision_type: dim_reduction
methods:
  skipped:
    about: skip
options:
- skipped
skip: skipped
