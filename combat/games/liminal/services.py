"""Taking over a companion, which touches both the table's state and the database."""

from typing import cast

from characters.access import Visitor
from characters.games.liminal.models import LiminalCharacter
from characters.limits import MAX_NAME
from characters.services.campaigns import redrawing
from combat.rules import formats
from combat.rules.commands import Refused, gettext_noop
from combat.rules.liminal.arrivals import is_companion
from combat.rules.liminal.rest import can_rest
from combat.rules.liminal.state import State
from combat.selectors.names import shortened
from combat.services.history import changing
from combat.services.questions import refuse_if_paused


def take_over(visitor: Visitor, key: str) -> None:
    """L18: a player whose character is gone makes a companion, or an unplayed one, their own."""
    campaign = visitor.campaign
    with redrawing(campaign), changing(campaign) as history:
        refuse_if_paused(history, visitor)
        members, players = cast(State, history.state).members, history.controllers()
        own = [members[each] for each, seat in players.items() if seat == visitor.key]
        if any(each.id == key and each.character for each in own):
            return
        if any(each.character and can_rest(each) for each in own):
            raise Refused(gettext_noop("You still have a character. Ask the GM for a second."))
        member = members.get(key)
        free = players.get(key) in (None, visitor.key)
        if member is None or not free or not is_companion(member):
            raise Refused(gettext_noop("That companion is not free to be taken over."))
        taken = {"seat": visitor.seat, "in_party": True, "retired": False}
        if not campaign.blocks.filter(key=key, is_character=True).update(**taken):
            record = formats.dump(member.sheet)
            # Its number may have made the name longer than a sheet takes.
            name = shortened(member.name, MAX_NAME)
            LiminalCharacter.from_record(campaign, record, key=key, name=name, **taken)
