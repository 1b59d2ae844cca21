"""Streams the trajectories of a log: a JSON or JSON Lines file, a folder of them, or stdin."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from bioaudit_env.errors import BioAuditError, bad_request, invalid
from bioaudit_env.files import MAX_DOCUMENT_BYTES, STDIN, PathLike, parse_json, read_lines

DATA = Path(__file__).parent / "data"
SAMPLE_LOG = DATA / "sample.jsonl"

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_BENCHMARK_INDEX = "taskset.json"

Lines = Iterator[tuple[int, bytes]]


class Entry(NamedTuple):
    """One trajectory of a log. A line is parsed only on `load`, so that workers can do it."""

    path: str
    line: int
    """From 1. Zero if the entry is the whole file."""
    content: Any

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path

    @property
    def name(self) -> str:
        """An id for a trajectory that has none of its own."""
        stem = Path(_uncompressed(self.path)).stem
        return f"{stem}:{self.line}" if self.line else stem

    def load(self) -> Any:
        """The parsed entry. An error does not name `place`: add it with `error.at`."""
        if isinstance(self.content, bytes):
            return parse_json(self.content, "bad entry")
        if isinstance(self.content, BioAuditError):
            raise self.content
        return self.content


def log_files(source: PathLike) -> list[str]:
    if os.fspath(source) == STDIN or not os.path.isdir(source):
        if os.fspath(source) != STDIN and not os.path.exists(source):
            raise bad_request(f"cannot read {source}: there is no such file or folder")
        return [os.fspath(source)]
    files = [
        str(path)
        for path in sorted(Path(source).rglob("*"))
        if _uncompressed(path.name).lower().endswith(_SUFFIXES)
        and path.name != _BENCHMARK_INDEX
        and not any(part.startswith(".") for part in path.relative_to(source).parts)
        and path.is_file()
    ]
    if not files:
        raise bad_request(f"{source} holds no JSON or JSON Lines file")
    return files


def read_log(source: PathLike) -> Iterator[Entry]:
    """A file that cannot be read gives one entry that raises, so the others are still read."""
    for path in log_files(source):
        try:
            yield from _entries(path)
        except BioAuditError as error:
            yield Entry(path, 0, error)


def read_trajectory(source: PathLike) -> Any:
    """The one trajectory in a file."""
    entries = read_log(source)
    entry = next(entries)
    if next(entries, None) is not None:
        raise bad_request(f"{source} holds several entries: use `bio-audit replay` for a log")
    try:
        return entry.load()
    except BioAuditError as error:
        raise error.at(entry.place) from error


def _entries(path: str) -> Iterator[Entry]:
    lines = read_lines(path)
    number, first = next(lines, (0, b""))
    if not first:
        raise bad_request("the file is empty")
    whole = chain([(number, first)], lines)
    try:
        record = parse_json(first)
    except BioAuditError:
        named_json = _uncompressed(path).lower().endswith(".json")
        if named_json or first.strip() in (b"{", b"[") or first.startswith((b"\xff", b"\xfe")):
            yield from _document(path, parse_json(_joined(whole), "bad entry"))
            return
        record = None
    if isinstance(record, dict) and "step_id" in record and "decisions" not in record:
        yield Entry(path, 0, _from_steps(path, whole, has_verdicts="status" in record))
    elif (second := next(lines, None)) is None and record is not None:
        yield from _document(path, record)
    else:
        yield Entry(path, number, first)
        for number, line in chain([second] if second else [], lines):
            yield Entry(path, number, line)


def _document(path: str, content: Any) -> Iterator[Entry]:
    """A JSON document is one trajectory, or an array of them, numbered from 1."""
    head = content[0] if isinstance(content, list) and content else None
    if isinstance(head, list) or (isinstance(head, dict) and "decisions" in head):
        yield from (Entry(path, number, item) for number, item in enumerate(content, 1))
    else:
        yield Entry(path, 0, content)


def _from_steps(path: str, lines: Lines, has_verdicts: bool) -> Any:
    """A file with one decision, or one verdict record, on each line is one trajectory."""
    if not has_verdicts:
        return [parse_json(line, f"line {number}") for number, line in lines]
    from bioaudit_env.capture.verdict_log import trajectory_from_lines

    return trajectory_from_lines(lines, path)


def _joined(lines: Iterable[tuple[int, bytes]]) -> bytes:
    """The lines as one document, with blank ones restored so that errors give true numbers."""
    document, last = bytearray(), 1
    for number, line in lines:
        document += b"\n" * (number - last) + line
        last = number
        if len(document) > MAX_DOCUMENT_BYTES:
            raise invalid(
                f"a JSON document may have {MAX_DOCUMENT_BYTES >> 20} MiB: use JSON Lines"
            )
    return bytes(document)


def _uncompressed(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else name
