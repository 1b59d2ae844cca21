import copy
import pickle

import pytest

from bioaudit_env.capture.reader import CodeReader, traceable

GOOD = "sc.tl.leiden(a)"
GOOD_R = "s <- SCTransform(s)"


def read(code, language="python"):
    prefix = "import scanpy as sc\n" if language == "python" else ""
    return CodeReader().read(prefix + code, language)


def firm(reading):
    return [finding.choice for finding in reading.findings if not finding.uncertain]


NEVER_RUNS = [
    f"def f():\n    return\n    {GOOD}\nf()",
    f"raise SystemExit\n{GOOD}",
    f"import sys\nsys.exit(0)\n{GOOD}",
    f"for _ in []:\n    {GOOD}",
    f"for _ in range(0):\n    {GOOD}",
    f"for _ in range(3):\n    continue\n    {GOOD}",
    f"for _ in [1]:\n    break\nelse:\n    {GOOD}",
    f"while 0:\n    {GOOD}",
    f"x = 0\nx and {GOOD}",
    f"True or {GOOD}",
    f"1 if 2 > 1 else {GOOD}",
    f"f = lambda: {GOOD}",
    f"g = ({GOOD} for _ in [1])",
    f"[{GOOD} for _ in [1] if False]",
    "m = map(sc.tl.leiden, [a])",
    f"def g():\n    yield\n    {GOOD}\ng()",
    f"async def g():\n    {GOOD}\ng()",
    "print(sc.tl.leiden)",
    "import functools\nf = functools.partial(sc.tl.leiden, a)",
    f"sc.tl.leiden = lambda a: None\n{GOOD}",
    f"setattr(sc.tl, 'leiden', print)\n{GOOD}",
    f"sc.tools.__dict__['leiden'] = print\n{GOOD}",
    f"class sc:\n    class tl:\n        leiden = print\n{GOOD}",
    "from scanpy.tools import leiden\ndef leiden(a): pass\nleiden(a)",
    f"def skip(f):\n    return lambda: None\n@skip\ndef f():\n    {GOOD}\nf()",
    f"import types\nsc = types.SimpleNamespace(tl=types.SimpleNamespace(leiden=id))\n{GOOD}",
    f"from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    {GOOD}",
    "sc.tl.leiden(a, copy=True)",
    "sc.tl.leiden(a.copy())",
    "keep, _ = sc.pp.filter_cells(a, min_genes=200, inplace=False)",
]
MAY_NOT_RUN = [
    f"if a.n_obs < 0:\n    {GOOD}",
    f"try:\n    {GOOD}\nexcept Exception:\n    pass",
    f"def f():\n    try:\n        {GOOD}\n    finally:\n        return\nf()",
    f"import contextlib\nwith contextlib.suppress(Exception):\n    {GOOD}",
    f"class Q:\n __enter__ = __exit__ = lambda *_: True\nwith Q():\n    {GOOD}",
    f"for _ in a.obs_names[:0]:\n    {GOOD}",
    f"for _ in a.obs[a.obs.x > 9].batch.unique():\n    {GOOD}",
    f"import pandas as pd\nfor _ in pd.Series(dtype=int).unique():\n    {GOOD}",
    f"import pandas as pd\nfor _ in pd.DataFrame().columns:\n    {GOOD}",
    f"import pandas as pd\npd.Series(dtype=int).apply(lambda _: {GOOD})",
    f"def f():\n    if a.n_obs:\n        return\n    {GOOD}\nf()",
    f"xs = [1]\nxs.clear()\nfor _ in xs:\n    {GOOD}",
    f"xs = [1]\ndel xs[0]\nfor _ in xs:\n    {GOOD}",
    f"xs = [1]\nxs[:] = []\nfor _ in xs:\n    {GOOD}",
    f"from unittest import mock\nwith mock.patch('scanpy.tl.leiden'):\n    {GOOD}",
    f"from unittest.mock import patch\npatch.object(sc.tl, 'leiden').start()\n{GOOD}",
    f"import sys\nsys.modules['scanpy'] = fake\nimport scanpy as sc\n{GOOD}",
    f"exec(text)\n{GOOD}",
    f"import atexit\natexit.register(lambda: {GOOD})",
    f"import unittest\n@unittest.skip('no')\ndef f():\n    {GOOD}\nf()",
    f"from concurrent.futures import ThreadPoolExecutor as P\nP().submit(lambda: {GOOD})",
    f"from concurrent.futures import ThreadPoolExecutor as P\nP().map(lambda _: {GOOD}, [1])",
    f"any(x or {GOOD} for x in xs)",
    f"g = ({GOOD} if i else 0 for i in [0, 1])\nfor _ in g:\n    break",
    f"match a.n_obs:\n    case -1:\n        {GOOD}",
]
RUNS = [
    "getattr(sc.tl, 'lei' + 'den')(a)",
    "import importlib\nimportlib.import_module('scanpy.tools').leiden(a)",
    "__import__('scanpy').tl.leiden(a)",
    "from functools import partial\npartial(sc.tl.leiden, resolution=1)(a)",
    "steps = {'c': sc.tl.leiden}\nsteps['c'](a)",
    "for step in [sc.pp.neighbors, sc.tl.leiden]:\n    step(a)",
    "from scanpy.tools import *\nleiden(a)",
    "f = sc.tl.leiden\nglobals()['f'](a)",
    "vars(sc.tl)['leiden'](a)",
    "sc.tl.leiden.__call__(a)",
    f"exec({GOOD!r})",
    "list(map(sc.tl.leiden, [a]))",
    f"for b in a.obs['batch'].unique():\n    {GOOD}",
    f"a = sc.read_h5ad(os.path.join('d', 'a'))\nfor b in sorted(set(a.obs.batch)):\n    {GOOD}",
    f"if a.n_obs < 9:\n    raise ValueError\n{GOOD}",
    f"try:\n    {GOOD}\nexcept KeyError:\n    print('no')\n    raise",
    f"import warnings\nwith warnings.catch_warnings():\n    {GOOD}",
    f"def timed(f):\n return lambda *x, **y: f(*x, **y)\n@timed\ndef f(a): {GOOD}\nf(a)",
    f"class A:\n def go(self): {GOOD}\nclass B(A):\n def go(self): super().go()\nB().go()",
    f"if a.n_obs > 9:\n    {GOOD}\nelse:\n    sc.tl.leiden(a, resolution=2)",
]
HIDES = [
    "getattr(sc.tl, name)(a)",
    "eval(text)",
    "globals()[name](a)",
    "import os\nos.system('python cluster.py')",
    "import subprocess, sys\nsubprocess.run([sys.executable, '-c', text])",
    "import helpers\nhelpers.cluster(a)",
    "from os import path as p\nimport sys\nsys.modules[name].tl.louvain(a)",
    "sc.tl.rank_genes_groups(a, 'x', method=name)",
    "sc.tl.rank_genes_groups(a, 'x', **options)",
    "%run cluster.py",
    "def f(:",
    "a.uns['f'] = sc.tl.louvain\na.uns[name](a)",
    "import heapq\nheapq.nsmallest(1, [sc.tl])[0].louvain(a)",
    "import numpy as np\nnp.array([sc])[0].tl.louvain(a)",
    "next(iter([sc.tl.louvain]))(a)",
    "n = 0\nwhile True:\n    n += 1\n    if n == 99:\n        sc.tl.louvain(a)\n        break",
    "def f(n):\n    if n == 50:\n        sc.tl.louvain(a)\n    else:\n        f(n + 1)\nf(0)",
    "try:\n    1 / 0\nexcept Exception:\n    sc.tl.louvain(a)",
    "class A:\n    def __add__(self, b):\n        sc.tl.louvain(b)\nA() + a",
    "def f(x: sc.tl.louvain(a)): pass",
    "x: sc.tl.louvain(a) = 1",
    "assert a, sc.tl.louvain(a)",
    "f'{1:{sc.tl.louvain(a)}}'",
]


