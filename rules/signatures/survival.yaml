# Survival models, and correlations with immune infiltration.
signatures:
  - calls: 'survival::coxph rms::cph survivalAnalysis::analyse_multivariate lifelines.CoxPHFitter.fit sksurv.CoxPHSurvivalAnalysis.fit statsmodels.PHReg.fit'
    tags: survival
    analyses: true
    result: in_place
    params: formula
    model: formula
    emits:
      - {type: cox_ph_assumption, choice: no_ph_test, rank: 1, needs: end, context: &cox {method: Cox_regression}}
      - {type: cox_ph_assumption, when: [given:tt], choice: time_varying_effect, context: *cox, session_only: true}
      - {type: cox_ph_assumption, when: [tag:model_strata, seen:hazards_checked], choice: stratified_Cox, context: *cox, session_only: true}
      - {type: independent_prognostic_claim, when: [tag:model_clinical, tag:several_terms@formula], choice: multivariate_Cox_with_clinical_covariates, session_only: true}
      - {type: independent_prognostic_claim, when: [seen:r, tag:model, not tag:several_terms@formula], choice: univariate_Cox, needs: end, session_only: true}
  - {calls: 'stats::step MASS::stepAIC', emits: [{type: independent_prognostic_claim, when: [tag:survival], choice: stepwise_Cox, session_only: true}]}
  - {calls: 'survminer::surv_cutpoint maxstat::maxstat.test', emits: [{type: independent_prognostic_claim, choice: optimal_cutpoint_logrank, session_only: true}]}
  - {calls: 'survRM2::rmst2 lifelines.restricted_mean_survival_time', tags: survival, emits: [{type: cox_ph_assumption, choice: RMST, session_only: true}]}
  - calls: 'survival::survreg lifelines.WeibullAFTFitter.fit lifelines.LogNormalAFTFitter.fit lifelines.LogLogisticAFTFitter.fit'
    tags: survival
    emits: [{type: cox_ph_assumption, choice: AFT_model, session_only: true}]
  - {calls: 'survminer::ggsurvplot', emits: [{type: cox_ph_assumption, when: [is:fun=cloglog], choice: log_log_plot, context: *cox}]}
  - calls: 'survival::cox.zph lifelines.CoxPHFitter.check_assumptions .check_assumptions lifelines.proportional_hazard_test'
    tags: survival
    seen: hazards_checked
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
  - {calls: 'ggpubr::stat_cor rstatix::cor_test pingouin.corr .corr .corrwith', tags: correlation, emits: *correlations}
  - calls: 'ppcor::pcor.test pingouin.partial_corr'
    params: x y z method
    tags: correlation
    emits:
      - {type: immune_correlation_method, when: [tag:immune or tag:immune@x or tag:immune@y], by: method, default: pearson, choices: *by_name}
      - {type: purity_confounding, when: [tag:purity@z or tag:purity@covar], choice: purity_adjusted, session_only: true}
  - calls: 'ggpubr::ggscatter'
    emits: [{type: immune_correlation_method, when: [tag:immune, given:cor.coef], by: cor.method, default: pearson, choices: *by_name}]
  - calls: 'Hmisc::rcorr'
    params: x y type
    tags: correlation
    emits: [{type: immune_correlation_method, when: [tag:immune], by: type, default: pearson, choices: *by_name}]
  - {calls: scipy.spearmanr, tags: correlation, emits: [{type: immune_correlation_method, when: [tag:immune], choice: Spearman}]}
  - {calls: scipy.pearsonr numpy.corrcoef, tags: correlation, emits: [{type: immune_correlation_method, when: [tag:immune], choice: Pearson}]}
  - {calls: scipy.kendalltau, tags: correlation, emits: [{type: immune_correlation_method, when: [tag:immune], choice: Kendall}]}
