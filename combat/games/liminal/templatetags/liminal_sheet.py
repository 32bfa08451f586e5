"""What a stored character's sheet says of how they are."""

from django import template

from characters.models import StatBlock
from combat.rules import formats
from combat.rules.liminal.sheet import Sheet
from combat.rules.liminal.state import Combatant, Status
from combat.rules.liminal.status import from_sheet
from combat.selectors import situation

register = template.Library()


@register.filter
def fate(block: StatBlock) -> str:
    """The status of a casualty, or nothing. The table knows best: a ruling may change no score."""
    if block.in_party:
        member = situation.current(block.campaign_id).position.state.members.get(block.key)
        if isinstance(member, Combatant):
            return member.status if member.casualty else ""
    status = from_sheet(formats.load(Sheet, block.record()))
    return "" if status is Status.STANDING else status
