"""Separates the entries that share a line, as when a PDF's columns lose their gaps."""

from dataclasses import replace

from combat.oracles import labels
from combat.oracles.labels import Label, Opening
from combat.oracles.rows import Row

_BETWEEN = " ,;/\n"


def separate(entries: list[Row]) -> list[Row]:
    if any(len(row.cells) > 1 for row in entries):
        return entries
    return _along(_side_by_side(entries))


def _side_by_side(entries: list[Row]) -> list[Row]:
    """`1 Rats 3 Owls` above `2 Bats 4 Cats`. Only the last lines may lack a column."""
    done: list[Row] = []
    column = entries
    while len(column) > 1:
        left, right = list(column), list[Row]()
        for at, row in enumerate(column):
            last = (right or column)[-1].label
            found = (it for it in labels.within(row.text) if last and it[1].label.follows(last))
            if not (place := next(found, None)):
                break
            left[at], after = _cut(row, [place])
            right.append(after)
        if len(right) < max(2, len(column) - (2 if done else 1)):
            break
        done, column = done + left, right
    return done + column


def _along(entries: list[Row]) -> list[Row]:
    """`1. Rats 2. Bats`. Without punctuation, most lines have to run on in that way."""
    taken = {row.label.first for row in entries if row.label}
    cut = [_cut(row, _chain(row, taken, marked=False)) for row in entries]
    if 2 * sum(len(parts) > 1 for parts in cut) <= len(entries):
        cut = [_cut(row, _chain(row, taken, marked=True)) for row in entries]
    return [part for parts in cut for part in parts]


def _chain(row: Row, taken: set[int], *, marked: bool) -> list[tuple[int, Opening]]:
    text, chain = row.text, list[tuple[int, Opening]]()
    last: Label | None = row.label
    for start, found in labels.within(text):
        # A full stop may only end a sentence: "Roll again, and add 4."
        sure = found.marked and row.marked
        if last is None or found.label.first in taken or (row.marked or marked) > sure:
            continue
        if found.label.follows(last) or (sure and len(taken) == 1 and last.follows(found.label)):
            chain.append((start, found))
            last = found.label
    return chain


def _cut(row: Row, places: list[tuple[int, Opening]]) -> list[Row]:
    if not places:
        return [row]
    text = row.text
    starts = [(row.label, 0), *((found.label, found.end) for _, found in places)]
    ends = [*(start for start, _ in places), len(text)]
    return [
        replace(row, label=label, cells=[text[start:end].strip(_BETWEEN)])
        for (label, start), end in zip(starts, ends, strict=True)
    ]
