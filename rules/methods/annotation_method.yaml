decision_type: annotation_method
methods:
  skipped:
    about: skip
options:
- skipped
skip: skipped
