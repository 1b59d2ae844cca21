import json
import shutil

import pytest

from bioaudit_env import load_rules

BULK = {
    "sequencing": "bulk_RNA_seq",
    "data_category": "raw_counts",
    "design": "simple_two_group",
    "n_replicates": 6,
}
SCREEN = {"analysis_type": "differential_expression"}


def analysis(name, test="DESeq2", correction="BH"):
    steps = [("deg_method", test, BULK), ("multiple_testing_correction", correction, SCREEN)]
    decisions = [
        {"step_id": f"s{i}", "decision_type": kind, "choice": choice, "context": context}
        for i, (kind, choice, context) in enumerate(steps, 1)
    ]
    return {"version": 2, "trajectory_id": name, "act": "deg", "decisions": decisions}


@pytest.fixture
def log(tmp_path):
    """Levels 3 and 3, 3 and 0, none and 0, and none at all: 0.85, 0.1275, 0 and no reward."""
    trajectories = [
        analysis("good"),
        analysis("uncorrected", correction="no_correction"),
        analysis("only wrong", "mystery", "no_correction"),
        analysis("unknown", "mystery", "mystery"),
    ]
    path = tmp_path / "log.jsonl"
    path.write_text("".join(json.dumps(t) + "\n" for t in trajectories))
    return path


@pytest.fixture(scope="session")
def strict_rules(tmp_path_factory):
    """The packaged rules, and one that finds DESeq2 risky."""
    folder = tmp_path_factory.mktemp("strict") / "rules"
    shutil.copytree(load_rules().sources.folder, folder)
    rule = load_rules().rule("M1.1-DEG-001").model_dump(by_alias=True, exclude_none=True)
    rule["id"] = "house-rule"
    rule["grades"] = [{"level": 1, "methods": ["DESeq2"], "reason": "We use another tool."}]
    (folder / "grading" / "house-rule.yaml").write_text(json.dumps(rule))
    return folder
