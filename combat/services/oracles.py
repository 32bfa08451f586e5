"""Keeping random tables, and rolling on them."""

from dataclasses import dataclass

from django.utils.translation import gettext

from characters.access import Visitor
from characters.models import Campaign
from characters.models.campaign import new_key
from characters.services.transactions import writing
from combat.models.encounters import Encounter
from combat.models.oracles import MAX_LISTED, MAX_ORACLES, Oracle
from combat.oracles import rolling
from combat.oracles.reading import read
from combat.rules.ask import Event, Facts
from combat.rules.commands import Command, Id, Refused, gettext_noop
from combat.selectors import oracles
from combat.services.history import History, props_changed, throw
from combat.services.talk import free_roll


@dataclass(frozen=True, kw_only=True)
class Consult(Command):
    verb = "roll_table"
    table: Id
    public: bool = False


def save(
    campaign: Campaign,
    source: str,
    *,
    name: str = "",
    encounter: Encounter | None = None,
    die: str = "",
    by_column: bool = False,
    key: str = "",
) -> Oracle:
    """Make a table of pasted text, in place of the one with this `key` if there still is one.

    Raises UntranslatedError.
    """
    reading = read(source, die)
    with writing(campaign):
        oracle = campaign.oracles.filter(key=key).first() or Oracle(campaign=campaign)
        if oracles.stock(campaign, key):
            # In a scene it would go with the scene, and the rule set's would come back.
            oracle.key, encounter = key, None
        elif not oracle.pk or oracle.encounter != encounter:
            _check_room(campaign, encounter, new=not oracle.pk)
        oracle.name = name or reading.title or gettext("Random table")
        oracle.source, oracle.chosen_die, oracle.die = source, die, reading.die.notation
        oracle.encounter, oracle.by_column = encounter, by_column and bool(reading.columns)
        oracle.save()
        props_changed(campaign)
    return oracle


def delete(campaign: Campaign, key: str) -> None:
    with writing(campaign):
        campaign.oracles.filter(key=key).delete()
        if oracles.stock(campaign, key):
            campaign.oracles.create(key=key)
        props_changed(campaign)


def copy(source: Encounter, target: Encounter) -> None:
    """Call it inside `writing`."""
    for oracle in source.oracles.all():
        _check_room(source.campaign, target, new=True)
        oracle.pk, oracle.key, oracle.encounter = None, new_key(), target
        oracle.save()


def _check_room(campaign: Campaign, encounter: Encounter | None, *, new: bool) -> None:
    if encounter and not campaign.encounters.filter(pk=encounter.pk).exists():
        raise Refused(gettext_noop("That scene has been deleted."))
    if new and campaign.oracles.exclude(die="").count() >= MAX_ORACLES:
        raise Refused(
            gettext_noop("A campaign holds at most %(limit)s random tables. Delete one first."),
            limit=MAX_ORACLES,
        )
    beside = encounter.oracles.count() if encounter else len(oracles.listed(campaign, ""))
    if beside >= MAX_LISTED:
        raise Refused(
            gettext_noop(
                "A scene lists at most %(limit)s random tables, and so does the whole campaign. "
                "Delete one, or keep this one elsewhere."
            ),
            limit=MAX_LISTED,
        )


def consult(history: History, visitor: Visitor, command: Consult) -> None:
    """The event holds only what was rolled, and Fray's own words as untranslated messages."""
    oracle = oracles.find(history.campaign, command.table, word=str)
    if oracle is None:
        raise Refused(gettext_noop("That table has been deleted."))
    reading = oracle.read()
    results: list[Facts] = [
        {
            "column": result.column,
            "dice": [(*die, False) for die in zip(reading.die.sides, result.faces, strict=True)],
            "total": result.total,
            "found": [[_cell(cell) for cell in cells] for cells in result.found],
        }
        for result in rolling.roll(reading, throw, by_column=oracle.by_column)
    ]
    facts: Facts = {
        "name": oracle.name,
        "notation": reading.die.notation,
        "stock": not oracle.pk,
        "results": results,
    }
    history.note(command, Event("table_rolled", "", facts, facts if command.public else None))


def _cell(cell: rolling.Cell) -> Facts:
    inner = [free_roll(*each) for each in cell.inner]
    return {"column": cell.column, "text": cell.text, "inner": inner}
