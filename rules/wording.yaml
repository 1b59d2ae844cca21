# English that means the same in every decision type. A word that is neither here nor in the
# type's methods file makes a choice unreadable, so add no word that could undo or limit a method.

# Regular expressions, applied in order to the raw text and to every alias.
rewrites:
  "(?<=\\w)'s\\b|(?<=\\w)'(?=\\w)": ''
  '\bBY\b(?! [A-Z]{2,} [A-Z])': ' Benjamini Yekutieli '
  '\b[\w.]{1,60}\s{0,3}=\s{0,3}(?:FALSE|False|false|None|NULL)\b': ' '
  '(?i)\bet al\b\.?|\be\.g\.|\bi\.e\.': ' '
  '(?i)\bw/o\b': ' without '
  '(?i)\bw/': ' with '
  '<-|->|%>%|\|>': ' '
  '=<': '<='
  '=>': '>='
  '(?<=\d),(?=\d{3}(?!\d))': ''
  '(?<=\b0),(?=\d)': '.'
  '(?<=al|mm|im|ar|il|ur|rd|et)is(?=e|ing|ation)': 'iz'
  '(?i)(?<=tum|hbo)(?:our|ur)': 'or'

# Pieces that patterns share, written there as {LT}.
terms:
  LT: '<=|<|lte|lt|le|below|under|less than(?: or equal to)?|smaller than|lower than|at most|up to|no more than|max|maximum(?: of)?'
  GT: '>=|>|gte|gt|ge|above|over|greater than(?: or equal to)?|more than|larger than|higher than|at least|exceeding|exceeds?|min|minimum(?: of)?'
  IS: '(?:(?:cut off|threshold|level|limit|set|is|was|of|at|to) )*'

# Whole choices that mean the decision type's own skip method.
skips: [none, skip, skipped, "no", nothing, omitted, not performed, not done, not applied, not run, not used]

negators: ["no", not, "!", never, without, neither, nor, didnt, dont, doesnt, wasnt, werent, isnt, wont, cannot, cant, skip, skips, skipped, skipping, omit, omits, omitted, omitting, ignore, ignores, ignored, ignoring, disabled, avoid, avoided, avoiding]
contrasts: [instead of, rather than, in place of, as opposed to]
rivals: [or, /, either, vs, versus, alternatively]

# What follows one of these, to the end of the sentence, is a reason and may use any word.
reasons: [because, since, given, which, so that, in order to, due to, as it, as this, as they, as there, as we, as the data, as recommended, as implemented, owing to, to avoid, to prevent]

# Any of these makes a choice unreadable, in a reason or a function call too.
doubts: ["?", but, however, although, though, except, unless, if, actually, really, maybe, perhaps, possibly, might, would have, could have, should have, planned, todo, pending, postponed, later, failed, crashed, errored, aborted, abandoned, discarded, rejected, reverted, replaced, overwritten, commented, unused, fake, mock, mocked, pretend, pretended, dummy, simulated, claimed, allegedly, supposedly, wrongly, incorrectly, broken, "off", twice]

# Verbs of doing: "not applied" and "never ran" undo a method.
doing: >-
  apply use run ran perform do done did does need necessary require include execute conduct carry
  out make made implement employ attempt

# Words that a negation reaches across: "did not use any correction".
glue: >-
  a an the any i we it this that is are was were be been has have had will would should shall ill
  id lets let us our my its for at all here step to of on

# Words that change nothing. Plurals and -ed, -ing and -ly forms are derived.
words: >-
  + & = % ~ and also then both as by from in into via with within across between among per over
  using based each every their these those there them so such than first second next finally final
  followed following after before afterwards again well more most very about around approximately
  v version r python bioconductor package library module function tool software pipeline workflow
  method approach procedure algorithm strategy technique framework implementation routine option
  argument parameter setting default standard usual typical conventional classic classical common
  recommended recommend suggest best good better appropriate suitable proper robust established
  modern popular simple plain basic regular widely practice built internal own native automatic
  answer choice choose chose chosen pick select selection go going went opt prefer decide decision
  take took set get got obtain give yield produce provide generate compute computation calculate
  calculation estimate estimation determine derive identify identification find found detect
  detection call assess assessment evaluate examine analyze analyse analysis analyses process
  handle account control ensure achieve report result output input data dataset matrix table
  object value number list study experiment experimental design sample group condition comparison
  compare contrast treatment treated untreated case disease healthy tumor normal cancer tissue
  human mouse patient donor subject individual replicate biological cohort gene genome wide feature
  transcript transcriptome expression express differential de deg dge count raw read rna seq rnaseq
  sequencing bulk single cell scrna sc type cluster population model modelling modelled fit fitted
  fitting statistic statistical test significance significant level p pvalue alpha two one three
  four five six n sided tailed keep kept retain remove removal downstream
  seurat scanpy scipy stats statsmodels sklearn pandas numpy pp tl external adata obj dds
