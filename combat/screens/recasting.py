"""What the GM's panel needs to change what a combatant is to the table."""

from typing import NamedTuple

from characters.admin.site import change_url
from combat.rules.cast import SeenCondition, Side, copy_as
from combat.rules.commands import Viewer
from combat.rules.rulings import Enter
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
    # Those of its stat block as they are now, or else those it arrived with.
    notes: str


def recasting(situation: Situation, member_id: str) -> Recasting:
    member, campaign = situation.position.state.members[member_id], situation.campaign
    block = campaign.blocks.filter(key=member.id if member.character else member.source).first()
    kit = campaign.sheet_kit
    url = (
        change_url(kit.character if block.is_character else kit.creature, block.pk) if block else ""
    )
    conditions = member.conditions_for(Viewer(gm=True))
    notes = block.notes if block else _notes_on_arrival(situation, member.source)
    return copy_as(Recasting, member, conditions=conditions, admin_url=url, notes=notes)


def _notes_on_arrival(situation: Situation, source: str) -> str:
    entries = situation.table.steps.filter(verb=Enter.verb).order_by("-version")
    for command in entries.values_list("command", flat=True).iterator(5) if source else ():
        for arrival in command.get("arrivals", ()):
            if arrival.get("source") == source and arrival.get("notes") is not None:
                return str(arrival["notes"])
    return ""
