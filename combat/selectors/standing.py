"""What a combatant is to the table, for the GM's ruling panel."""

from dataclasses import dataclass

from django.urls import reverse

from combat.rules.cast import Member
from combat.selectors.situation import Situation


@dataclass(frozen=True)
class Standing:
    member: Member
    # Its sheet or bestiary entry in the admin, or "" if it has none.
    admin_url: str


def standing(situation: Situation, member_id: str) -> Standing:
    member, campaign = situation.position.state.members[member_id], situation.campaign
    block = campaign.blocks.filter(key=member.id if member.character else member.source).first()
    if block is None:
        return Standing(member, "")
    model = campaign.game.character if block.is_character else campaign.game.creature
    return Standing(
        member, reverse(f"admin:characters_{model._meta.model_name}_change", args=[block.pk])
    )
