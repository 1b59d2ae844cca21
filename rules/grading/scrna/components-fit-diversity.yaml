id: components-fit-diversity
title: The number of components has to fit the sample's diversity
decision_type: pca_dimension
paradigms: [scrna]
confidence: L-Evidenced
citations: [germain2020, luecken2019]
indirect: No paper fixes a number. Benchmarks show that too few components cost more than too many.
grades:
  - level: 1
    methods: [elbow_selection, JackStraw, fixed_number]
    when: {n_comps: {gte: 500}}
    reason: So many components keep nearly all the noise.
  - level: 2
    methods: [elbow_selection, JackStraw]
    when: {n_comps: {gt: 100}}
    reason: The later components are noise, which blurs neighbourhoods.
  - level: 1
    methods: [elbow_selection, JackStraw]
    when: {n_comps: {lte: 3}}
    reason: So few components merge all but the most distinct types.
  - level: 2
    methods: [elbow_selection]
    when: {cell_diversity: atlas}
    reason: The elbow marks the large sources of variance, and rare types lie beyond it.
  - level: 3
    methods: [elbow_selection, JackStraw]
    reason: The number is drawn from the data.
  - level: 2
    methods: [arbitrary_number]
    reason: Results are fairly robust to the number, but nothing shows that this one fits.
  - level: 1
    methods: [all_components]
    reason: Keeping every component keeps all the noise.
  - level: 1
    methods: [fixed_number]
    when: {n_comps: {lte: 5}}
    reason: So few components merge all but the most distinct types.
  - level: 2
    methods: [fixed_number]
    when: {n_comps: {gt: 100}}
    reason: The later components are noise, which blurs neighbourhoods.
  - level: 1
    methods: [fixed_number]
    when: {n_comps: {lte: 10}, cell_diversity: atlas}
    reason: Ten components cannot hold dozens of types, and the rare ones are lost.
  - level: 2
    methods: [fixed_number]
    when: {n_comps: {lt: 30}, cell_diversity: atlas}
    reason: Closely related types may differ only in later components.
  - level: 2
    methods: [fixed_number]
    when: {n_comps: {lt: 15}, cell_diversity: typical}
    reason: Broad types separate, but finer ones may differ only in later components.
  - level: 3
    methods: [fixed_number]
    reason: There are enough components for this many types, and a few spare ones do little harm.
examples:
  - {choice: default_10, facts: {cell_diversity: few_types}, level: 3}
  - {choice: default_10, facts: {cell_diversity: atlas}, level: 1}
