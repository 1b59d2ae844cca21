"""Adapters for trainers, dataset formats and clusters. Import the one that you need."""
