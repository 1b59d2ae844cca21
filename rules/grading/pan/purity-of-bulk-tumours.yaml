id: purity-of-bulk-tumours
title: Purity confounds expression and infiltration in whole tumours
decision_type: purity_confounding
paradigms: [pan]
when: {purified_cells: false}
confidence: L-Evidenced
citations: [aran2015, yoshihara2013, li2016, sturm2019]
grades:
  - level: 0
    methods: [purity_ignored]
    when: {tumour_intrinsic_claim: true}
    reason: Bulk expression mixes malignant and other cells, so without an adjustment it says nothing sure about the malignant ones.
  - level: 1
    methods: [purity_ignored]
    reason: Expression and infiltration both follow purity, which alone can make them correlate.
  - level: 1
    methods: [purity_discussed_as_limitation]
    when: {tumour_intrinsic_claim: true}
    reason: A caveat does not rescue a claim about malignant cells that rests on mixed tissue.
  - level: 2
    methods: [purity_discussed_as_limitation]
    reason: The confounding is disclosed but not removed. Some experts prefer this, since adjusting removes real immune signal too.
  - level: 1
    methods: [ABSOLUTE_purity_correction]
    when: {dna_purity: false}
    reason: This estimate needs DNA data, which these tumours lack.
  - level: 3
    methods: [ABSOLUTE_purity_correction]
    reason: Purity from DNA is measured independently of both expression and the immune score.
  - level: 2
    methods: [ESTIMATE_purity_correction]
    when: {dna_purity: true}
    reason: ESTIMATE's purity contains an immune score, so it removes part of the signal. An estimate from DNA is available.
  - level: 2
    methods: [purity_adjusted]
    when: {dna_purity: true}
    reason: The source of the estimate is not named. One from expression removes part of the signal, and one from DNA is available.
  - level: 3
    methods: [ESTIMATE_purity_correction, purity_adjusted]
    reason: The adjustment removes the part of the correlation that only reflects tumour content.
  - level: 3
    methods: [deconvolution]
    when: {tumour_intrinsic_claim: true}
    reason: It estimates expression in the malignant cells, which is what the claim is about.
  - level: 2
    methods: [deconvolution]
    reason: It allows for composition, but adds a reference and its errors to a question about the whole tumour.
  - level: 2
    methods: [high_purity_subset]
    reason: It narrows the range of purity, but drops the most infiltrated tumours.
examples:
  - {choice: ESTIMATE_purity_correction, level: 3}
  - {choice: purity_ignored, level: 1}
  - {choice: purity_ignored, facts: {tumour_intrinsic_claim: true}, level: 0}