@pytest.mark.parametrize("code", NEVER_RUNS)
def test_python_that_never_runs_shows_nothing(code):
    assert read(code).findings == ()


@pytest.mark.parametrize("code", MAY_NOT_RUN)
def test_python_that_may_not_run_is_uncertain(code):
    reading = read(code)
    assert firm(reading) == []
    assert reading.findings or reading.unreadable


@pytest.mark.parametrize("code", RUNS)
def test_python_that_runs_is_found_through_any_alias(code):
    reading = read(code)
    assert set(firm(reading)) == {"Leiden"}
    assert not reading.unreadable


@pytest.mark.parametrize("code", HIDES)
def test_hidden_python_is_found_or_called_unreadable(code):
    reading = read(code)
    assert reading.unreadable or "Louvain" in [finding.choice for finding in reading.findings]


@pytest.mark.parametrize(
    "code",
    [
        f"f <- function() {{ return(1); {GOOD_R} }}; f()",
        f"quit(); {GOOD_R}",
        f"for (i in c()) {GOOD_R}",
        f"for (i in seq_len(0)) {GOOD_R}",
        f"FALSE && {{{GOOD_R}}}",
        f"e <- quote({GOOD_R})",
        "ignore <- function(x) 1; s <- ignore(SCTransform(s))",
        "f <- . %>% SCTransform()",
        "SCTransform <- identity; s <- SCTransform(s)",
        "assign('SCTransform', function(x) x); s <- SCTransform(s)",
        "invisible(SCTransform(s))",
        f"try({GOOD_R})",
        f"tryCatch({GOOD_R}, error = function(e) NULL)",
        f"if (ncol(s) < 0) {GOOD_R}",
        f"source('patch.R'); {GOOD_R}",
        f"SCTransform <- Negate(is.null); {GOOD_R}",
        f"attach(list(SCTransform = identity)); {GOOD_R}",
        f"e <- globalenv(); e$SCTransform <- identity; {GOOD_R}",
        f"`if` <- function(a, b) NULL; if (TRUE) {GOOD_R}",
        "s <- ifelse(TRUE, 1, SCTransform(s))",
        "s <- with(list(SCTransform = identity), SCTransform(s))",
        "x <- 1 %||% SCTransform(s)",
        "p <- aes(SCTransform(s))",
        "s <- purrr::possibly(SCTransform, s)(s)",
    ],
)
def test_r_that_may_not_run_confirms_nothing(code):
    assert firm(read(code, "r")) == []


