"""Saves what was read into a campaign."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from characters.dice import UntranslatedError, gettext_noop
from characters.models import Campaign, StatBlock
from characters.models.campaign import MAX_NAME
from characters.sheets import MAX_CHARACTERS, MAX_CREATURES
from characters.signals import sheet_edited, table_changed
from characters.statblocks.reading import Creature
from characters.writing import writing


class Clash(StrEnum):
    """What to do with a name that the campaign already has."""

    SKIP = "skip"
    REPLACE = "replace"
    KEEP = "keep"


class Outcome(StrEnum):
    ADDED = "added"
    REPLACED = "replaced"
    SKIPPED = "skipped"


Identity = tuple[bool, str]


def identity(creature: Creature) -> Identity:
    return creature.is_character, creature.name.casefold()


def existing(campaign: Campaign) -> dict[Identity, int]:
    """The oldest block of each name. Characters and creatures do not clash with each other."""
    blocks = campaign.blocks.filter(retired=False).order_by("-pk")
    rows = blocks.values_list("is_character", "name", "pk")
    return {(is_character, name.casefold()): pk for is_character, name, pk in rows}


def store(
    campaign: Campaign, choices: Iterable[tuple[Creature, Clash]], by: str
) -> Counter[Outcome]:
    """Save all of them or none. Raises UntranslatedError.

    Two of one name in the same import are both kept: neither replaces the other.
    """
    done: Counter[Outcome] = Counter()
    model = campaign.game.block
    with writing(campaign):
        before = existing(campaign)
        taken, replaced = set(before), set()
        numbers: Counter[Identity] = Counter()
        party_changed = False
        for creature, clash in choices:
            key = identity(creature)
            if key in before and clash is Clash.SKIP:
                done[Outcome.SKIPPED] += 1
                continue
            party_changed |= creature.is_character
            if key in before and clash is Clash.REPLACE and key not in replaced:
                _replace(model._base_manager.get(pk=before[key]), creature, by)
                replaced.add(key)
                done[Outcome.REPLACED] += 1
                continue
            model.from_record(
                campaign,
                _record(creature),
                name=_free_name(creature, taken, numbers),
                notes=creature.notes,
                is_character=creature.is_character,
            )
            done[Outcome.ADDED] += 1
        if done[Outcome.ADDED]:
            _check_room(campaign)
        if party_changed:
            table_changed.send(Campaign, campaign=campaign)
    return done


def _record(creature: Creature) -> dict[str, object]:
    """A bestiary entry is unhurt, so one written `3/6` is stored at 6."""
    record = creature.record
    if creature.is_character:
        return record
    return {name: record.get(f"max_{name}", value) for name, value in record.items()}


def _replace(block: StatBlock, creature: Creature, by: str) -> None:
    # The block keeps its key, so its player and the encounters that use it keep it too.
    block.write({**_record(creature), "name": creature.name, "notes": creature.notes})
    if block.is_character:
        sheet_edited.send(type(block), block=block, by=by)


def _free_name(creature: Creature, taken: set[Identity], numbers: Counter[Identity]) -> str:
    name, key = creature.name, identity(creature)
    while (creature.is_character, name.casefold()) in taken:
        numbers[key] += 1
        suffix = f" ({numbers[key] + 1})"
        name = creature.name[: MAX_NAME - len(suffix)] + suffix
    taken.add((creature.is_character, name.casefold()))
    return name


def _check_room(campaign: Campaign) -> None:
    if campaign.blocks.filter(is_character=False).count() > MAX_CREATURES:
        message = gettext_noop("A bestiary holds at most %(limit)s creatures. Nothing was saved.")
        raise UntranslatedError(message, limit=MAX_CREATURES)
    if campaign.blocks.filter(is_character=True, retired=False).count() > MAX_CHARACTERS:
        message = gettext_noop("A campaign holds at most %(limit)s characters. Nothing was saved.")
        raise UntranslatedError(message, limit=MAX_CHARACTERS)
