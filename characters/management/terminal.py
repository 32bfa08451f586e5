"""Files named on a command line, and users' text on its way to a terminal."""

import re
import sys
from pathlib import Path

from django.core.management.base import CommandError

from characters.statblocks.reading import MAX_BYTES

# Control characters but the line break, and those that reverse the direction of what follows.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def content(name: str) -> bytes:
    """Of a file, or for `-` of standard input. A byte beyond the limit lets the reader refuse."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


def printable(text: str) -> str:
    """Lines that a terminal shows, and does not obey."""
    return _CONTROLS.sub(" ", text)


def printable_line(text: str) -> str:
    return printable(text).replace("\n", " ")
