"""Chat and free rolls."""

import re
from dataclasses import dataclass

from characters import dice
from characters.access import Visitor
from characters.models import Seat
from combat.rules.ask import Event, Facts
from combat.rules.commands import Command, Id, Refused, Text, gettext_noop
from combat.selectors.control import Seated
from combat.services.history import History, throw

# Text that is meant as dice, so that `d0` is refused and not sent as chat.
_DICE = re.compile(r"(?:/r(?:oll)?\s+(.+)|([-+0-9 ]*d[0-9][-+0-9dkhl ]*))", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Say(Command):
    """`to` is "" for everyone, "gm" for the GM alone, or from the GM a seat's key."""

    verb = "say"
    text: Text
    to: Id = ""


def say(history: History, visitor: Visitor, command: Say) -> None:
    seat: Seat | Seated | None = visitor.seat if command.to else None
    if visitor.gm and command.to not in ("", "gm"):
        seat = history.seating.seats.get(command.to)
        if seat is None:
            raise Refused(gettext_noop("That player is not at the table."))
    facts: Facts = {"name": visitor.name, "by_gm": visitor.gm, "with": seat.name if seat else None}
    if match := _DICE.fullmatch(command.text):
        kind, facts = "rolled", facts | _roll(dice.parse(match[1] or match[2]))
    else:
        kind, facts = "said", facts | {"text": command.text}
    secret = bool(command.to) and seat is None
    history.note(
        command, Event(kind, "", facts, None if secret else facts), seat.key if seat else ""
    )


def _roll(notation: dice.Dice) -> Facts:
    rolled: list[Facts] = []
    total = notation.bonus
    for term in notation.terms:
        faces = [throw(term.sides) for _ in range(term.count)]
        kept = term.kept(faces)
        total += term.sign * sum(faces[place] for place in kept)
        rolled += [
            {"die": (term.sides, face, False), "dropped": place not in kept}
            for place, face in enumerate(faces)
        ]
    return {"notation": str(notation), "dice": rolled, "total": total}
