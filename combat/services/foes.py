"""Foes and allies for the table, from the bestiary or from pasted text."""

import re
from dataclasses import dataclass, field

from django.db.models import QuerySet

from characters import statblocks
from characters.models import Campaign, Record, StatBlock
from characters.untranslated import UntranslatedError
from combat.rules.cast import MAX_MEMBERS
from combat.rules.commands import Refused, gettext_noop
from combat.rules.rulings import Arrival
from combat.services import sheets

MAX_REMARKS = 5

_COUNT = re.compile(r"([0-9]{1,3})\s*[x\N{MULTIPLICATION SIGN}]?\s+(.+)", re.IGNORECASE)


@dataclass
class Muster:
    """Who is to enter, and what the GM should know about how they were read."""

    arrivals: list[Arrival] = field(default_factory=list)
    remarks: list[tuple[str, UntranslatedError]] = field(default_factory=list)

    def add(self, name: str, record: Record, count: int, **how: object) -> None:
        if len(self.arrivals) + count > MAX_MEMBERS:
            raise Refused(
                gettext_noop("A table holds at most %(limit)s combatants."), limit=MAX_MEMBERS
            )
        self.arrivals += sheets.copies(name, record, count, **how)


def bestiary(campaign: Campaign) -> QuerySet[StatBlock]:
    return campaign.sheet_kit.creature._default_manager.filter(campaign=campaign).order_by("name")


def split_count(text: str) -> tuple[int | None, str]:
    """`4 x Usher` is four of `Usher`."""
    match = _COUNT.fullmatch(text)
    return (int(match[1]) or None, match[2]) if match else (None, text)


def muster(campaign: Campaign, key: str, text: str, count: int, **how: object) -> Muster:
    mustered = Muster()
    written, name = split_count(text)
    if block := _entry(campaign, key, name):
        mustered.add(block.name, block.record(), written or count, source=block.key, **how)
        return mustered
    if not any(character.isdigit() for character in name):
        raise Refused(gettext_noop("Pick a creature from the list, or paste its stat line."))
    reading = statblocks.read(text, campaign.rules)
    if not reading.creatures and reading.unread:
        raise reading.unread[0].reason
    if not reading.creatures:
        raise Refused(gettext_noop("Pick a creature from the list, or paste its stat line."))
    for creature in reading.creatures:
        number = creature.count if creature.count > 1 else count
        mustered.add(creature.name, creature.record, number, **how)
        mustered.remarks += [(creature.name, warning) for warning in creature.warnings]
    mustered.remarks += [(line.original[:40], line.reason) for line in reading.unread]
    del mustered.remarks[MAX_REMARKS:]
    return mustered


def _entry(campaign: Campaign, key: str, name: str) -> StatBlock | None:
    entries = bestiary(campaign)
    if key:
        if block := entries.filter(key=key).first():
            return block
        raise Refused(gettext_noop("That creature is not in this campaign's bestiary."))
    if block := entries.filter(name__iexact=name).first():
        return block
    alike = list(entries.filter(name__icontains=name)[:2]) if name else []
    return alike[0] if len(alike) == 1 else None
