"""Words and lists random tables."""

from django import template
from django.utils.translation import gettext

from combat.models.encounters import Encounter
from combat.oracles.reading import Reading, ranges
from combat.selectors import oracles

register = template.Library()
register.filter(ranges)


@register.filter
def translated_if(text: str, stock: bool) -> str:
    return gettext(text) if stock else text


@register.filter
def oracles_of(encounter: Encounter) -> tuple[oracles.Listed, ...]:
    return oracles.listed(encounter.campaign, encounter.key)


@register.filter
def reading(outcome: Reading | str) -> Reading | None:
    return outcome if isinstance(outcome, Reading) else None
