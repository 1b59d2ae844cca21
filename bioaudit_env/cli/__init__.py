"""The `bio-audit` command."""

from bioaudit_env.cli.app import main

__all__ = ["main"]
