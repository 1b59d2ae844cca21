"""Standard output and error for commands that work through a log."""

import os
import sys

from bioaudit_env.display import printable
from bioaudit_env.errors import BioAuditError

CLOSED_PIPE = 141
"""What a shell reports for a program whose reader has gone, as after `| head`."""


def report_bad_entry(error: BioAuditError) -> None:
    line = printable(f"{error.message} [{error.code}]").replace("\n", r"\n")
    print(line, file=sys.stderr)


def write_stdout(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # Python flushes once more on exit, which would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(CLOSED_PIPE)
