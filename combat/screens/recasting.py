"""What the GM's panel needs to change what a combatant is to the table."""

from typing import NamedTuple

from characters.admin.site import change_url
from combat.rules.cast import SeenCondition, Side, copy_as
from combat.rules.commands import Viewer
from combat.selectors.situation import Situation


class Recasting(NamedTuple):
    id: str
    name: str
    side: Side
    character: bool
    hidden: bool
    shown: bool
    away: bool
    controller: str
    conditions: tuple[SeenCondition, ...]
    # Its sheet or bestiary entry in the admin, or "" if it has none.
    admin_url: str


def recasting(situation: Situation, member_id: str) -> Recasting:
    member, campaign = situation.position.state.members[member_id], situation.campaign
    block = campaign.blocks.filter(key=member.id if member.character else member.source).first()
    kit = campaign.sheet_kit
    url = (
        change_url(kit.character if block.is_character else kit.creature, block.pk) if block else ""
    )
    conditions = member.conditions_for(Viewer(gm=True))
    return copy_as(Recasting, member, conditions=conditions, admin_url=url)
