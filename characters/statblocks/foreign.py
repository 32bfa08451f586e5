"""JSON from other tools. The rule set knows their fields; this finds the objects."""

import json
import re
from collections.abc import Iterator
from typing import Any

from characters.statblocks.dialect import Dialect
from characters.statblocks.fitting import finish
from characters.statblocks.reading import MAX_JSON_DEPTH, Creature, Remark, Unread, UnreadableError
from characters.statblocks.source import UNSTORABLE
from characters.untranslated import gettext_noop

MAX_ORIGINAL = 2000

_START = re.compile(
    r'\s*+(?:\[\s*+(?:[\]{"]|\[\s*+[\[{\]])|\{\s*+(?:\}|"(?:[^"\\\n]|\\.)*+"\s*+(?!\})))'
)
_STRUCTURE = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)
_SPACE = re.compile(r"\s*")
_LISTS = ("creatures", "characters", "actors", "monsters", "npcs", "entries", "bestiary")


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str, dialect: Dialect) -> Iterator[Creature | Unread]:
    """One object, a list of them, or one a line as in a Foundry compendium."""
    starts = _object_lines(text)
    if dialect.foreign is None:
        raise UnreadableError(gettext_noop("These rules read text and CSV, but not JSON."))
    for value in _values(text):
        listed = _unwrapped(value)
        for thing in listed if isinstance(listed, list) else [listed]:
            line = starts.get(getattr(thing, "order", -1), 1)
            original = json.dumps(thing, ensure_ascii=False)[:MAX_ORIGINAL]
            original = UNSTORABLE.sub("", original)
            try:
                if not isinstance(thing, dict):
                    raise Remark(dialect.no_anchor)
                creature = finish(dialect.foreign(thing), dialect)
            except Remark as reason:
                yield Unread(line, reason, original)
            else:
                creature.line, creature.original = line, original
                yield creature


class _Numbered(dict[str, object]):
    """An object that knows how many were closed before it, which leads to its line."""

    order = 0


def _unwrapped(value: object) -> object:
    """The list that an object holds its creatures in, or else the value itself."""
    pairs = value.items() if isinstance(value, dict) else ()
    return next((v for key, v in pairs if key.lower() in _LISTS and isinstance(v, list)), value)


def _object_lines(text: str) -> dict[int, int]:
    """The line on which each object opens, by the order of closing. Refuses deep nesting."""
    lines: dict[int, int] = {}
    opened: list[int] = []
    line, position = 1, 0
    for token in _STRUCTURE.finditer(text):
        if token[0] in "[{":
            line += text.count("\n", position, token.start())
            position = token.start()
            opened.append(line)
            if len(opened) > MAX_JSON_DEPTH:
                message = gettext_noop("That JSON is nested more than %(limit)s deep.")
                raise UnreadableError(message, limit=MAX_JSON_DEPTH)
        elif token[0] in "]}" and opened:
            start = opened.pop()
            if token[0] == "}":
                lines[len(lines)] = start
    return lines


def _values(text: str) -> Iterator[Any]:
    closed = 0

    def numbered(pairs: list[tuple[str, Any]]) -> _Numbered:
        nonlocal closed
        found = _Numbered(pairs)
        found.order, closed = closed, closed + 1
        return found

    decoder = json.JSONDecoder(object_pairs_hook=numbered, parse_int=_whole, strict=False)
    position = 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        try:
            value, position = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            message = gettext_noop("That JSON is damaged at line %(line)s, column %(column)s.")
            raise UnreadableError(message, line=error.lineno, column=error.colno) from None
        yield value


def _whole(digits: str) -> int | str:
    # Python refuses to convert a very long number.
    return int(digits) if len(digits) < 20 else digits
