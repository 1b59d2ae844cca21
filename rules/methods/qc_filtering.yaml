decision_type: qc_filtering
methods:
  skipped:
    about: skip
options:
- skipped
skip: skipped
