"""Walks a folder in a fixed order."""

import os
from collections.abc import Iterator
from pathlib import Path

from bioaudit_env.errors import bad_request


def walk(root: Path, seen: set[str]) -> Iterator[tuple[Path, list[str], list[str]]]:
    """Like `os.walk`: sorted, through links, past hidden names, and to each folder once."""
    for name, folders, files in os.walk(root, onerror=_refuse, followlinks=True):
        real = os.path.realpath(name)
        if real in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(each for each in folders if not each.startswith((".", "__MACOSX")))
        yield Path(name), folders, sorted(each for each in files if not each.startswith("."))


def _refuse(error: OSError) -> None:
    raise bad_request(f"cannot read {error.filename}: {error.strerror}") from error
