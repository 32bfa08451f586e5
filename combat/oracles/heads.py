"""What the lines above the first entry say: a title, a die, and the names of the columns."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from characters.dice import DiceError
from characters.limits import MAX_NAME
from combat.oracles import die
from combat.oracles.labels import LEAD, Label
from combat.oracles.rows import Row

_ROLL = r"(?:(?:roll|tira|tiro|lancia|lancez?|jet(?: de)?|dice:) ?(?:an? |un )?)?"
_DIE = re.compile(rf"[(\[]?\b{_ROLL}{die.NAMED.pattern}(?: ?[)\]])?", re.IGNORECASE)
_GENERIC = re.compile(
    r"(?:roll|die|dice|result|entry|risultato|dado|résultat|dé|#|\s)*", re.IGNORECASE
)


class Head(NamedTuple):
    title: str
    die: die.Die | None
    columns: tuple[str, ...]
    unread: list[Row]


def read(rows: list[Row], width: int, labels: Sequence[Label]) -> Head:
    """`width` is the number of cells in an entry, and `labels` is empty if they have none."""
    header = _header(rows)
    cells = (header.cells if header else [])[bool(labels) :]
    columns = tuple(_words(cell) for cell in [*cells, *[""] * width][:width])
    above = [row for row in rows if row is not header]
    short = [row for row in above if len(row.text) <= MAX_NAME and _filled(row) == 1]
    titled = [row for row in short if _words(row.text) and not row.text.endswith(".")]
    title = next((row for row in reversed(titled) if row.heading), titled[0] if titled else None)
    named, naming = _named(rows, [header, title, *short], labels)
    used = [title, *(row for row in short if row is naming or not _words(row.text))]
    name = _words(title.text) if title else " / ".join(filter(None, columns))
    return Head(
        name if len(name) <= MAX_NAME else "",
        named,
        columns if width > 1 else (),
        [row for row in above if row not in used],
    )


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _header(rows: list[Row]) -> Row | None:
    """Any other row of cells is an entry whose number could not be read."""
    found = [row for row in rows if row.header or len(row.cells) > 1]
    return max(
        found, key=lambda row: (bool(die.NAMED.search(row.cells[0])), row.header), default=None
    )


def _named(
    rows: list[Row], trusted: list[Row | None], labels: Sequence[Label]
) -> tuple[die.Die | None, Row | None]:
    """The nearest die that reaches every entry, or else the nearest one outside a long sentence."""
    found = []
    for row in reversed(rows):
        for text in die.NAMED.findall(row.text)[:3]:
            with suppress(DiceError):
                found.append((die.named(text, labels), row))
    ends = (*labels[:1], *labels[-1:])
    fitting = [each for each in found if all(map(each[0].selects, ends))]
    return next(iter(fitting or [each for each in found if each[1] in trusted]), (None, None))


def _words(text: str) -> str:
    words = " ".join(_DIE.sub("", text.replace(LEAD, "")).split()).strip(" :,–—-#")
    return "" if _GENERIC.fullmatch(words.rstrip(".")) else words
