"""Stat blocks to combatants, and the party's changes back to their sheets."""

from typing import Any

from characters.models import Campaign, Record, StatBlock
from characters.models.campaign import new_key
from combat.rules import formats
from combat.rules.cast import Cast, Member, Side
from combat.rules.rulings import Arrival, written


def character_arrival(block: StatBlock) -> Arrival:
    return Arrival(
        id=block.key,
        name=block.name,
        record=block.specific().identified(),
        side=Side.PARTY,
        character=True,
        fresh=block.fresh,
    )


def copies(name: str, record: Record, count: int, notes: str = "", **how: Any) -> list[Arrival]:
    """Arrivals that share nothing with their bestiary entry. `how` is more `Arrival` fields."""
    return [
        Arrival(id=new_key(), name=name, record=record, notes=None if place else notes, **how)
        for place in range(count)
    ]


def write_back(campaign: Campaign, before: Cast[Member], after: Cast[Member]) -> None:
    """Make the sheets agree with `after`, and touch no field that is as it was `before`."""
    changed = {
        key: changes
        for key, member in after.members.items()
        if member.character and (changes := _changes(before.members.get(key), member))
    }
    if changed:
        blocks = campaign.sheet_kit.block._base_manager.filter(campaign=campaign, key__in=changed)
        for block in blocks.order_by():
            block.write(changed[block.key])


def left(before: Cast[Member], after: Cast[Member]) -> set[str]:
    gone = before.members.keys() - after.members.keys()
    return {key for key in gone if before.members[key].character}


def retire(campaign: Campaign, keys: set[str]) -> None:
    if keys:
        campaign.blocks.filter(key__in=keys).update(in_party=False, retired=True)


def _changes(was: Member | None, member: Member) -> Record:
    if was is None or not was.character:
        return written(member)
    changes: Record = {} if was.name == member.name else {"name": member.name}
    if was.sheet != member.sheet:
        old, new = formats.dump(was.sheet), formats.dump(member.sheet)
        changes |= {name: value for name, value in new.items() if value != old[name]}
    return changes
