"""One roll on a table, and on the dice that its entries mention."""

import re
from collections.abc import Callable
from typing import NamedTuple

from characters import dice
from combat.chat import formulas
from combat.chat.formulas import Thrown
from combat.oracles.reading import Reading

_DIE = r"[0-9]{0,4}d(?:[0-9]{1,5}|%)(?:k[hl][0-9]?)?(?![0-9])"
_THOUSANDS = re.compile(r"(?<=[0-9])[,. ](?=000)")
_NUMBER = r"[0-9]{1,6}(?:[,. ]000)*(?![0-9]|d[0-9%])"
# A dash before a die, as in "d8-d10", gives a choice and takes nothing away.
_MORE = rf" ?[+×x*] ?(?:{_DIE}|{_NUMBER})|[-–]{_NUMBER}| - {_NUMBER}"
_FORMULA = re.compile(
    rf"(?<![\w/.])(?:[0-9]{{1,6}} ?[+×x*] ?)?{_DIE}(?:{_MORE}){{0,5}}|(?<=[a-z0-9][/.]){_DIE}",
    re.IGNORECASE,
)


class Inner(NamedTuple):
    """Dice inside an entry. They have not been `thrown` if they are beyond the limits."""

    written: str
    thrown: list[Thrown]
    total: int


class Cell(NamedTuple):
    column: str
    text: str
    inner: list[Inner]


class Result(NamedTuple):
    """`found` has no entry in a gap and several in an overlap. Each is a list of its cells."""

    column: str
    faces: list[int]
    total: int
    found: list[list[Cell]]


def roll(reading: Reading, throw: Callable[[int], int], *, by_column: bool) -> list[Result]:
    """One result, or one for each column."""
    names, inner = reading.columns or ("",), _InnerDice(throw)
    results = []
    for column in range(len(names)) if by_column else [None]:
        faces, total = reading.die.roll(throw)
        found = [
            [
                Cell(names[at] if column is None else "", text, inner.roll(text))
                for at, text in enumerate(entry.cells)
                if text and column in (None, at)
            ]
            for entry in reading.by_number[total]
        ]
        name = "" if column is None else names[column]
        results.append(Result(name, faces, total, list(filter(None, found))))
    return results


class _InnerDice:
    """One roll of a table throws no more dice than a roll in the chat may."""

    def __init__(self, throw: Callable[[int], int]) -> None:
        self._throw = throw
        self._left = dice.MAX_DICE

    def roll(self, text: str) -> list[Inner]:
        return [self._one(written) for written in _FORMULA.findall(text)]

    def _one(self, written: str) -> Inner:
        try:
            formula = formulas.parse(_THOUSANDS.sub("", written).replace("–", "-"))
        except dice.DiceError:
            return Inner(written, [], 0)
        if formula.count > self._left:
            return Inner(written, [], 0)
        self._left -= formula.count
        return Inner(written, *formula.roll(self._throw))
