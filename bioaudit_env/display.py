"""Keeps users' text from acting on a terminal."""

import re

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with every control character but the line feed spelled out."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
