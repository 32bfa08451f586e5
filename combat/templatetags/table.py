"""The pieces that every rule set's screens are made of."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, pgettext

from combat.rules.cast import Condition

# Beyond this many, pips would not fit a row, and the figure beside them is enough.
MAX_PIPS = 12
DRAWN_DICE = (4, 6, 8, 10, 12, 20)

register = template.Library()


def _safe(html: str) -> SafeString:
    """For the tags below, which escape each value themselves: `format_html` is slower."""
    return mark_safe(html)  # noqa: S308


@register.simple_tag
def colon() -> str:
    """French sets a space before it."""
    return pgettext("after a label", ":")


@register.simple_block_tag(takes_context=True)
def command(context: Context, content: str, verb: str, /, **fields: Any) -> SafeString:
    """A form that posts one command. The page adds the version and a request key."""
    attributes = "".join(
        f' {name}="{escape(str(fields.pop(name)))}"' for name in ("id", "class") if name in fields
    )
    if fields.pop("instant", False):
        attributes += " data-instant"
    hidden = "".join(
        f'<input type="hidden" name="{name}" value="{escape(str(value))}">'
        for name, value in {"_verb": verb, **fields}.items()
        if value is not None
    )
    return _safe(f'<form hx-post="{context["table"].url}act/"{attributes}>{hidden}{content}</form>')


@register.simple_tag(takes_context=True)
def panel(context: Context, name: str, /, **query: Any) -> SafeString:
    """The attributes of a button that opens a panel."""
    return _panel(context["table"].url, name, *query.items())


@lru_cache(maxsize=4096)
def _panel(address: str, name: str, *query: tuple[str, Any]) -> SafeString:
    url = f"{address}panel/{name}/" + (f"?{urlencode(query)}" if query else "")
    return _safe(f'data-panel="{escape(url)}"')


@register.simple_tag
def die(rolled: Sequence[Any], dim: bool = False) -> SafeString:
    sides, face, by_hand = rolled
    return _die(int(sides), int(face), bool(by_hand), bool(dim), get_language())


@lru_cache(maxsize=4096)
def _die(sides: int, face: int, by_hand: bool, dim: bool, language: str) -> SafeString:
    words = [f"d{sides}"]
    classes = f"die d{sides}" if sides in DRAWN_DICE else "die"
    if by_hand:
        words.append(gettext("entered by hand"))
        classes += " by-hand"
    if dim:
        words.append(gettext("discarded"))
        classes += " dim"
    return format_html(
        '<span class="{0}" title="{1}">{2}<span class="unseen"> ({1})</span></span>',
        classes,
        ", ".join(words),
        face,
    )


@register.simple_tag
def dice(rolled: Iterable[Sequence[Any]], dim: bool = False) -> SafeString:
    return _safe(" ".join(die(each, dim) for each in rolled or ()))


@register.simple_tag
def pips(value: int, maximum: int, kind: str) -> SafeString:
    """Decoration: put the figure itself beside it."""
    total = max(value, maximum)
    if total > MAX_PIPS:
        value, total = -(-value * MAX_PIPS // total), MAX_PIPS
    marks = "<b></b>" * value + "<i></i>" * (total - value)
    return _safe(f'<span class="pips {escape(kind)}" aria-hidden="true">{marks}</span>')


@register.filter
def initials(name: str) -> str:
    first, *rest = name.split() or [""]
    if rest and rest[-1].isdigit():
        return first[:1].upper() + rest[-1][:2]
    return (first[:1] + rest[-1][:1]).upper() if rest else first[:2].title()


@register.simple_tag
def avatar(name: str) -> SafeString:
    return _safe(f'<span class="avatar" aria-hidden="true">{escape(initials(name))}</span>')


@register.simple_tag
def conditions(named: Iterable[Condition]) -> SafeString:
    if not named:
        return SafeString()
    return format_html_join(
        " ",
        '<span class="tag{}">{}{}{}</span>',
        (
            (
                " secret" if each.hidden else "",
                each.name,
                f" · {each.rounds}" if each.rounds else "",
                f" ({gettext('hidden')})" if each.hidden else "",
            )
            for each in named
        ),
    )


@register.simple_tag(takes_context=True)
def player_of(context: Context, member: str) -> SafeString:
    """The player's name, and for the GM whether they are online, which the page fills in."""
    table = context["table"]
    player = table.players.get(member)
    if player is None:
        return SafeString()
    if not table.gm:
        return _safe(f'<span class="player">{escape(player.name)}</span>')
    offline = gettext("offline")
    return _safe(
        f'<span class="player" data-seat="{player.key}">{escape(player.name)}'
        f'<span class="offline"> · {escape(offline)}</span></span>'
    )
