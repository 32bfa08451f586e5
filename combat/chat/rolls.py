"""Finds the rolls in one line, and tells them from a sentence that begins with dice."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from characters import dice
from combat.chat import formulas
from combat.chat.formulas import DIE, FORMULA, Formula

# Without `/r` or a word such as "for", a longer label is taken for a sentence.
SHORT_LABEL = 5

_COMMAND = r"[/!\\](?:roll|r)(?![a-z])|[/!\\](?:roll|r)(?=d[0-9%])"
# Looks ahead for a die, so that a plain sum is none.
_START = rf"(?=[-+*x×#\N{{MINUS SIGN}}0-9() ]{{0,{dice.MAX_LENGTH}}}d[0-9%])"
_ROLL = re.compile(rf"{_START}(?:([0-9]{{1,6}}) ?[x×#] ?)?({FORMULA})", re.IGNORECASE)
_COMMANDS = re.compile(rf"(?:^| |(?<=[,;]))(?:{_COMMAND}) ?", re.IGNORECASE)
_JOINT = rf"(?:[,;&] ?| )(?:(?:and|then|e|poi|et|puis) )+{_START}|[,;&] ?{_START}"
_NEXT_AFTER_DICE = re.compile(rf" ?(?:{_JOINT})| {_START}", re.IGNORECASE)
_NEXT_AFTER_LABEL = re.compile(_JOINT, re.IGNORECASE)
# What follows dice is a label only if it is set apart, and does not go on with the sum.
_LABEL = re.compile(r"$|[#:,;\[(]|\.(?![0-9])| (?!\+|[*×/<>=^!]+ ?[0-9]|[-*×]$|-[A-Z])")
_DIE = re.compile(DIE, re.IGNORECASE)
_ONLY_NOTATION = re.compile(r"(?:[-+*×/<>=^!%()0-9 ]|[dkhlrxef]|adv|dis)+", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# English, Italian and French, whatever the reader's language.
_PURPOSE = _words(
    "for to vs versus against on with per contro con su sul sulla di pour contre avec sur de"
)
_SUBORDINATE = _words(
    "if whether that what who how when where se che chi cosa quanto quanti quando dove "
    "si s que qu qui combien quand où"
)
_STATEMENT = _words(
    "is isn are aren was wasn were weren be been has have had does doesn don did didn can "
    "could would should will won might seems seem sounds looks feels means rolled hates loves "
    "beats or but than because though too "
    "è sono era erano sarebbe sarà sembra sembrano basta bastano vuol fa fanno ha o oppure ma "
    "perché troppo non "
    "est sont était serait sera semble suffit veut fait font ça ou mais parce trop pas"
)
# After "for" these belong to the label: "d20 for me".
_PERSONAL = _words("i me my you your we they right lol io mi tu ti je j moi toi vous")


class Roll(NamedTuple):
    formula: Formula
    label: str
    times: int


class _Found(NamedTuple):
    times: str
    formula: str
    rest: str


def commanded(line: str) -> bool:
    return bool(_COMMANDS.match(line))


def resembles(line: str) -> bool:
    """Whether someone could have meant it to be rolled."""
    return bool(_ROLL.match(line.lstrip()) or _COMMANDS.search(line)) and bool(_DIE.search(line))


def read(line: str, *, sure: bool = False) -> list[Roll]:
    """The rolls, or none for talk. Raises DiceError for what is meant as dice and is not.

    A line is `sure` to be dice after a command, its own or an earlier one.
    """
    line = " ".join(line.split())
    sure = sure or commanded(line)
    pieces = _COMMANDS.split(line)[commanded(line) :]
    found = [list(_scan(piece)) for piece in pieces]
    for piece, rolls in zip(pieces, found, strict=True):
        if not rolls or not all(_LABEL.match(roll.rest) for roll in rolls):
            if sure or (rolls and _ONLY_NOTATION.fullmatch(piece)) or _adds_a_word(rolls):
                raise dice.not_dice(piece)
            return []
    if not sure and any(map(_is_sentence, found[0])):
        return []
    return [
        Roll(formulas.parse(roll.formula), _label(roll.rest), int(roll.times or 1))
        for rolls in found
        for roll in rolls
    ]


def _scan(text: str) -> Iterator[_Found]:
    at = 0
    while (roll := _ROLL.match(text, at)) and _DIE.search(roll[2]):
        rest = text[roll.end() :]
        joint = _NEXT_AFTER_DICE.match(rest) or _NEXT_AFTER_LABEL.search(rest.partition("#")[0])
        after = joint and _ROLL.match(rest, joint.end())
        if not (joint and after and _DIE.search(after[2])):
            yield _Found(roll[1], roll[2], rest)
            return
        yield _Found(roll[1], roll[2], rest[: joint.start()])
        at = roll.end() + joint.end()


def _adds_a_word(rolls: list[_Found]) -> bool:
    """`d20+STR`, which Fray cannot work out."""
    return bool(rolls and re.fullmatch(r" ?[-+] ?[A-Z]{2,4}| ?\+ ?\w+", rolls[-1].rest))


def _is_sentence(roll: _Found) -> bool:
    rest = roll.rest.strip()
    if not rest or rest.startswith(("#", "[")):
        return False
    if "?" in rest or roll.formula.startswith(("-", "+")):
        return True
    words = _WORD.findall(rest.casefold())
    clause = set(takewhile(lambda word: word not in _SUBORDINATE, words))
    if clause & _STATEMENT:
        return True
    if rest.startswith(":") or _PURPOSE.intersection(words[:2]):
        return False
    return len(words) > SHORT_LABEL or bool(clause & _PERSONAL)


def _label(rest: str) -> str:
    label = rest.lstrip(" #:,;.-–—").rstrip(" ,;")
    return label[1:-1] if re.fullmatch(r"\[[^][]*\]|\([^()]*\)", label) else label
