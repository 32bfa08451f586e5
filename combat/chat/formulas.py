"""A free roll's arithmetic: dice and numbers, added, subtracted, multiplied and in brackets."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from characters import dice
from characters.dice import Term

# Not a die of 66 sides, but two d6 read as tens and units.
D66 = 66

DIE = r"(?:[0-9]+ ?)?d(?:[0-9]+|%)(?: ?(?:k[hl]?|d[hl])[0-9]*(?![a-wyz])|d[0-9]+)?"
_OPERATOR = "[-+*x×\N{MINUS SIGN}]"
_OPERAND = rf"(?:\( ?)*(?:{DIE}|[0-9]+)(?: ?\))*"
# For text whose white space is single spaces. Its brackets may not match.
FORMULA = rf"(?:[-+] ?)?{_OPERAND}(?: ?{_OPERATOR} ?{_OPERAND})*"

_TOKEN = re.compile(rf"({DIE})|([0-9]+)|(\S)")
_SPELLINGS = str.maketrans({"*": "×", "x": "×", "\N{MINUS SIGN}": "-"})


class Thrown(NamedTuple):
    sides: int
    face: int
    dropped: bool


@dataclass(frozen=True, slots=True)
class Formula:
    tokens: tuple[Term | int | str, ...]

    @property
    def count(self) -> int:
        """Of dice, with a d66 as one."""
        return sum(token.count for token in self.tokens if isinstance(token, Term))

    def roll(self, throw: Callable[[int], int]) -> tuple[list[Thrown], int]:
        """The dice as they fell, and the total."""
        thrown: list[Thrown] = []
        # The sum so far and the product being built, for each bracket that is open.
        outer: list[tuple[int, int]] = []
        total, product = 0, 1
        for token in self.tokens:
            match token:
                case Term():
                    product *= _roll_term(token, throw, thrown)
                case int():
                    product *= token
                case "+":
                    total, product = total + product, 1
                case "-":
                    total, product = total + product, -1
                case "(":
                    outer.append((total, product))
                    total, product = 0, 1
                case ")":
                    inner = total + product
                    total, product = outer.pop()
                    product *= inner
        return thrown, total + product

    def __str__(self) -> str:
        return "".join(map(str, self.tokens))


def parse(text: str) -> Formula:
    """Read text that matches FORMULA and holds a die, or raise DiceError."""
    dice.check_length(text)
    tokens: list[Term | int | str] = []
    depth = 0
    for die, number, sign in _TOKEN.findall(text.lower().removeprefix("+")):
        depth += (sign == "(") - (sign == ")")
        if depth < 0:
            break
        if die:
            tokens += dice.parse(die.replace(" ", "")).terms
        else:
            tokens.append(int(number) if number else sign.translate(_SPELLINGS))
    if depth:
        raise dice.not_dice(text)
    return Formula((0, *tokens) if tokens[0] == "-" else tuple(tokens))


def _roll_term(term: Term, throw: Callable[[int], int], thrown: list[Thrown]) -> int:
    sides, digits = (6, 2) if term.sides == D66 else (term.sides, 1)
    rolls = [[throw(sides) for _ in range(digits)] for _ in range(term.count)]
    values = [int("".join(map(str, faces))) for faces in rolls]
    kept = term.kept(values)
    for place, faces in enumerate(rolls):
        thrown += [Thrown(sides, face, place not in kept) for face in faces]
    return sum(values[place] for place in kept)
