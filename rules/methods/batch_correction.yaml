decision_type: batch_correction
methods:
  skipped:
    about: skip
options:
- skipped
skip: skipped
