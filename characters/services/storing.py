"""Saves what was read into a campaign."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from characters.limits import MAX_NAME
from characters.models import Campaign, StatBlock
from characters.models.names import caseless
from characters.services.sheets import MAX_BESTIARY, MAX_CHARACTERS
from characters.services.signals import sheet_edited, table_changed
from characters.services.transactions import writing
from characters.statblocks.reading import Creature
from characters.untranslated import UntranslatedError, gettext_noop

BATCH = 500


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
    return creature.is_character, caseless(creature.name)


def existing(campaign: Campaign) -> dict[Identity, int]:
    """The oldest block of each name. Characters and creatures do not clash with each other."""
    blocks = campaign.blocks.filter(retired=False).order_by("-pk")
    rows = blocks.values_list("is_character", "name", "pk")
    return {(is_character, caseless(name)): pk for is_character, name, pk in rows}


def store(
    campaign: Campaign, choices: Iterable[tuple[Creature, Clash]], by: str
) -> Counter[Outcome]:
    """Save all of them or none. Raises UntranslatedError.

    Two of one name in the same import are both kept: neither replaces the other.
    """
    done: Counter[Outcome] = Counter()
    model = campaign.sheet_kit.block
    added: list[tuple[Creature, str]] = []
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
            added.append((creature, _free_name(creature, taken, numbers)))
            done[Outcome.ADDED] += 1
        _check_room(campaign, Counter(creature.is_character for creature, _name in added))
        _add(campaign, added)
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
    while (creature.is_character, caseless(name)) in taken:
        numbers[key] += 1
        suffix = f" ({numbers[key] + 1})"
        name = creature.name[: MAX_NAME - len(suffix)] + suffix
    taken.add((creature.is_character, caseless(name)))
    return name


def _add(campaign: Campaign, added: list[tuple[Creature, str]]) -> None:
    """Parts go in together, because no table can write to SQLite until an import is done."""
    model = campaign.sheet_kit.block
    blocks = []
    for creature, name in added:
        numbers = {key: v for key, v in _record(creature).items() if key not in model.PARTS}
        fields = {"name": name, "notes": creature.notes, "is_character": creature.is_character}
        block = model(campaign=campaign, **numbers, **fields)
        block.save()
        blocks.append((block.pk, creature.record))
    for part in model.PARTS:
        row = getattr(model, part).rel.related_model
        rows = [row(block_id=pk, **values) for pk, record in blocks for values in record[part]]
        row.objects.bulk_create(rows, BATCH)


def _check_room(campaign: Campaign, coming: Counter[bool]) -> None:
    """`coming` counts the new blocks by whether they are characters."""
    creatures = campaign.blocks.filter(is_character=False)
    if coming[False] and creatures.count() + coming[False] > MAX_BESTIARY:
        message = gettext_noop("A bestiary holds at most %(limit)s creatures. Nothing was saved.")
        raise UntranslatedError(message, limit=MAX_BESTIARY)
    characters = campaign.blocks.filter(is_character=True, retired=False)
    if coming[True] and characters.count() + coming[True] > MAX_CHARACTERS:
        message = gettext_noop("A campaign holds at most %(limit)s characters. Nothing was saved.")
        raise UntranslatedError(message, limit=MAX_CHARACTERS)
