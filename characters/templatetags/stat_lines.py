from django import template

from characters import statblocks
from characters.models import StatBlock

register = template.Library()


@register.filter
def stat_line(block: StatBlock, rules: str) -> str:
    return statblocks.stat_line(rules, block.record())
