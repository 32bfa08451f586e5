"""Words and drawings for NPQ's screens.

What is drawn for every row of every push is built here and cached: a template takes far longer.
"""

import json
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext

from characters.games.npq.skills import KNOWN, shown_name
from combat.games.npq.words import ATTRIBUTE_NAMES, TERMS
from combat.names import abridged, numbered, shortened
from combat.rules.npq import wounds
from combat.rules.npq.offers import Target
from combat.rules.npq.sheet import Weapon
from combat.rules.npq.state import Defence
from combat.rules.npq.view import Numbers, Row
from combat.templatetags.table import conditions, pips

# A name this short fits wherever names are shown.
SHORT_NAME = 14

register = template.Library()
register.filter(shortened)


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


@register.filter
def costs(points: int, surcharge: int) -> str:
    return gettext("costs %(price)s") % {"price": points + surcharge}


@register.filter
@lru_cache(maxsize=1024)
def fitted(name: str) -> SafeString:
    """Shortened by the browser, which knows how much room there is."""
    kind, number = numbered(name)
    if not number or len(name) <= SHORT_NAME:
        return SafeString(escape(name))
    return format_html('<span class="fitted"><span>{}</span>{}</span>', kind, number)


@register.filter
def listed(names: Iterable[str]) -> str:
    """Such as “Isa, Guard 1, 2, 3”, so that a crowd does not fill the log."""
    return ", ".join(abridged(names))


@register.filter
def percents(target: Target) -> str:
    return json.dumps(target.percents, separators=(",", ":"))


@register.filter
def spell_percent(target: Target, spell: int) -> int | None:
    return target.spell_percents[spell] if target.spell_percents else None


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
def wound_tiers() -> dict[int, tuple[int, int, int]]:
    return wounds.TREE


@register.filter
def wound_tree(numbers: Numbers) -> SafeString:
    sheet = numbers.sheet
    return _tree(sheet.boxes, min(sheet.wounds, sheet.boxes), sheet.extra, get_language())


@lru_cache(maxsize=512)
def _tree(boxes: int, marked: int, extra: bool, language: str) -> SafeString:
    """N15: one group of boxes for each tier, light first."""
    if extra:
        label = gettext("Endurance %(left)s of %(boxes)s")
    else:
        label = gettext("Wounds: %(marked)s of %(boxes)s")
    tiers = "".join(
        f"<span>{''.join('<b></b>' if box else '<i></i>' for box in tier)}</span>"
        for tier in wounds.tree(boxes, marked, extra)
    )
    return format_html(
        '<span class="tree" role="img" aria-label="{0}" title="{0}">{1}</span>',
        label % {"left": boxes - marked, "marked": marked, "boxes": boxes},
        SafeString(tiers),
    )


@register.filter
def effort_pips(numbers: Numbers) -> SafeString:
    return _effort(numbers.effort, numbers.pool, get_language())


@lru_cache(maxsize=512)
def _effort(left: int, pool: int, language: str) -> SafeString:
    return format_html(
        '<span class="npq-effort">{} <span><span class="unseen">{} </span>{}'
        '<span class="muted">/{}</span></span></span>',
        *(pips(left, pool, "effort"), gettext("Effort"), left, pool),
    )


@register.filter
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


@register.filter
def arms(numbers: Numbers) -> SafeString:
    """The first weapon, and any other that is damaged."""
    return SafeString(
        " ".join(
            f'<span class="npq-arm"><span>{escape(each.name)}</span> '
            f"{escape(each.damage)} {cracks(each)}</span>"
            for place, each in enumerate(numbers.sheet.weapons)
            if place == 0 or each.cracks or each.broken
        )
    )


@register.filter
def standing_order(numbers: Numbers) -> str:
    return _order(numbers.order, numbers.order_points, get_language())


@lru_cache(maxsize=512)
def _order(order: Defence | None, points: int, language: str) -> str:
    wordings = {
        None: gettext("asks each time"),
        Defence.TAKE: gettext("never reacts"),
        Defence.PARRY: gettext("parries with %(points)s"),
        Defence.DODGE: gettext("dodges with %(points)s"),
    }
    return wordings.get(order, gettext("reflex parry")) % {"points": points}


@register.filter
def marks(row: Row) -> SafeString:
    """A tag for each status that the viewer may know of."""
    numbers, tags = row.numbers, []
    if row.out:
        tags.append(("damage", term(row.look)))
    if row.away:
        tags.append(("", gettext("away")))
    if row.holding:
        tags.append(("npq-on", gettext("holding")))
    if row.guarding:
        points = numbers.full_parry.points if numbers and numbers.full_parry else ""
        tags.append(("npq-on", f"{gettext('Full parry')} {points}"))
    if row.casting:
        tags.append(("stress", _concentration(numbers)))
    if row.next_initiative is not None:
        tags.append(("", gettext("next round: %(value)s") % {"value": row.next_initiative}))
    if numbers and numbers.cover:
        tags.append(("", f"{gettext('Cover')} {numbers.cover}"))
    if not tags:
        return conditions(row.conditions)
    return format_html_join("", '<span class="tag {}">{}</span> ', tags) + conditions(
        row.conditions
    )


def _concentration(numbers: Numbers | None) -> str:
    held = numbers.concentration if numbers else None
    if held is None:
        return gettext("concentrating")
    drawn = pips(held.points, held.level, "effort")
    return format_html("{} {} {}/{}", shortened(held.spell, 20), drawn, held.points, held.level)


def _options(named: Iterable[tuple[str, str]], selected: str) -> SafeString:
    return format_html_join(
        "",
        '<option value="{}"{}>{}</option>',
        ((value, " selected" if value == selected else "", label) for value, label in named),
    )
