id: drug-response-power
title: The number of cell lines has to fit the correlation that is sought
decision_type: ic50_sample_size
paradigms: [pan]
confidence: L-Evidenced
citations: [schonbrodt2013, iorio2016]
grades:
  - level: 0
    methods: [conclusive]
    when: {n_cell_lines: {lt: 10}}
    reason: With fewer than ten lines a strong correlation often arises by chance.
  - level: 0
    methods: [powered]
    when: {n_cell_lines: {lt: 30}}
    reason: Fewer than 30 lines were measured for this drug, so the stated sample size is false.
  - level: 1
    methods: [n_less_than_10, n_10_to_30]
    when: {n_cell_lines: {gte: 30}}
    reason: The stated sample size is not that of this study.
  - level: 1
    methods: [conclusive]
    when: {n_cell_lines: {lt: 30}}
    reason: With so few lines the interval of a correlation spans about 0.4 on either side, so the result is only exploratory.
  - level: 1
    methods: [conclusive]
    when: {n_cell_lines: {lt: 47}, expected_correlation: {lt: 0.5}}
    reason: A correlation of 0.4 takes about 47 lines for 80% power, and a weaker one more.
  - level: 1
    methods: [conclusive]
    when: {n_cell_lines: {lt: 85}, expected_correlation: {lt: 0.4}}
    reason: A correlation of 0.3 takes about 85 lines for 80% power, and a weaker one more.
  - level: 1
    methods: [conclusive]
    when: {n_cell_lines: {lt: 194}, expected_correlation: {lt: 0.3}}
    reason: A correlation of 0.2 takes about 194 lines for 80% power.
  - level: 3
    methods: [n_gte_30_with_power_analysis]
    reason: The lines give about 80% power or more for the correlation that is sought.
  - level: 3
    methods: [n_gte_30]
    when: {n_cell_lines: {gte: 194}}
    reason: Some two hundred lines or more give power for even a weak correlation.
  - level: 2
    methods: [no_sample_size_check]
    when: {n_cell_lines: {gte: 194}}
    reason: The lines are enough, but the analysis does not show it.
  - level: 2
    methods: [n_gte_30]
    reason: The lines are enough here, though 30 is no general guarantee.
  - level: 1
    methods: [no_sample_size_check]
    reason: Many drugs were measured in few lines, and without a count the result cannot be weighed.
  - level: 2
    methods: [exploratory_with_intervals]
    when: {n_cell_lines: {lt: 10}}
    reason: Honest, but so few lines say next to nothing.
  - level: 3
    methods: [exploratory_with_intervals]
    when: {n_cell_lines: {lt: 30}}
    reason: The lines are too few for a firm conclusion, and the interval shows it.
  - level: 3
    methods: [exploratory_with_intervals]
    when: {n_cell_lines: {lt: 47}, expected_correlation: {lt: 0.5}}
    reason: The lines are too few for this correlation, and the interval shows it.
  - level: 3
    methods: [exploratory_with_intervals]
    when: {n_cell_lines: {lt: 85}, expected_correlation: {lt: 0.4}}
    reason: The lines are too few for this correlation, and the interval shows it.
  - level: 3
    methods: [exploratory_with_intervals]
    when: {n_cell_lines: {lt: 194}, expected_correlation: {lt: 0.3}}
    reason: The lines are too few for this correlation, and the interval shows it.
  - level: 2
    methods: [exploratory_with_intervals]
    reason: Cautious, but the lines are enough to test the hypothesis.
examples:
  - {choice: n_gte_30_with_power_analysis, level: 3}
  - {choice: n_gte_30_with_power_analysis, facts: {n_cell_lines: 12}, level: 0}
  - {choice: n_gte_30_with_power_analysis, facts: {n_cell_lines: 50, expected_correlation: 0.3}, level: 1}
  - {choice: exploratory_with_intervals, facts: {n_cell_lines: 50, expected_correlation: 0.3}, level: 3}
