"""A whole message: its command, whom it names, and its talk and rolls."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from characters import dice
from characters.limits import MAX_NAME
from combat.chat import rolls
from combat.chat.rolls import Roll
from combat.rules.commands import Refused, gettext_noop

MAX_MESSAGE = 2000
MAX_ROLLS = 20

GM = "gm"

_WHISPER = r"(?:whisper|w)\b"
_GM_ROLL = r"(?:gmroll|gmr|gr)(?=\b|[0-9]|d[0-9%])"
# A slip of the thumb or of the keyboard must not publish a secret.
_MARK = r"[^\w/\\／!]*?(?:[/\\／]+ ?|!)"
_SECRET = re.compile(rf"{_MARK}(?:({_WHISPER})|{_GM_ROLL})\s*", re.IGNORECASE)
_SECRET_AMID_ROLLS = re.compile(rf"\s[/\\／!](?:{_WHISPER}|{_GM_ROLL})", re.IGNORECASE)
_COMMAND = re.compile(r"\s*([/／]\w+)")
_QUOTED = re.compile(r'@?(?:"([^"\n]+)"|“([^”\n]+)”|«([^»\n]+)»|\[([^\]\n]+)\])')
_NAME_END = re.compile(r"(?<=\S)(?=[\s:,]|$)")
_AFTER_NAME = re.compile(r"^\s*(?:[:,]\s*)?")

# Talk, or the rolls of lines that follow each other.
Part = str | list[Roll]
# The keys of those who go by a name.
Directory = Callable[[str], set[str]]


class Message(NamedTuple):
    """`to` is GM, a key from the directory, or "" if the text names nobody."""

    to: str
    parts: list[Part]
    # Whether some of its talk could have been meant as a roll.
    unrolled: bool


def read(text: str, directory: Directory) -> Message:
    """Raises Refused or DiceError, and then no part of it may be sent."""
    to, sure = "", False
    if secret := _SECRET.match(text.partition("\n")[0]):
        text = text[secret.end() :].strip()
        if secret[1]:
            to, text = _addressee(text, directory)
        else:
            to, sure = GM, True
    if not text:
        raise Refused(gettext_noop("There is nothing to send. Try “/w gm hello” or “/gr d6”."))
    lines = re.sub(r"\n\s*\n", "\n\n", text).split("\n")
    for line in lines:
        _check_commands(line)
    parts = list(_parts(lines, sure=sure))
    _check_size([roll for part in parts if isinstance(part, list) for roll in part])
    return Message(to, parts, any(isinstance(it, str) and rolls.resembles(it) for it in parts))


def _check_commands(line: str) -> None:
    if _SECRET.match(line) or (rolls.resembles(line) and _SECRET_AMID_ROLLS.search(line)):
        raise Refused(
            gettext_noop("Nothing was sent. A whisper or a secret roll needs a message of its own.")
        )
    if (command := _COMMAND.match(line)) and not rolls.commanded(line.lstrip()):
        raise Refused(
            gettext_noop(
                "Nothing was sent: there is no command “%(command)s”. "
                "Use /r to roll, /gr to roll in secret, or /w and a name to whisper."
            ),
            command=command[1][:MAX_NAME],
        )


def _parts(lines: list[str], *, sure: bool) -> Iterator[Part]:
    """Among lines of talk, only a command rolls: a pasted table's heading does not."""
    orders = [rolls.commanded(line.lstrip()) or (sure and not at) for at, line in enumerate(lines)]
    bare = all(
        order or not line.strip() or rolls.resembles(line)
        for line, order in zip(lines, orders, strict=True)
    )
    found = [
        (line, rolls.read(line, sure=order) if order or bare else [])
        for line, order in zip(lines, orders, strict=True)
    ]
    for rolled, group in groupby(found, lambda each: bool(each[1])):
        if rolled:
            yield [roll for _line, each in group for roll in each]
        elif talk := "\n".join(line for line, _none in group).strip():
            yield talk


def _check_size(found: list[Roll]) -> None:
    if not all(roll.times for roll in found) or sum(roll.times for roll in found) > MAX_ROLLS:
        raise Refused(gettext_noop("A message holds 1 to %(limit)s rolls."), limit=MAX_ROLLS)
    dice.check_count(sum(roll.times * roll.formula.count for roll in found))


def _addressee(text: str, directory: Directory) -> tuple[str, str]:
    """Whoever has the longest name that the text begins with, and the text after it."""
    if quoted := _QUOTED.match(text):
        tries = [("".join(quoted.groups("")), quoted.end())]
    else:
        ends = [end.start() for end in _NAME_END.finditer(text.partition("\n")[0][: 2 * MAX_NAME])]
        tries = [(text[:end], end) for end in reversed(ends)]
    for name, end in tries:
        keys = directory(name) or directory(name.removeprefix("@"))
        if len(keys) > 1:
            raise Refused(
                gettext_noop("Nothing was sent: several players go by “%(name)s”."), name=name
            )
        if keys:
            return min(keys), _AFTER_NAME.sub("", text[end:])
    if not tries:
        return "", ""
    raise Refused(
        gettext_noop(
            "Nothing was sent: nobody at this table is called “%(name)s”. "
            "After /w, put gm or the name of a player or their character."
        ),
        name=tries[-1][0][:MAX_NAME],
    )
