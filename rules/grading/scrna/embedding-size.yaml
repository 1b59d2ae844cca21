id: embedding-size
title: A fixed number of components has to fit the sample's diversity
decision_type: dim_reduction
paradigms: [scrna]
exception: true
confidence: L-Evidenced
citations: [germain2020, luecken2019]
indirect: No paper fixes a number. Benchmarks show that too few components cost more than too many.
grades:
  - level: 1
    methods: [components]
    when: {n_comps: {gte: 500}}
    reason: So many components keep nearly all the noise.
  - level: 1
    methods: [components]
    when: {n_comps: {lte: 3}}
    reason: So few components merge all but the most distinct types.
  - level: 1
    methods: [PCA_fixed]
    when: {n_comps: {lte: 5}}
    reason: So few components merge all but the most distinct types.
  - level: 2
    methods: [components]
    when: {n_comps: {gt: 100}}
    reason: The later components are noise, which blurs neighbourhoods.
  - level: 1
    methods: [PCA_fixed]
    when: {n_comps: {lte: 10}, cell_diversity: atlas}
    reason: Ten components cannot hold dozens of types, and the rare ones are lost.
  - level: 2
    methods: [PCA_fixed]
    when: {n_comps: {lt: 30}, cell_diversity: atlas}
    reason: Closely related types may differ only in later components.
  - level: 2
    methods: [PCA_fixed]
    when: {n_comps: {lt: 15}, cell_diversity: typical}
    reason: Broad types separate, but finer ones may differ only in later components.
examples:
  - {choice: PCA_fixed_30, level: 3}
  - {choice: PCA_fixed_10, facts: {cell_diversity: atlas}, level: 1}
