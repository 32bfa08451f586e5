"""Combatants' names where room is short. The number that tells two guards apart is never cut."""

import re
from collections.abc import Iterable
from itertools import groupby

from django.utils.text import Truncator

# A number, or the letter of a foe whom only the GM knows of.
_MARK = re.compile(r"\d{1,3}|\([A-Z]{1,2}\)")


def numbered(name: str) -> tuple[str, str]:
    """“Guard 2” as “Guard” and “ 2”. The second is empty for a name with no number."""
    kind, space, number = name.rpartition(" ")
    counted = kind and _MARK.fullmatch(number)
    return (kind, space + number) if counted else (name, "")


def shortened(name: str, length: int = 24) -> str:
    if len(name) <= length:
        return name
    kind, number = numbered(name)
    return Truncator(kind).chars(length - len(number)) + number


def abridged(names: Iterable[str]) -> list[str]:
    """Three or more of a kind in a row share their name: “Usher 1”, “4”, “5”."""
    words = []
    for _, run in groupby(names, lambda name: numbered(name)[0]):
        first, *rest = run
        words.append(first)
        words += [numbered(name)[1].strip() or name for name in rest] if len(rest) > 1 else rest
    return words
