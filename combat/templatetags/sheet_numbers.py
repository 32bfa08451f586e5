"""The numbers that the rules work out from a stored stat block, for sheets and previews."""

from django import template

from characters.models import StatBlock
from combat.registry import TABLE_KITS
from combat.rules import formats

register = template.Library()


@register.filter
def rules_sheet(block: StatBlock) -> object:
    sheet = TABLE_KITS[block.campaign.rules].sheet
    return formats.load(sheet, block.record())


@register.filter
def marked_of(marked: int, total: int) -> list[bool]:
    """A row of boxes, the first of them marked."""
    return [index < marked for index in range(total)]
