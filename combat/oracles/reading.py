"""A pasted table as Fray understands it, with all that is doubtful about it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from combat.oracles import die as dice
from combat.oracles import grids, heads, labels, lists, rows
from combat.oracles.die import Die
from combat.oracles.labels import LEAD, Label
from combat.oracles.rows import Row
from combat.rules.commands import Refused, gettext_noop

MAX_SOURCE = 100_000
MAX_LINES = 3000
MAX_ENTRIES = 1000
MAX_ENTRY = 2000
MAX_COLUMNS = 20
# Entries for one number.
MAX_OVERLAP = 10

_BROKEN_WORD = re.compile(r"\u00ad\n?|(?<=[^\W\d]-)\n(?=[a-zà-ÿ])")


class Entry(NamedTuple):
    label: Label
    cells: tuple[str, ...]
    # The words that open it, if bold type or a line of their own sets them apart.
    lead: str


class Unread(NamedTuple):
    line: int
    text: str


@dataclass(frozen=True)
class Reading:
    title: str
    die: Die
    # Neither the text nor its reader named the die.
    inferred: bool
    # The text has no numbers, so Fray gave it some.
    counted: bool
    # One name, perhaps empty, for each column if there are several.
    columns: tuple[str, ...]
    entries: Sequence[Entry]
    # For each outcome of the die: none in a gap, and several in an overlap.
    by_number: Mapping[int, Sequence[Entry]]
    unreachable: Sequence[Entry]
    unread: Sequence[Unread]
    joined: Sequence[int]

    @property
    def gaps(self) -> str:
        return ranges([number for number, found in self.by_number.items() if not found])

    @property
    def overlaps(self) -> str:
        return ranges([number for number, found in self.by_number.items() if len(found) > 1])

    @property
    def beyond(self) -> str:
        return ", ".join(str(entry.label) for entry in self.unreachable)


def ranges(numbers: Sequence[int]) -> str:
    """`2, 4–6`"""
    groups = groupby(enumerate(numbers), lambda each: each[1] - each[0])
    runs = [[number for _, number in run] for _, run in groups]
    return str(Label(tuple((run[0], run[-1]) for run in runs)))


def read(text: str, die: str = "") -> Reading:
    """`die` overrules the text. Raises Refused or DiceError for what cannot be rolled at all."""
    _check_size(text)
    gathered = lists.gather(grids.straighten(rows.read(text)))
    found = gathered.entries
    _check_entries(found)
    written = [row.label for row in found if row.label]
    width = max(at for row in found for at, cell in enumerate(row.cells, 1) if cell)
    head = heads.read(gathered.head, width, written)
    rolled = _die(die or (head.die.notation if head.die else ""), written, len(found))
    given = written or _count(rolled, len(found))
    entries = [_entry(row, label, width) for row, label in zip(found, given, strict=True)]
    entries.sort(key=lambda entry: entry.label.first)
    by_number, unreachable = defaultdict(list), []
    for entry in entries:
        numbers = rolled.selects(entry.label)
        unreachable += [entry] * (not numbers)
        for number in numbers:
            by_number[number].append(entry)
    if crowded := [number for number, each in by_number.items() if len(each) > MAX_OVERLAP]:
        raise Refused(
            gettext_noop(
                "More than %(limit)s entries have the number %(number)s. Paste one table at a time."
            ),
            limit=MAX_OVERLAP,
            number=min(crowded),
        )
    return Reading(
        title=head.title,
        die=rolled,
        inferred=not (die or head.die),
        counted=not written,
        columns=head.columns,
        entries=entries,
        by_number={number: by_number[number] for number in rolled.outcomes},
        unreachable=unreachable,
        unread=sorted({Unread(row.line, row.source) for row in head.unread + gathered.unread}),
        joined=gathered.joined,
    )


def _check_size(text: str) -> None:
    if len(text) > MAX_SOURCE or len(text.splitlines()) > MAX_LINES:
        raise Refused(
            gettext_noop("A table holds at most %(size)s characters, in %(lines)s lines."),
            size=MAX_SOURCE,
            lines=MAX_LINES,
        )


def _check_entries(found: list[Row]) -> None:
    if len(found) < 2:
        raise Refused(gettext_noop("A table needs at least two entries, each on its own line."))
    if len(found) > MAX_ENTRIES:
        raise Refused(gettext_noop("A table has at most %(limit)s entries."), limit=MAX_ENTRIES)
    for row in found:
        if any(row.cells[MAX_COLUMNS:]):
            raise Refused(gettext_noop("A table has at most %(limit)s columns."), limit=MAX_COLUMNS)
        if len(row.text) > MAX_ENTRY:
            raise Refused(
                gettext_noop("The entry on line %(line)s is longer than %(limit)s characters."),
                line=row.line,
                limit=MAX_ENTRY,
            )


def _die(notation: str, written: list[Label], count: int) -> Die:
    if not notation:
        return dice.inferred(written or [labels.single(number + 1) for number in range(count)])
    die = dice.named(notation, written)
    too_few = not written and len(die.outcomes) < count
    return dice.named(notation, [labels.single(1)]) if too_few else die


def _count(die: Die, count: int) -> list[Label]:
    beyond = range(die.outcomes[-1] + 1, die.outcomes[-1] + 1 + count)
    return [labels.single(number) for number in [*die.outcomes, *beyond][:count]]


def _entry(row: Row, label: Label, width: int) -> Entry:
    cells = [_BROKEN_WORD.sub("", cell) for cell in [*row.cells, *[""] * width][:width]]
    lead, bold, _ = cells[0].partition(LEAD)
    if not bold:
        lead, _, rest = cells[0].partition("\n")
        lead = lead if rest[:1].isupper() and len(lead) < 2 * lists.WRAPPED else ""
    return Entry(label, tuple(map(_one_line, cells)), _one_line(lead))


def _one_line(text: str) -> str:
    return " ".join(text.replace(LEAD, "").split())