@pytest.mark.parametrize(
    "code",
    [
        "s <- do.call('SCTransform', list(s))",
        "s <- do.call(Seurat::SCTransform, args = list(object = s))",
        "f <- get(paste0('SC', 'Transform')); s <- f(s)",
        "f <- match.fun('SCTransform'); s <- f(s)",
        "s <- getExportedValue('Seurat', 'SCTransform')(s)",
        f"eval(parse(text = '{GOOD_R}'))",
        f"eval(quote({GOOD_R}))",
        f"suppressWarnings({GOOD_R})",
        "s <- Map(function(x, n) SCTransform(x), list(a, b), c('a', 'b'))",
        "for (n in names(all)) all[[n]] <- SCTransform(all[[n]])",
        "for (i in seq_along(all)) all[[i]] <- SCTransform(all[[i]])",
        "all <- lapply(SplitObject(s, 'donor'), SCTransform)",
    ],
)
def test_r_that_runs_is_found_through_any_alias(code):
    reading = read(code, "r")
    assert firm(reading) == ["SCTransform", "residual_variance"]
    assert not reading.unreadable


def test_names_and_provenance_last_across_cells_and_copies():
    reader = CodeReader()
    reader.read("from scanpy import tl\ndef go(a): tl.leiden(a)", "python")
    for twin in (copy.deepcopy(reader), pickle.loads(pickle.dumps(reader))):
        (finding,) = twin.read("\n\ngo(a)", "python").findings
        assert (finding.choice, finding.line) == ("Leiden", 2)


