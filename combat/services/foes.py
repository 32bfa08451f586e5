"""Foes and allies for the table, from the bestiary or from pasted text."""

import re
from dataclasses import dataclass, field

from django.db.models import QuerySet

from characters import statblocks
from characters.limits import MAX_NAME
from characters.models import Campaign, Record, StatBlock, names
from characters.models.campaign import new_key
from characters.statblocks.counts import Counted, counted
from characters.untranslated import UntranslatedError
from combat.rules.cast import MAX_MEMBERS
from combat.rules.commands import Refused, gettext_noop
from combat.rules.rulings import Arrival
from combat.services import sheets

MAX_REMARKS = 5

_NO_CREATURE = gettext_noop("Pick a creature from the list, or paste its stat line.")
# Endings of a plural and of its singular, in English, French and Italian.
_SINGULARS = "s: es: ies:y ves:f ves:fe men:man x: aux:al i:o i:e i:a i:io e:a hi:o he:a"


@dataclass
class Muster:
    """Who is to enter, and what the GM should know about how they were read."""

    arrivals: list[Arrival] = field(default_factory=list)
    remarks: list[tuple[str, UntranslatedError]] = field(default_factory=list)

    def add(self, name: str, record: Record, count: int, notes: str, **how: object) -> None:
        if len(self.arrivals) + count > MAX_MEMBERS:
            raise Refused(
                gettext_noop("A table holds at most %(limit)s combatants."), limit=MAX_MEMBERS
            )
        self.arrivals += sheets.copies(name, record, count, notes, **how)


def bestiary(campaign: Campaign) -> QuerySet[StatBlock]:
    return campaign.sheet_kit.creature._default_manager.filter(campaign=campaign)


def muster(campaign: Campaign, key: str, text: str, count: int, **how: object) -> Muster:
    mustered = Muster()
    if found := _entry(campaign, key, text):
        block, many = found
        number = many.count if many.count > 1 else count
        mustered.add(block.name, block.record(), number, block.notes, source=block.key, **how)
        mustered.remarks += [(block.name, doubt) for doubt in many.warnings]
        return mustered
    if not any(character.isdigit() for character in split_count(text).name):
        raise Refused(_NO_CREATURE)
    reading = statblocks.read(text, campaign.rules)
    if not reading.creatures:
        raise reading.unread[0].reason if reading.unread else Refused(_NO_CREATURE)
    for creature in reading.creatures:
        number = creature.count if creature.count > 1 else count
        mustered.add(
            creature.name, creature.record, number, creature.notes, source=new_key(), **how
        )
        mustered.remarks += [(creature.name, warning) for warning in creature.warnings]
    mustered.remarks += [(line.original[:40], line.reason) for line in reading.unread]
    del mustered.remarks[MAX_REMARKS:]
    return mustered


def split_count(text: str) -> Counted:
    """`4 x Usher` and `Usher (4)` are four of `Usher`. Raises Remark."""
    if "\n" in text or len(text) > 2 * MAX_NAME:
        return Counted(text)
    return counted(re.sub(r"^([0-9]+) (?![x×] )", r"\1 x ", " ".join(text.split())), MAX_MEMBERS)


def matching(entries: QuerySet[StatBlock], name: str) -> list[int]:
    """The entries whose names hold these words, or else their singular."""
    return names.matching(entries, name) or _singular(entries, name)


def _singular(entries: QuerySet[StatBlock], plural: str) -> list[int]:
    endings = [pair.split(":") for pair in _SINGULARS.split()]
    forms = [
        {word, *(word.removesuffix(many) + one for many, one in endings if word.endswith(many))}
        for word in names.plain(plural).split()
    ]
    return [
        pk
        for pk, name in entries.values_list("pk", "name")
        if len(words := names.plain(name).split()) == len(forms)
        and all(word in form for word, form in zip(words, forms, strict=True))
    ]


def _entry(campaign: Campaign, key: str, text: str) -> tuple[StatBlock, Counted] | None:
    """The entry that was picked or named. A name such as `Usher (2)` is no count if it exists."""
    entries = bestiary(campaign)
    whole = names.called(entries, text)
    many = Counted(text) if whole else split_count(text)
    if key:
        if block := entries.filter(key=key).first():
            return block, many
        raise Refused(gettext_noop("That creature is not in this campaign's bestiary."))
    if not many.name:
        return None
    found = whole or names.called(entries, many.name) or _singular(entries, many.name)
    if not found and len(alike := names.matching(entries, many.name)) == 1:
        found = alike
    return (entries.get(pk=found[0]), many) if found else None
