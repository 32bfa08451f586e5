"""Applying one person's changes to a sheet that has changed in other ways.

A sheet is a record here: plain values, and lists of rows that each have a `row_id`.
"""

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Any

Record = dict[str, Any]


def id_field() -> Any:
    """The field that names a row of a sheet, also after it is renamed or its list shifts."""
    return field(default="", compare=False, repr=False, kw_only=True)


def identified(rows: list[Any], label: str = "name") -> list[Any]:
    """The rows, each with an id of its own. A new row takes its id from its `label` field."""
    taken = {row.row_id for row in rows}
    if len(taken) == len(rows) and "" not in taken:
        return rows
    found: dict[str, Any] = {}
    for row in rows:
        row_id, count = row.row_id, 0
        while not row_id or row_id in found or (count and row_id in taken):
            count += 1
            row_id = str(getattr(row, label)) + (f"#{count}" if count > 1 else "")
        found[row_id] = replace(row, row_id=row_id)
    return list(found.values())


def place_of(row_id: str, rows: Sequence[Any]) -> int | None:
    return next((place for place, row in enumerate(rows) if row.row_id == row_id), None)


def merge(base: Record, edited: Record, now: Record, *, insist: bool = True) -> Record:
    """`now`, with the changes that made `edited` of `base`.

    Where `now` differs from `base` as well, the edit stands if it may `insist`.
    """
    merged = dict(now)
    for name, value in edited.items():
        if name not in base or value == base[name]:
            continue
        if isinstance(value, list) and now[name] != base[name]:
            merged[name] = _merge_rows(base[name], value, now[name], insist)
        elif insist or now[name] == base[name]:
            merged[name] = value
    return merged


def _merge_rows(
    base: list[Record], edited: list[Record], now: list[Record], insist: bool
) -> list[Record]:
    before, after, rows = ({row["row_id"]: row for row in each} for each in (base, edited, now))
    for row_id in before.keys() - after.keys():
        rows.pop(row_id, None)
    for row_id, row in after.items():
        if row_id in before and row_id in rows:
            rows[row_id] = merge(before[row_id], row, rows[row_id], insist=insist)
        elif row_id not in before or (insist and row != before[row_id]):
            rows[row_id] = row
    return list(rows.values())
