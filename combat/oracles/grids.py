"""Turns a grid, however its numbers run, into one labelled row for each entry."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile, zip_longest

from combat.oracles import die, labels
from combat.oracles.labels import Label
from combat.oracles.rows import Row
from combat.rules.commands import Refused, gettext_noop

_D6 = [1, 2, 3, 4, 5, 6]
_LOOSE_RANGE = re.compile(r"(?<=[0-9]) ?([-–—]) ?(?=[0-9])")
# The ways to tell results apart on a line that has lost its columns, the surest first.
_RESULT_BREAKS = (r" ?[|;] ?", r", ", r" ", r" (?=[A-ZÀ-Þ])")


def straighten(rows: list[Row]) -> list[Row]:
    _drop_empty_columns([row for row in rows if len(row.cells) > 1])
    for at, row in enumerate(rows[:-1]):
        if (top := _top(row)) and (turned := _across(top, rows[at:])):
            return rows[:at] + turned
        if labels.whole(row.cells[0]):
            break
    return _down(rows)


def _drop_empty_columns(grid: list[Row]) -> None:
    used = sorted({at for row in grid for at, cell in enumerate(row.cells) if cell})
    for row in grid:
        row.cells = [row.cells[at] for at in used if at < len(row.cells)]


def _top(row: Row) -> tuple[list[str], list[Label]] | None:
    """The corner, if there is one, and the labels of a row that holds nothing else."""
    loose = len(row.cells) == 1
    cells = _LOOSE_RANGE.sub(r"\1", row.text).split() if loose else row.cells
    corner = cells[:1] if cells and not labels.whole(cells[0]) else []
    found = [labels.whole(cell) for cell in cells[len(corner) :] if cell]
    top = [label for label in found if label]
    if len(top) < max(len(found), 2 + loose) or not labels.rising(top):
        return None
    return corner, top


def _across(top: tuple[list[str], list[Label]], rows: list[Row]) -> list[Row]:
    """Numbers along the first row, perhaps in several bands, or nothing if they are not."""
    corner, numbers = top
    if side := labels.whole(rows[1].cells[0]):
        if corner or side.first == numbers[0].first:
            return _square(numbers, rows)
        if len(rows) > 2 or not labels.in_sequence(numbers):
            return []
    turned: list[Row] = []
    band: tuple[list[str], list[Label]] | None = top
    while band and len(rows) > 1:
        corner, numbers = band
        names, results, used = _results(rows[0], len(numbers), rows[1:], bool(corner))
        if not turned and (corner or any(names)):
            turned.append(replace(rows[0], cells=["".join(corner), *names], header=True))
        turned += [
            replace(rows[1], cells=cells, label=label, marked=True, heading=False, header=False)
            for label, cells in zip(numbers, results, strict=True)
        ]
        rows = rows[1 + used :]
        band = _top(rows[0]) if rows else None
    return turned + [replace(row, after_blank=True) for row in rows]


def _results(
    top: Row, count: int, below: list[Row], corner: bool
) -> tuple[list[str], list[list[str]], int]:
    """The names of the rows of results, each number's cells, and how many rows that took."""
    grid = [below[0], *takewhile(lambda row: len(row.cells) > 1 and not _top(row), below[1:])]
    lines = [row.cells for row in grid]
    if len(lines[0]) == 1:
        splits = (re.split(pattern, below[0].text) for pattern in _RESULT_BREAKS)
        lines = [cells for cells in splits if len(cells) - count in (0, corner)][:1]
        if len(below) == count:
            return [], [[row.text] for row in below], count
    named = any(len(cells) > count for cells in lines) or (corner and len(top.cells) > 1)
    if not lines or any(any(cells[count + named :]) for cells in lines):
        raise Refused(
            gettext_noop(
                "Line %(line)s has %(count)s numbers across, and Fray cannot tell which words "
                "belong to each. Put a | between the results."
            ),
            line=top.line,
            count=count,
        )
    padded = [(cells[named:] + [""] * count)[:count] for cells in lines]
    names = [cells[0] for cells in lines] if named else []
    return names, [list(cells) for cells in zip(*padded, strict=True)], len(lines)


def _square(units: list[Label], rows: list[Row]) -> list[Row]:
    """A d66 with its tens down the side. Other numbers on top only name their columns."""
    body = list(takewhile(lambda row: labels.whole(row.cells[0]), rows[1:]))
    tens = [label for row in body if (label := labels.whole(row.cells[0]))]
    fits = all(len(row.cells) == len(units) + 1 for row in body)
    if not (fits and _faces(*tens) == _faces(*units) == _D6):
        return []
    cells = [
        replace(row, cells=[cell], label=_digits(ten, unit), marked=True)
        for ten, row in zip(tens, body, strict=True)
        for unit, cell in zip(units, row.cells[1:], strict=True)
    ]
    return [replace(rows[0], cells=["d66"]), *cells, *rows[1 + len(body) :]]


def _faces(*found: Label) -> list[int]:
    return [face for label in found for face in range(10) if label.covers(face)]


