"""The die that a table is rolled with, as it is named or as its numbers suggest."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from characters import dice
from characters.untranslated import gettext_noop
from combat.oracles.labels import Label

NAMED = re.compile(
    r"(?<![^\W_])[0-9]{0,2}d(?:[0-9]{1,4}|%)(?: ?\+ ?1?d[0-9]{1,3})?(?!\w)", re.IGNORECASE
)
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
MAX_DICE = 10

# Not summed: each die gives one digit.
_BY_DIGITS = ("d66", "d666", "d44", "d88")
_USUAL = (*(f"d{sides}" for sides in USUAL_SIDES), "2d6", "3d6")


@dataclass(frozen=True)
class Die:
    notation: str
    sides: tuple[int, ...]
    bonus: int = 0
    by_digits: bool = False

    @cached_property
    def outcomes(self) -> Sequence[int]:
        if self.by_digits:
            faces = product(*(range(1, sides + 1) for sides in self.sides))
            return [self._total(each) for each in faces]
        return range(len(self.sides) + self.bonus, sum(self.sides) + self.bonus + 1)

    def roll(self, throw: Callable[[int], int]) -> tuple[list[int], int]:
        faces = [throw(sides) for sides in self.sides]
        return faces, self._total(faces)

    def selects(self, label: Label) -> list[int]:
        """The outcomes that give the entry with this label. A d10 shows its 10 as 0."""
        top = self.outcomes[-1]
        zero = top in (10, 100) and not label.first
        return [each for each in self.outcomes if label.covers(each) or (zero and each == top)]

    def _total(self, faces: Sequence[int]) -> int:
        return int("".join(map(str, faces))) if self.by_digits else sum(faces) + self.bonus


def named(text: str, labels: Sequence[Label] = ()) -> Die:
    """Raises DiceError. A d66 has 66 sides only if the `labels` count from 1."""
    text = text.strip()
    parsed = dice.parse(f"d{text}" if text.isdecimal() else text)
    plain = all(term.sign > 0 and term.keep is None for term in parsed.terms)
    if not plain or len(parsed.sides) > MAX_DICE or sum(parsed.sides) > dice.MAX_SIDES:
        raise dice.DiceError(
            gettext_noop(
                "A table takes up to %(dice)s plain dice that reach at most %(limit)s, "
                "such as d6, 2d6, d66 or d100."
            ),
            dice=MAX_DICE,
            limit=dice.MAX_SIDES,
        )
    notation = str(parsed)
    if notation in _BY_DIGITS and all(label.first > 10 for label in labels):
        return Die(notation, tuple(map(int, notation[1:])), by_digits=True)
    return Die(notation, parsed.sides, parsed.bonus)


def inferred(labels: Sequence[Label]) -> Die:
    ends = {end for label in labels for span in label.spans for end in span}
    low, high = min(ends), min(max(ends), dice.MAX_SIDES)
    for die in map(named, _BY_DIGITS):
        if (high > 20 or low == 11) and len(ends.difference(die.outcomes)) * 10 < len(ends):
            return die
    if any(label.under for label in labels) and 6 < high <= 12:
        return named("2d6")
    if any(label.over for label in labels):
        high = max(high, 6)
    elif 1 < low <= 4 and high in (low * sides for sides in USUAL_SIDES[:-1]):
        return named(f"{low}d{high // low}")
    elif low == 1 < high and _unbroken(labels):
        return named(f"d{high}", labels)
    fitting = [die for die in map(named, _USUAL) if die.outcomes[0] <= max(low, 1)]
    fitting = [die for die in fitting if high <= die.outcomes[-1]]
    return min(
        fitting, key=lambda die: len(die.outcomes), default=named(f"d{max(high, 2)}", labels)
    )


def _unbroken(labels: Sequence[Label]) -> bool:
    """One entry for each number: seven of them want a d7, and not a d8 with a gap."""
    numbers = sorted(label.first for label in labels)
    alone = all(label.first == label.last for label in labels)
    return alone and all(later == earlier + 1 for earlier, later in pairwise(numbers))
