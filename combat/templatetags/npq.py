"""Words and drawings for NPQ's screens."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from characters.games.npq.skills import KNOWN, shown_name
from combat.games.npq.words import ATTRIBUTE_NAMES, TERMS
from combat.rules.npq.sheet import Weapon
from combat.rules.npq.view import Numbers
from combat.rules.npq.wounds import TREE

register = template.Library()


@register.filter
def term(name: str) -> str:
    return str(TERMS.get(name, name))


@register.filter
def score_name(name: str) -> str:
    """An attribute or a skill."""
    return str(ATTRIBUTE_NAMES.get(name) or shown_name(name))


@register.filter
def plus_score(attribute: str, second: str) -> str:
    """Such as “Agility + Swords”."""
    return " + ".join(score_name(each) for each in (attribute, second) if each)


@register.filter
def signed(number: int) -> str:
    """A term to put after dice. Nothing for 0."""
    if not number:
        return ""
    return f"+ {number}" if number > 0 else f"\N{MINUS SIGN} {-number}"


@register.simple_tag
def attribute_options(selected: str = "") -> SafeString:
    return _options(((name, str(label)) for name, label in ATTRIBUTE_NAMES.items()), selected)


@register.simple_tag
def skill_options(others: Iterable[str] = ()) -> SafeString:
    named = ((name, shown_name(name)) for name in {*KNOWN, *others})
    return _options(sorted(named, key=lambda pair: pair[1].casefold()), "")


@register.simple_tag
def score_options(scores: Iterable[tuple[str, int]], selected: str = "") -> SafeString:
    return _options(((name, f"{score_name(name)} {score}") for name, score in scores), selected)


@register.simple_tag
def wound_tree(numbers: Numbers) -> SafeString:
    """N15: one row of boxes for each tier, light first."""
    if numbers.sheet.extra:
        label = gettext("Endurance %(left)s of %(boxes)s")
    else:
        label = gettext("Wounds: %(marked)s of %(boxes)s")
    values = {"left": numbers.left, "marked": numbers.sheet.wounds, "boxes": numbers.sheet.boxes}
    tiers = "".join(
        f"<span>{''.join('<b></b>' if marked else '<i></i>' for marked in tier)}</span>"
        for tier in numbers.tree
        if tier
    )
    return format_html(
        '<span class="tree" role="img" aria-label="{0}" title="{0}">{1}</span>',
        label % values,
        SafeString(tiers),
    )


@register.simple_tag
def wound_tiers() -> dict[int, tuple[int, int, int]]:
    return TREE


@register.simple_tag
def cracks(weapon: Weapon) -> SafeString:
    if weapon.broken:
        return format_html('<span class="cracks broken">{}</span>', gettext("broken"))
    if not weapon.cracks:
        return SafeString()
    label = ngettext("%(count)s crack", "%(count)s cracks", weapon.cracks)
    return format_html(
        '<span class="cracks" role="img" aria-label="{0}" title="{0}">{1}</span>',
        label % {"count": weapon.cracks},
        SafeString("<i></i>" * weapon.cracks),
    )


def _options(named: Iterable[tuple[str, str]], selected: str) -> SafeString:
    return format_html_join(
        "",
        '<option value="{}"{}>{}</option>',
        ((value, " selected" if value == selected else "", label) for value, label in named),
    )
