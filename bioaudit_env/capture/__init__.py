"""What really ran: code readers, cross-validation and the verdict log."""

from bioaudit_env.capture.extract import extract_decisions
from bioaudit_env.capture.reader import CellReading, CodeReader, Finding, traceable

__all__ = ["CellReading", "CodeReader", "Finding", "extract_decisions", "traceable"]
