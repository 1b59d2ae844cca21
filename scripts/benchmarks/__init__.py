"""The parts of scripts/benchmark.py. Each has `COLUMNS` and `rows(inputs)`."""
