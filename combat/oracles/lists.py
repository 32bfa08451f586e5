"""Gathers rows into entries, and tells them from what stands above and around them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, zip_longest

from characters.dice import DiceError
from combat.oracles import die, labels, runs
from combat.oracles.labels import LEAD, Label
from combat.oracles.rows import Row

# A shorter line was not ended by the edge of a page.
WRAPPED = 25

_DASH_AFTER_NUMBER = re.compile(r"[0-9]+(?:[-–][0-9]+)? ?[-–—] (?![0-9])")
_CLOSED = re.compile(rf"[.!?…:][\"”»’){LEAD}]*$")
_ONLY_A_DIE = re.compile(
    r"(?:(?:roll|tira|lancez?) (?:an? |un )?)?\(?[0-9]*d[0-9%]+\)?\W*", re.IGNORECASE
)


@dataclass
class Gathered:
    head: list[Row] = field(default_factory=list)
    # Their labels are None if the text has no numbers.
    entries: list[Row] = field(default_factory=list)
    unread: list[Row] = field(default_factory=list)
    # The lines that were taken to go on with the entry above.
    joined: list[int] = field(default_factory=list)


def gather(rows: list[Row]) -> Gathered:
    numbered = _without_strays(_with_labels(rows))
    found = [row.label for row in numbered if row.label]
    if len(found) > 1 and set(found) == {labels.single(1)}:
        # Markdown counts for its writer.
        return _unnumbered([replace(row, label=None, bullet=bool(row.label)) for row in numbered])
    if found:
        gathered = _collect(_zipped(numbered), lambda row: row.label is not None)
        gathered.entries = runs.separate(gathered.entries)
        if any(row.label for row in rows) or _is_numbered(gathered, len(rows)):
            return gathered
    return _unnumbered(rows)


def _with_labels(rows: list[Row]) -> list[Row]:
    if len(rows) == 1 and not rows[0].label and not labels.opening(rows[0].text):
        # A whole table on one line may have its title before a colon.
        rows = [replace(rows[0], cells=[text]) for text in rows[0].text.split(": ", 1)]
    texts = [row.text.replace(LEAD, "") for row in rows if row.text[:1].isdigit()]
    dashed = 2 * sum(bool(_DASH_AFTER_NUMBER.match(text)) for text in texts) >= max(len(texts), 3)
    apart = 3 * sum(bool(labels.whole(text)) for text in texts) >= len(rows)
    labelled: list[Row] = []
    for row in rows:
        text = row.text
        # Under a number that stands alone, "4 cats" is that number's entry.
        owned = apart and bool(labelled and labelled[-1].label and not labelled[-1].text)
        if owned and not labels.whole(text.replace(LEAD, "")) and not row.label:
            labelled.append(row)
        elif row.label is None and (found := labels.opening(text, dashed=dashed)):
            rest = [text[found.end :]]
            labelled.append(
                replace(row, cells=rest, label=found.label, marked=found.marked, whole=text)
            )
        else:
            labelled.append(row)
    return labelled


def _without_strays(rows: list[Row]) -> list[Row]:
    """A title, a wrapped line and a list inside an entry may all begin with a number."""
    found = [(at, row.label) for at, row in enumerate(rows) if row.label]
    marked = 2 * sum(rows[at].marked for at, _ in found) > len(found)
    capitals = 2 * sum(rows[at].text[:1].isupper() for at, _ in found) > len(found)
    kept, last = list(rows), None
    for place, (at, label) in enumerate(found):
        row, later = rows[at], [label for _, label in found[place + 1 : place + 3]]
        if last is None:
            stray = not place and _is_title(row, label, later, marked=marked)
        else:
            before = found[last][1]
            skipped = bool(later) and later[0].follows(before)
            unlike = (marked and not row.marked) or (
                _goes_on(kept[at - 1], row) and (capitals or skipped) and not row.marked
            )
            nested = row.indent > rows[found[last][0]].indent + 2 and row.marked
            stray = (unlike or nested) and (skipped or not label.follows(before))
        if stray and row.whole:
            kept[at] = replace(row, cells=[row.whole], label=None)
        else:
            last = place
    return kept


def _is_title(row: Row, label: Label, later: list[Label], *, marked: bool) -> bool:
    """As "20 things in a pocket" is, above entries 1 and 2."""
    counting = len(later) == 2 and later[1].follows(later[0]) and later[0].first in (1, 2, 11)
    unlike = row.heading or (marked and not row.marked)
    return counting and (label.first > later[0].first or (unlike and not later[0].follows(label)))


def _goes_on(above: Row, row: Row) -> bool:
    broken = len(above.source) >= WRAPPED and not _CLOSED.search(above.text)
    return broken and row.text[:1].islower() and not row.after_blank


def _zipped(rows: list[Row]) -> list[Row]:
    """A PDF may give all the numbers of a column, and then all its words."""
    groups = [list(run) for _, run in groupby(rows, lambda row: (bool(row.label), bool(row.text)))]
    for numbers, words in pairwise(groups):
        if len(numbers) == len(words) > 1 and not numbers[0].text and not words[0].label:
            pairs = zip(numbers, words, strict=True)
            numbers[:] = [replace(row, label=number.label, marked=True) for number, row in pairs]
            words.clear()
    return [row for group in groups for row in group]


def _is_numbered(gathered: Gathered, rows: int) -> bool:
    """Or else its lines only begin with quantities: "3 rats", "10 coins"."""
    entries = gathered.entries
    found = [row.label for row in entries if row.label]
    marked = sum(row.marked for row in entries)
    if len(found) < 2:
        return rows == 1
    ranged = sum(label.first != label.last or label.over for label in found)
    if labels.in_sequence(found):
        long = len(found) > (4 if gathered.joined or gathered.unread else 2)
        return bool(marked or ranged) or min(it.first for it in found) < 2 or long
    sure = 2 * max(marked, ranged) >= len(found)
    return sure or (labels.rising(found) and found[0].first <= 2 and not gathered.joined)


def _collect(rows: list[Row], starts: Callable[[Row], bool]) -> Gathered:
    gathered = Gathered()
    blocks: list[list[Row]] = []
    for row in rows:
        if starts(row):
            blocks.append([row])
        else:
            (blocks[-1] if blocks else gathered.head).append(row)
    spaced = sum(any(row.after_blank for row in block[1:]) for block in blocks[:-1])
    paragraphs = spaced > 1 and 3 * spaced >= len(blocks)
    one_line_each = 2 * sum(len(block) > 1 for block in blocks[:-1]) < len(blocks) - 1
    for first, *rest in blocks:
        entry = replace(first, cells=list(first.cells))
        for at, row in enumerate(rest):
            alien = one_line_each and _unlike_a_wrap(entry, row)
            if alien or not _continues(entry, row, gathered.head, paragraphs=paragraphs):
                gathered.unread += rest[at:]
                break
            if entry.text:
                gathered.joined.append(row.line)
            _extend(entry, row)
        (gathered.entries if entry.text else gathered.unread).append(entry)
    return gathered


def _unlike_a_wrap(entry: Row, row: Row) -> bool:
    """A new sentence, with no indent, under an entry too short to have reached the margin."""
    short = 0 < len(entry.text) < WRAPPED and not entry.text.endswith((":", ",", LEAD))
    return short and row.text[:1].isupper() and row.indent <= entry.indent and len(row.cells) == 1


def _continues(entry: Row, row: Row, head: list[Row], *, paragraphs: bool) -> bool:
    if row.heading or row.header or any(row.text == each.text for each in head[-2:]):
        return False
    if len(row.cells) > 1 and row.cells[0] and not entry.whole:
        return False
    if row.text.isdecimal() or not row.after_blank:
        # Digits alone are a page's number.
        return not row.text.isdecimal()
    return paragraphs or not entry.text or row.indent > entry.indent or row.text[:1].islower()


def _extend(entry: Row, row: Row) -> None:
    """A line break is kept for now, since it may end a title."""
    cells = row.cells[1:] if len(row.cells) > 1 and not row.cells[0] else []
    cells = cells or [""] * (len(entry.cells) - 1) + [row.text]
    entry.cells = [
        "\n".join(filter(None, pair)) for pair in zip_longest(entry.cells, cells, fillvalue="")
    ]


def _unnumbered(rows: list[Row]) -> Gathered:
    bullets = [row for row in rows if row.bullet]
    if len(bullets) > 1:
        indent = min(row.indent for row in bullets) + 1
        return _collect(rows, lambda row: row.bullet and row.indent <= indent)
    top = 0
    while top < min(3, len(rows) - 2) and _stands_above(rows[top], rows[top + 1 :]):
        top += 1
    body = rows[top:]
    wide = 2 * sum(len(row.cells) > 1 for row in body) > len(body)
    capitals = 2 * sum(not row.text[:1].islower() for row in body) > len(body)
    others = {row.line for row in rows[:top]}
    for above, row in pairwise(body):
        wrapped = capitals and _goes_on(above, row) and not die.NAMED.match(row.text)
        if wrapped or row.heading or row.header or (wide and len(row.cells) == 1 and above.header):
            others.add(row.line)
    return _collect(rows, lambda row: row.line not in others)


def _stands_above(row: Row, rest: list[Row]) -> bool:
    """Whether a line above others that have no numbers is their title, or names their die."""
    text, texts = row.text, [each.text for each in rest]
    if row.heading or row.header or rest[0].header or _ONLY_A_DIE.fullmatch(text):
        return True
    if len(row.cells) > 1:
        return len(rest) in die.USUAL_SIDES
    signs: list[Callable[[str], object]] = [
        str.isupper,
        lambda text: text.rstrip(LEAD).endswith(":"),
        lambda text: text.endswith(LEAD),
    ]
    if any(sign(text) and not any(map(sign, texts[1:])) for sign in signs):
        return True
    apart = rest[0].after_blank and not any(each.after_blank for each in rest[1:])
    unclosed = not _CLOSED.search(text) and all(map(_CLOSED.search, texts))
    wide = all(len(each.cells) > 1 for each in rest)
    counted = _counts(text, len(rest)) or (
        _counts(texts[0], len(rest) - 1) and not any(map(die.NAMED.search, texts[1:]))
    )
    # Nobody writes 21 entries.
    counted = counted or len(rest) in (20, 100)
    return apart or wide or counted or (unclosed and len(text) < WRAPPED)


def _counts(text: str, entries: int) -> bool:
    """Above six lines, `d6 Rumours` is a title and `d4 rats` is an entry."""
    found = die.NAMED.search(text)
    try:
        return found is not None and len(die.named(found[0]).outcomes) == entries
    except DiceError:
        return False
