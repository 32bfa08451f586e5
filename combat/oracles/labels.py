"""The numbers that stand before an entry: `4`, `1-3`, `1, 2`, `6+` or `96-00`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

# Stands in a text where the bold words that opened it end.
LEAD = "\x02"

_NUMBER = r"[0-9]{1,4}(?![0-9]|[dD][0-9%])"
_TO = r"(?: ?(?:--?|[–—~…]|\.\.\.?) ?| (?:to|through|a|al|à) )"
_AND = r"(?: ?[,/&] ?| (?:or|and|o|e|ou|et) )"
_SPAN = rf"{_NUMBER}(?:{_TO}{_NUMBER})?"
_OVER = r" ?\+(?! ?[0-9]*[dD][0-9])| (?:or|and|o|e|ou|et) (?:more|higher|above|up|più|plus)\b"
_UNDER = r" (?:or|and|o|e|ou|et) (?:less|lower|under|below|meno|moins)\b|[-–](?=[ :.]|$)"
_LABEL = re.compile(
    rf"[(\[#$]?(?P<sign>[<>]=?|[≤≥])? ?(?P<spans>{_SPAN}(?:{_AND}{_SPAN}){{0,19}})"
    rf"(?:(?P<over>{_OVER})|(?P<under>{_UNDER}))?[%$]?{LEAD}?"
    rf"(?:(?P<mark>(?: ?(?:[.:](?![0-9]+(?![0-9dD]))|[)\]=→]|[-–—]>?)){{1,2}}){LEAD}? ?"
    r"| |$|(?=[A-Z][a-z ]))"
)
# In a list that sets a dash after each number, "2 - 3 rats" is no range.
_DASHED = re.compile(r"([0-9]+(?:[-–][0-9]+)?) ?[-–—] (?![0-9]+ [-–—] )")
_WORD_START = re.compile(r"(?<=[ ,;/\n])[(\[]?[0-9]")


class Label(NamedTuple):
    spans: tuple[tuple[int, int], ...]
    # It also takes everything below, or above.
    under: bool = False
    over: bool = False

    @property
    def first(self) -> int:
        return self.spans[0][0]

    @property
    def last(self) -> int:
        return self.spans[-1][1]

    def covers(self, number: int) -> bool:
        beyond = (self.under and number < self.first) or (self.over and number > self.last)
        return beyond or any(low <= number <= high for low, high in self.spans)

    def follows(self, other: "Label") -> bool:
        """On a d66, 21 follows 16."""
        carried = other.last > 10 and other.last % 10 == 6 and self.first == other.last + 5
        return carried or self.first == other.last + 1

    def __str__(self) -> str:
        spans = (str(low) if low == high else f"{low}–{high}" for low, high in self.spans)
        return "≤" * self.under + ", ".join(spans) + "+" * self.over


class Opening(NamedTuple):
    label: Label
    # Punctuation sets it apart from the words, so it is no mere quantity.
    marked: bool
    end: int


def single(number: int) -> Label:
    return Label(((number, number),))


def opening(text: str, at: int = 0, *, dashed: bool = False) -> Opening | None:
    """The label that the text has at this place."""
    if dashed and (dash := _DASHED.match(text, at)) and (label := whole(dash[1])):
        return Opening(label, True, dash.end())
    found = _LABEL.match(text, at)
    if not found:
        return None
    spans = [_span(each) for each in re.findall(_SPAN, found["spans"])]
    if any(later[0] <= earlier[1] for earlier, later in pairwise(spans)):
        return None
    sign = found["sign"] or ""
    if step := {"<": -1, ">": 1}.get(sign):
        spans = [(low + step, high + step) for low, high in spans]
    under = bool(found["under"]) or sign.startswith(("<", "≤"))
    over = bool(found["over"]) or sign.startswith((">", "≥"))
    marked = bool(found["mark"]) or LEAD in found[0]
    return Opening(Label(tuple(spans), under, over), marked, found.end())


def whole(cell: str) -> Label | None:
    """The label that is all of a cell."""
    found = opening(cell)
    return found.label if found and found.end == len(cell) else None


def within(text: str) -> Iterator[tuple[int, Opening]]:
    """Each label after the first word that has words after it, and where it starts."""
    end = 0
    for word in _WORD_START.finditer(text):
        if word.start() >= end and (found := opening(text, word.start())):
            end = found.end
            if end < len(text):
                yield word.start(), found


def rising(labels: Sequence[Label]) -> bool:
    return all(earlier.first < later.first for earlier, later in pairwise(labels))


def in_sequence(labels: Sequence[Label]) -> bool:
    """Whether they count up or down, for the most part, as a table's numbers do."""
    steps = [b.follows(a) or a.follows(b) for a, b in pairwise(labels)]
    return bool(steps) and 2 * sum(steps) >= len(steps)


def _span(text: str) -> tuple[int, int]:
    written = re.findall("[0-9]+", text)
    low, high = int(written[0]), int(written[-1])
    # Dice show their highest face as zeros: "00", "96-00" or "9-0".
    if not high and (low or len(written[-1]) > 1):
        high = 10 ** len(written[-1])
        low = low or high
    return min(low, high), max(low, high)
