decision_type: doublet_detection
methods:
  skipped:
    about: skip
options:
- skipped
skip: skipped
