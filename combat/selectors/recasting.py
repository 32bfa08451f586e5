"""What the GM's panel needs to change what a combatant is to the table."""

from dataclasses import dataclass

from characters.admin.site import change_url
from combat.rules.cast import Member
from combat.selectors.situation import Situation


@dataclass(frozen=True)
class Recasting:
    member: Member
    # Its sheet or bestiary entry in the admin, or "" if it has none.
    admin_url: str


def recasting(situation: Situation, member_id: str) -> Recasting:
    member, campaign = situation.position.state.members[member_id], situation.campaign
    block = campaign.blocks.filter(key=member.id if member.character else member.source).first()
    if block is None:
        return Recasting(member, "")
    model = campaign.game.character if block.is_character else campaign.game.creature
    return Recasting(member, change_url(model, block.pk))
