"""In a file, a snapshot is whole or a list of changes to the one before it.

`[path, value]` sets what is at a path of keys and indexes, and `[path]` removes a key. A step of a
table of 120 changes a few hundred bytes of its 100 kB.
"""

import zlib
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json, to_json

Change = list[Any]


class Chain:
    """Follows a file's snapshots in order, as it is written or read."""

    def __init__(self) -> None:
        self._last: Any = None
        # The latest, as JSON and as the database holds it.
        self.text = self.stored = b""

    def write(self, stored: bytes) -> Any:
        """What stands for this snapshot in the file. Write it out before giving the next."""
        last, self._last = self._last, from_json(zlib.decompress(stored))
        self.text, self.stored = to_json(self._last), stored
        if last is None:
            return self._last
        changes = list(_changes(last, self._last, []))
        # `==` overlooks the order of keys, and takes 1 for True.
        exact = all(path for path, *_ in changes) and to_json(_apply(last, changes)) == self.text
        return changes if exact else self._last

    def read(self, written: Any) -> bytes:
        """The snapshot to store. Raises LookupError, TypeError or ValueError for a damaged one."""
        self._last = _apply(self._last, written) if isinstance(written, list) else written
        self.text = to_json(self._last)
        self.stored = zlib.compress(self.text)
        return self.stored


def _changes(old: Any, new: Any, path: list[str | int]) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict) and _in_order(old, new):
        yield from ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                yield [[*path, key], value]
            elif old[key] != value:
                yield from _changes(old[key], value, [*path, key])
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (was, value) in enumerate(zip(old, new, strict=True)):
            if was != value:
                yield from _changes(was, value, [*path, index])
    else:
        yield [path, new]


def _in_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether the keys that stay come first, and as they were."""
    staying = [key for key in old if key in new]
    return staying == list(new)[: len(staying)]


def _apply(snapshot: Any, changes: list[Change]) -> Any:
    for (*way, key), *value in changes:
        holder = snapshot
        for each in way:
            holder = holder[each]
        if value:
            [holder[key]] = value
        else:
            del holder[key]
    return snapshot
