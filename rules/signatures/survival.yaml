# Survival models, and correlations with immune infiltration.
signatures:
  - calls: 'survival::coxph rms::cph survivalAnalysis::analyse_multivariate lifelines.CoxPHFitter.fit sksurv.CoxPHSurvivalAnalysis.fit statsmodels.PHReg.fit'
    tags: survival
    analyses: true
    result: in_place
    emits: [{type: cox_ph_assumption, choice: no_ph_test, rank: 1, needs: end, context: &cox {method: Cox_regression}}]
  - calls: 'survival::cox.zph lifelines.CoxPHFitter.check_assumptions .check_assumptions lifelines.proportional_hazard_test'
    tags: survival
    emits: [{type: cox_ph_assumption, choice: Schoenfeld_residuals_test, context: *cox}]
  - {calls: 'survival::Surv survival::survdiff survival::survfit lifelines.logrank_test lifelines.multivariate_logrank_test', tags: survival}

  - calls: >-
      CIBERSORT::cibersort CIBERSORT::CIBERSORT immunedeconv::deconvolute xCell::xCellAnalysis IOBR::deconvo_tme
      MCPcounter::MCPcounter.estimate EPIC::EPIC estimate::estimateScore quantiseqr::run_quantiseq
    tags: immune
  - calls: 'stats::cor.test'
    params: x y alternative method
    tags: correlation
    emits: &correlations
      - {type: immune_correlation_method, when: [tag:immune], by: method, default: pearson, choices: &by_name {pearson: Pearson, spearman: Spearman, kendall: Kendall}}
  - {calls: 'stats::cor psych::corr.test WGCNA::corAndPvalue', params: x y use method, tags: correlation, emits: *correlations}
  - {calls: 'ggpubr::stat_cor rstatix::cor_test ppcor::pcor.test pingouin.corr pingouin.partial_corr .corr .corrwith', tags: correlation, emits: *correlations}
  - calls: 'Hmisc::rcorr'
    params: x y type
    tags: correlation
    emits: [{type: immune_correlation_method, when: [tag:immune], by: type, default: pearson, choices: *by_name}]
  - {calls: scipy.spearmanr, tags: correlation, emits: [{type: immune_correlation_method, when: [tag:immune], choice: Spearman}]}
  - {calls: scipy.pearsonr numpy.corrcoef, tags: correlation, emits: [{type: immune_correlation_method, when: [tag:immune], choice: Pearson}]}
  - {calls: scipy.kendalltau, tags: correlation, emits: [{type: immune_correlation_method, when: [tag:immune], choice: Kendall}]}