def _digits(tens: Label, units: Label) -> Label:
    spans = ((10 * ten + low, 10 * ten + high) for ten in _faces(tens) for low, high in units.spans)
    return Label(tuple(spans))


def _down(rows: list[Row]) -> list[Row]:
    grid = [row for row in rows if len(row.cells) > 1]
    _part_numbers_from_words(grid)
    _merge_tens_and_units(grid)
    width = max((len(row.cells) for row in grid), default=0)
    at = next((at for at in range(width) if _numbers_rows(grid, at)), None)
    if at is None:
        return rows
    for row in grid:
        row.cells += [""] * (width - len(row.cells))
        row.cells.insert(0, row.cells.pop(at))
    body = [row for row in grid if labels.whole(row.cells[0])]
    _drop_repeated_numbers(grid, body)
    period = _period(body)
    return [part for row in rows for part in _parts(row, period)]


def _column(grid: list[Row], at: int) -> list[str]:
    return [row.cells[at] for row in grid if at < len(row.cells) and row.cells[at]]


def _labels(cells: list[str]) -> list[Label]:
    return [label for cell in cells if (label := labels.whole(cell))]


def _numbers_rows(grid: list[Row], at: int) -> bool:
    """A later column of numbers may be prices, so it has to count."""
    cells = _column(grid, at)
    found = _labels(cells)
    return 2 * len(found) >= max(len(cells), 1) and (not at or labels.in_sequence(found))


def _part_numbers_from_words(grid: list[Row]) -> None:
    """`| 1. Rats | 4. Bats |`"""
    openings = [labels.opening(cell) for cell in _column(grid, 0)]
    found = [each.label for each in openings if each]
    if _numbers_rows(grid, 0) or 2 * len(found) <= len(openings) or not labels.rising(found):
        return
    body = [row for row in grid if labels.opening(row.cells[0])]
    everywhere = all(labels.opening(cell) for row in body for cell in row.cells if cell)
    for row in grid:
        cells = []
        for at, cell in enumerate(row.cells):
            end = opened.end if (opened := labels.opening(cell)) else 0
            cells += [cell[:end].strip(), cell[end:]] if everywhere or not at else [cell]
        row.cells = cells


def _merge_tens_and_units(grid: list[Row]) -> None:
    """A d66 in two columns. The tens may be written once for their six rows."""
    body = [row for row in grid if len(row.cells) > 2 and labels.whole(row.cells[1])]
    tens, units = _labels(_column(body, 0)), _labels(_column(body, 1))
    if not (body and labels.whole(body[0].cells[0])) or max(it.last for it in tens + units) > 6:
        return
    if not 1 < len(set(tens)) <= len(units) // 2:
        return
    ten = tens[0]
    for row in grid:
        if len(row.cells) > 2 and (unit := labels.whole(row.cells[1])):
            ten = labels.whole(row.cells[0]) or ten
            row.cells[:2] = [str(_digits(ten, unit))]
        else:
            row.cells[:2] = ["d66" if row.line < body[0].line else ""]


def _drop_repeated_numbers(grid: list[Row], body: list[Row]) -> None:
    """Two lists side by side, each numbered from 1, are two columns of one table."""
    for at in reversed(range(2, len(body[0].cells) - 1)):
        if all(row.cells[at] == row.cells[0] for row in body):
            for row in grid:
                del row.cells[at]
        elif die.NAMED.fullmatch(grid[0].cells[at]) and _starts_again(body, at):
            raise Refused(
                gettext_noop(
                    "Column %(column)s starts a second table, with other numbers. "
                    "Paste one table at a time."
                ),
                column=at + 1,
            )


def _starts_again(body: list[Row], at: int) -> bool:
    first, second = (_labels(_column(body, each)) for each in (0, at))
    return labels.in_sequence(second) and second[0].first <= first[0].first


def _period(body: list[Row]) -> int:
    """After how many columns the numbers come again, in a table folded to save space."""
    width = len(body[0].cells)
    for period in range(2, width // 2 + 1):
        columns = [_column(body, at) for at in range(0, width, period)]
        found = [_labels(cells) for cells in columns]
        if width % period or not all(found) or list(map(len, found)) != list(map(len, columns)):
            continue
        down = [label for column in found for label in column]
        along = [label for row in zip_longest(*found) for label in row if label]
        long = [column for column in found if len(column) > 2]
        rising = all(map(labels.rising, [*found, [column[0] for column in found]]))
        if rising and (labels.in_sequence(along) or all(map(labels.in_sequence, [down, *long]))):
            return period
    return width


def _parts(row: Row, period: int) -> Iterator[Row]:
    if len(row.cells) == 1:
        yield row
        return
    for at in range(0, len(row.cells), period):
        first, *cells = row.cells[at : at + period]
        if label := labels.whole(first):
            yield replace(row, cells=cells, label=label, marked=True)
        elif not at:
            folded = len(row.cells) > period
            yield replace(row, cells=[first, *cells], after_blank=row.after_blank or folded)
