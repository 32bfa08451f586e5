"""What the odds' form needs, on whichever page includes it."""

from django import template

from characters.models import Campaign
from combat.registry import TABLE_KITS

register = template.Library()


@register.filter
def tactics(campaign: Campaign) -> list[tuple[str, str]]:
    """Each tactic's name and untranslated title, the default first."""
    return [(name, each.title) for name, each in TABLE_KITS[campaign.rules].tactics.items()]
