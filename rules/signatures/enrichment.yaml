# Enrichment. `terms` marks its results; `filtered_terms` those already cut on adjusted p.
signatures:
  - calls: >-
      clusterProfiler::enrichGO clusterProfiler::enrichKEGG clusterProfiler::enrichMKEGG clusterProfiler::enricher
      clusterProfiler::enrichWP clusterProfiler::compareCluster ReactomePA::enrichPathway DOSE::enrichDO DOSE::enrichDGN
    params: gene
    tags: terms
    drops: tested filtered_terms markers
    marks: &cut_on_adjusted
      - when: [not atleast:pvalueCutoff=0.5 or not atleast:qvalueCutoff=0.5, not is:pAdjustMethod=none]
        tags: filtered_terms
    emits:
      - &adjusted
        type: enrichment_correction
        by: pAdjustMethod
        default: BH
        choices: {BH: BH_FDR, fdr: BH_FDR, BY: BY, bonferroni: Bonferroni, holm: Holm, hochberg: Holm, hommel: Holm, none: no_correction}
      - &own {type: gsea_background, when: [given:universe or given:background or given:custom_bg, not tag:genome@universe, not atleast:background=1, not tag:genome@background], choice: expressed_genes_background, context: {method: ORA}}
      - &genome {type: gsea_background, choice: all_known_genes, implied: true, context: {method: ORA}}
  - calls: >-
      clusterProfiler::gseGO clusterProfiler::gseKEGG clusterProfiler::gseMKEGG clusterProfiler::GSEA
      clusterProfiler::gseWP ReactomePA::gsePathway DOSE::gseDO
    tags: terms
    drops: tested filtered_terms markers
    marks: [{when: [not atleast:pvalueCutoff=0.5, not is:pAdjustMethod=none], tags: filtered_terms}]
    emits: [*adjusted]
  - calls: >-
      fgsea::fgsea fgsea::fgseaMultilevel fgsea::fgseaSimple limma::camera limma::cameraPR limma::mroast limma::fry
      gage::gage gseapy.prerank gseapy.gsea decoupler.get_gsea_df
    tags: terms
    drops: tested filtered_terms markers
    emits: [&bh {type: enrichment_correction, choice: BH_FDR, implied: true}]
  - {calls: 'fgsea::fora', params: pathways genes universe, tags: terms, drops: tested, emits: [*bh, *own, *genome]}
  - {calls: gseapy.enrich, params: gene_list gene_sets background, tags: terms, drops: tested markers, emits: [*bh, *own, *genome]}
  - {calls: 'gseapy.enrichr enrichR::enrichr decoupler.get_ora_df', tags: terms, drops: tested markers, emits: [*bh, *own, *genome]}
  - calls: 'gprofiler2::gost gprofiler.GProfiler.profile scanpy.enrich'
    tags: terms filtered_terms
    drops: tested markers
    emits:
      - type: enrichment_correction
        by: correction_method significance_threshold_method
        default: g_SCS
        choices: {g_SCS: g_SCS, gSCS: g_SCS, analytical: g_SCS, fdr: BH_FDR, false_discovery_rate: BH_FDR, bonferroni: Bonferroni}
      - *own
      - *genome
  # These give raw p-values only.
  - calls: 'limma::goana limma::kegga'
    params: de universe
    tags: terms
    drops: tested markers
    emits:
      - {type: gsea_background, when: [tag:count_model@de or tag:voom@de, not tag:narrowed@de], choice: expressed_genes_background, implied: true, context: {method: ORA}}
      - *own
      - *genome
  - calls: 'goseq::goseq topGO::runTest'
    tags: terms
    drops: tested markers
    emits: [{type: gsea_background, choice: expressed_genes_background, implied: true, context: {method: ORA}}]
  - {calls: 'stats::phyper scipy.hypergeom.sf', tags: terms}
  - {calls: 'AnnotationDbi::keys AnnotationDbi::mappedkeys', tags: genome}
