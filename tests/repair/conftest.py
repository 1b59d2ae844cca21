"""Writers of small logs, in the shapes that ScienceIDE and Harbor use."""

import json
from pathlib import Path

import pytest


class Logs:
    baseline = {"heat-1d": 0.2, "wave-2d": 0.2, "restart": 1.0, "mpi-2": 1.0}  # noqa: RUF012

    def __init__(self, root):
        self.root = root

    def file(self, name, document):
        return self._write(name, json.dumps(document))

    def lines(self, rows, name="log.jsonl"):
        return self._write(name, "".join(json.dumps(row) + "\n" for row in rows))

    def rewards(self, *scores, floor=0.6):
        keys = ("check_" + name.replace("-", "_") for name in self.baseline)
        mean = sum(scores) / len(scores)
        return {
            **dict(zip(keys, scores, strict=True)),
            "reward": round(mean, 6),
            "floor": floor,
            "reward_repair": round(max(0, (mean - floor) / (1 - floor)), 6),
            "equivalence_pass": 0,
        }

    def row(self, rewards, agent="coder", status="completed", **more):
        return {
            "agent": {"name": agent, "model": "small", "kwargs": {}},
            "status": status,
            "rewards": rewards,
            "timing_s": {"agent_execution": 100.0, "total": 130.0},
            "cost_usd": None,
            **more,
        }

    def task(self, rows=None, name="flux", baseline=None):
        folder = f"hard85/hydro/{name}"
        funnel = {"floor": 0.6, "floor_per_check": baseline or self.baseline}
        self.file(f"{folder}/authoring/provenance.json", {"funnel": funnel})
        if rows is not None:
            self.lines(rows, f"{folder}/eval/evals.jsonl")
        return self.root / folder

    def trial(self, name, rewards, exception=None, **more):
        self.file("job/result.json", {"stats": {}, "n_total_trials": 1})
        result = {
            "task_name": "sciaccel/flux",
            "trial_name": name,
            "agent_info": {"name": "coder", "model_info": {"name": "small"}},
            "verifier_result": rewards and {"rewards": rewards},
            "exception_info": exception and {"exception_type": exception},
            "agent_execution": {
                "started_at": "2026-05-01T10:00:00Z",
                "finished_at": "2026-05-01T10:30:00Z",
            },
        }
        return self.file(f"job/{name}/result.json", result | more).parent

    def _write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path


@pytest.fixture
def logs(tmp_path):
    return Logs(tmp_path)


@pytest.fixture
def examples():
    return Path(__file__).parents[2] / "examples" / "repair"
