id: filter-extreme-floor
title: A very high floor removes most expressed genes
decision_type: filtering
paradigms: [deg, pan]
exception: true
confidence: L-Anecdotal
citations: [chen2016]
indirect: The paper puts the floor at 10 to 15 counts. The upper limits are our judgement.
grades:
  - level: 0
    methods: [floors]
    when: {abundance_floor: {gte: 500}}
    reason: Only a few hundred genes are this abundant, so nearly every real change is lost.
  - level: 0
    methods: [floors]
    when: {count_floor: {gte: 10000}}
    reason: Few genes have this many reads, so nearly every real change is lost.
  - level: 1
    methods: [floors]
    when: {abundance_floor: {gte: 50}}
    reason: Most expressed genes lie below this floor.
  - level: 1
    methods: [floors]
    when: {count_floor: {gte: 1000}}
    reason: Many well-measured genes lie below this floor.
examples:
  - {choice: CPM > 1000 in all samples, level: 0}
  - {choice: CPM > 1 in 3 samples, level: 3}
