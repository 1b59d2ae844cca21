decision_types:
  annotation_method:
    dimension: data_handling
    paradigms:
    - scrna
    question: '?'
    stage: qc
  batch_correction:
    dimension: data_handling
    paradigms:
    - scrna
    question: '?'
    stage: qc
  clustering_method:
    dimension: data_handling
    paradigms:
    - scrna
    question: '?'
    stage: qc
  dim_reduction:
    dimension: data_handling
    paradigms:
    - scrna
    question: '?'
    stage: qc
  doublet_detection:
    dimension: data_handling
    paradigms:
    - scrna
    question: '?'
    stage: qc
  hv_gene_selection:
    dimension: data_handling
    paradigms:
    - scrna
    question: '?'
    stage: qc
  qc_filtering:
    dimension: data_handling
    paradigms:
    - scrna
    question: '?'
    stage: qc
  scRNA_normalization:
    dimension: data_handling
    paradigms:
    - scrna
    question: '?'
    stage: qc
