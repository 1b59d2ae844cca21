"""Run analysis pipelines on simulated studies, and compare their rewards with the truth."""
