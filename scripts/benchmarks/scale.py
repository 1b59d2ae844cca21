"""Memory and cores on very large inputs."""

from collections.abc import Iterator

from benchmarks.clocks import command, duration
from benchmarks.inputs import Inputs

COLUMNS = ("`bio-audit`", "Input", "Time", "Peak memory of a process", "Ratio")


def rows(inputs: Inputs) -> Iterator[tuple[str, ...]]:
    small, large = inputs.scaled(100_000), inputs.scaled(1_000_000)
    few, many, alone = (
        command("replay", inputs.log("tasks", size), f"--jobs={jobs}")
        for size, jobs in ((small, 2), (large, 2), (large, 1))
    )
    growth = f"{many.peak_megabytes / few.peak_megabytes:.2f}× the memory (goal: 1.2× at most)"
    speed_up = f"two cores give {alone.seconds / many.seconds:.2f}× (goal: 1.6×)"
    results = [
        ("replay --jobs 2", f"{small:,} trajectories", few, ""),
        ("replay --jobs 2", f"{large:,} trajectories", many, growth),
        ("replay --jobs 1", f"{large:,} trajectories", alone, speed_up),
    ]
    for size in (small, large):
        run = command("repair", "audit", inputs.attempts(size))
        results.append(("repair audit", f"{size:,} attempts", run, ""))
    for size in (small // 10, small):
        run = command("run", inputs.file("long.json", inputs.long_trajectory(size)))
        results.append(("run", f"{size:,} decisions, half at level 0", run, ""))
    for name, given, run, ratio in results:
        yield f"`{name}`", given, duration(run.seconds), f"{run.peak_megabytes:.0f} MB", ratio