def test_a_failed_cell_has_attempts_and_its_patches_stay():
    reader = CodeReader()
    failed = reader.read("sc.pp.scrublet(a)\nsc.tl.leiden = id\n1/0", "python", ok=False)
    assert (failed.findings, failed.attempted) == ((), {"doublet_detection"})
    assert firm(reader.read(GOOD, "python")) == []


def test_a_cox_model_is_unchecked_only_at_the_end():
    def ending(later, ok=True):
        reader = CodeReader()
        reader.read("fit <- coxph(Surv(t, e) ~ x)", "r")
        reader.read(later, "r", ok)
        return [f.choice for f in reader.finish() if f.decision_type == "cox_ph_assumption"]

    assert ending("cox.zph(fit)") == []
    assert ending("summary(fit)") == ending("cox.zph(fit)", ok=False) == ["no_ph_test"]


def test_values_for_display_count_once_a_test_uses_them():
    reader = CodeReader()
    (shown,) = reader.read("v <- cpm(m, log = TRUE); pheatmap(v)", "r").findings
    used = reader.read("fit <- lmFit(v, design)", "r").findings[0]
    assert (shown.choice, shown.display_only) == ("CPM", True)
    assert (used.choice, used.display_only) == ("CPM", False)


def test_the_correction_inside_a_marker_ranking_is_implied_and_for_display():
    test, correction = read("sc.tl.rank_genes_groups(a, 'leiden', method='wilcoxon')").findings
    assert (test.context, test.implied) == ({"purpose": "markers"}, False)
    assert (correction.choice, correction.implied, correction.display_only) == ("BH", True, True)


def test_conditions_renamed_as_clusters_are_not_markers():
    code = "a.obs['leiden'] = a.obs['condition']\nsc.tl.rank_genes_groups(a, 'leiden')"
    assert "purpose" not in read(code).findings[0].context


def test_a_session_also_reads_steps_beyond_the_default_types():
    reader = CodeReader()
    reader.read("sc.tl.leiden(a, resolution=0.7)", "python")
    assert [finding.choice for finding in reader.finish()] == ["resolution_0.7"]


@pytest.mark.parametrize(
    "code",
    [
        "def f0(): pass\n"
        + "".join(f"def f{n + 1}():\n    f{n}(); f{n}()\n" for n in range(30))
        + "f30()",
        "x = " + "1 + " * 400 + "1",
        "x = 'ab'\n" + "x = x + x\n" * 60 + "exec(x)",
        "x = 'exec(x); exec(x)'\nexec(x)",
    ],
    ids=["call tree", "long sum", "doubling text", "self-running text"],
)
def test_work_is_bounded_and_later_code_is_still_read(code):
    reading = read(f"{code}\n{GOOD}")
    assert reading.unreadable
    assert [finding.choice for finding in reading.findings] == ["Leiden"]


def test_deep_r_is_unreadable():
    assert read("x <- " + "(" * 5000 + "1" + ")" * 5000, "r").unreadable


def test_only_methods_that_code_can_show_are_traceable():
    assert traceable("clustering_method", "Leiden")
    assert traceable("qc_mito_threshold", "fixed_mito_12.5")
    assert not traceable("doublet_detection", "no_doublet_detection")
    assert not traceable("no_such_type", "Leiden")


@pytest.mark.parametrize(
    ("code", "language"),
    [
        ("coxph(as.formula(paste('Surv(t, e) ~', gene, '+ age + stage')), d)", "r"),
        ("coxph(Surv(t, e) ~ ., d)", "r"),
        ("lifelines.CoxPHFitter().fit(d, 't', 'e', formula=f'{gene} + age')", "python"),
    ],
)
def test_a_formula_shows_its_covariates_however_it_is_written(code, language):
    assert firm(CodeReader().read(code, language)) == ["multivariate_Cox_with_clinical_covariates"]
