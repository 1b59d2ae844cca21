id: trajectory-fits-the-process
title: A trajectory needs a process, and a method that can take its shape
decision_type: trajectory_inference
paradigms: [scrna]
confidence: L-Confirmed
citations: [saelens2019, wolf2019, bergen2021, weinreb2018]
grades:
  - level: 3
    methods: [no_trajectory]
    when: {topology: [unstated, discrete]}
    reason: Nothing shows a continuous process, and any method would draw a path regardless.
  - level: 1
    methods: [no_trajectory]
    reason: The question is about a continuous process, and clusters alone do not order it.
  - level: 0
    methods: [all]
    when: {topology: discrete}
    reason: These types do not turn into one another, so any path between them is an artefact.
  - level: 0
    methods: [all]
    when: {arbitrary_root: true}
    reason: The root decides the direction, and this one rests on nothing.
  - level: 1
    methods: [picture_order]
    reason: The layout's shapes are largely artefacts, and give no reproducible order.
  - level: 0
    methods: [RNA_velocity]
    when: {spliced_counts: false}
    reason: Velocity is computed from unspliced counts, and the study has none.
  - level: 1
    methods: [RNA_velocity]
    when: {sampled_tissue: blood}
    reason: Mature blood cells are near steady state, and velocity gives them false directions.
  - level: 2
    methods: [RNA_velocity]
    when: {nuclei: true}
    reason: Nuclei hold mostly unspliced RNA, which strains the kinetic model.
  - level: 3
    methods: [RNA_velocity]
    when: {topology: cyclic}
    reason: Velocity assumes no shape, so it can follow a cycle.
  - level: 2
    methods: [RNA_velocity]
    reason: It suggests a direction, but its assumption of constant rates often fails.
  - level: 0
    methods: [optimal_transport]
    when: {time_labels: false}
    reason: It couples successive time points, and the study has only one.
  - level: 3
    methods: [optimal_transport]
    reason: Known sampling times give the order, with no assumption about shape.
  - level: 3
    methods: [PAGA]
    reason: It assumes no shape, and ranked among the best on trees, cycles and separate parts.
  - level: 2
    methods: [monocle3]
    when: {topology: [cyclic, disconnected]}
    reason: It can close loops and separate partitions, but only when set up to do so.
  - level: 0
    methods: [all]
    when: {topology: disconnected}
    reason: It puts every cell on one path, and so invents links between separate lineages.
  - level: 1
    methods: [all]
    when: {topology: cyclic}
    reason: It assumes a start and an end, so it cuts the cycle at an arbitrary place.
  - level: 3
    methods: [trees]
    reason: It suits a process that runs along a line or a tree.
  - level: 3
    methods: [DPT]
    when: {topology: [unstated, linear]}
    reason: Diffusion distance orders cells well along one path.
  - level: 2
    methods: [all]
    reason: It gives a usable order, but resolves branches poorly.
examples:
  - {choice: Slingshot, facts: {topology: tree}, level: 3}
  - {choice: Slingshot, facts: {topology: discrete}, level: 0}
  - {choice: no_trajectory, facts: {topology: discrete}, level: 3}
