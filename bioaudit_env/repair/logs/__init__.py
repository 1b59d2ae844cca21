"""Readers that turn each kind of log into the same tasks and attempts."""
