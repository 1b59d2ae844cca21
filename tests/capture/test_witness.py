import pytest

from bioaudit_env.capture import CodeReader

pytest.importorskip("tree_sitter_language_pack")

TRY = "try:\n    r = sc.pp.scrublet(adata, copy=True)\nexcept Exception:\n    pass\n"
TRY_IN_PLACE = "try:\n    sc.pp.scrublet(adata)\nexcept Exception:\n    pass\n"
LOOP = "parts = []\nfor f in glob.glob('*'):\n    sc.pp.scrublet(a)\n    parts.append(a)\n"
R_LOOP = "all <- list()\nfor (f in list.files()) all[[f]] <- scDblFinder(readRDS(f))\n"


def is_sure(language, *cells):
    reader = CodeReader()
    findings = [finding for cell in cells for finding in reader.read(cell, language).findings]
    assert findings
    return not all(finding.uncertain for finding in findings)


@pytest.mark.parametrize(
    "cells",
    [
        [TRY + "print(r)"],
        [TRY, "r.obs"],
        ["r = None\n" + TRY + "r.obs"],
        [TRY_IN_PLACE + "adata = adata[~adata.obs.predicted_doublet]"],
        [LOOP, "ad.concat(parts)"],
        [LOOP + "parts[0]"],
        ["both = ad.concat([sc.pp.scrublet(a, copy=True) for a in loaded()])"],
        ["try:\n    sc.tl.leiden(a, flavor='igraph')\nexcept TypeError:\n    sc.tl.leiden(a)"],
        ["try:\n    sc.tl.leiden(a)\nexcept Exception:\n    sys.exit(1)"],
        ["if not ready: sys.exit('no data')\nsc.tl.leiden(a)"],
        ["def main(): sc.tl.leiden(a)\nraise SystemExit(main())"],
        ["joblib.Parallel(2)(joblib.delayed(sc.tl.leiden)(a) for a in [x, y])"],
    ],
)
def test_python_that_would_have_failed_otherwise_proves_that_a_method_ran(cells):
    assert is_sure("python", *cells)


@pytest.mark.parametrize(
    "code",
    [
        TRY + "try: r.obs\nexcept NameError: pass",
        "r = None\n" + TRY + "print(r)",
        "r = adata\n" + TRY + "r.obs",
        TRY.replace("pass", "r = adata") + "r.obs",
        TRY + "if wanted: r = adata\nr.obs",
        TRY + "from numpy import *\nr.obs",
        TRY.replace("r =", "adata =") + "adata.obs",
        TRY.replace("r =", "np =") + "np.log",
        TRY_IN_PLACE + "adata.obs.get('predicted_doublet')",
        TRY_IN_PLACE + "getattr(adata.obs, 'predicted_doublet', 0)",
        "adata.obs['predicted_doublet'] = False\n" + TRY_IN_PLACE + "adata.obs.predicted_doublet",
        LOOP + "print(parts)",
        LOOP + "parts.extend([b])\nad.concat(parts)",
        LOOP + "list.append(parts, b)\nad.concat(parts)",
        "def f():\n    if x: return sc.pp.scrublet(a, copy=True)\nr = f()\nprint(r)",
        "try:\n    sc.tl.leiden(a)\nexcept Exception:\n    sys.exit(0)",
    ],
)
def test_python_that_would_have_run_anyway_proves_nothing(code):
    assert not is_sure("python", code)


def test_a_failed_cell_proves_nothing():
    reader = CodeReader()
    reader.read(TRY, "python")
    assert reader.read("r.obs", "python", ok=False).findings == ()


@pytest.mark.parametrize(
    ("code", "sure"),
    [
        ("try(r <- scDblFinder(sce))\nr$class", True),
        (R_LOOP + "merge(all[[1]], all[-1])", True),
        (R_LOOP + "all[1]", False),
        ("r <- try(scDblFinder(sce))\nr[1]", False),
        ("r <- tryCatch(scDblFinder(sce), error = function(e) NULL)\nr$class", False),
        ("try(iris <- scDblFinder(sce))\niris$Species", False),
        ("try(sce <- scDblFinder(sce))\nsce$class", False),
    ],
)
def test_r_proves_only_what_null_and_its_own_data_cannot_stand_in_for(code, sure):
    assert is_sure("r", code) is sure
