"""Stat blocks to combatants, and the party's changes back to their sheets."""

from typing import Any

from characters.models import Campaign, Record, StatBlock
from characters.models.campaign import new_key
from combat.rules import formats
from combat.rules.cast import Cast, Member, Side
from combat.rules.rulings import Arrival


def character_arrival(block: StatBlock) -> Arrival:
    record = block.specific().record()
    return Arrival(id=block.key, name=block.name, record=record, side=Side.PARTY, character=True)


def copies(name: str, record: Record, count: int, **how: Any) -> list[Arrival]:
    """Arrivals that share nothing with their bestiary entry. `how` is more `Arrival` fields."""
    return [Arrival(id=new_key(), name=name, record=record, **how) for _ in range(count)]


def write_back(
    campaign: Campaign, before: Cast[Member], after: Cast[Member], *, backwards: bool
) -> None:
    """Make the sheets agree with `after`.

    A character whom Undo takes out of the state stays in the party, and so enters again.
    """
    changed = {
        key: changes
        for key, member in after.members.items()
        if member.character and (changes := _changes(before.members.get(key), member))
    }
    if changed:
        blocks = campaign.sheet_kit.block._base_manager.filter(campaign=campaign, key__in=changed)
        for block in blocks.order_by():
            block.write(changed[block.key])
    left = [
        key for key, was in before.members.items() if was.character and key not in after.members
    ]
    if left and not backwards:
        campaign.blocks.filter(key__in=left).update(in_party=False, retired=True)


def _changes(was: Member | None, member: Member) -> Record:
    if was is None:
        return {
            **formats.dump(member.sheet),
            "name": member.name,
            "in_party": True,
            "retired": False,
        }
    changes: Record = {} if was.name == member.name else {"name": member.name}
    if was.sheet != member.sheet:
        old, new = formats.dump(was.sheet), formats.dump(member.sheet)
        changes |= {name: value for name, value in new.items() if value != old[name]}
    return changes
