"""The tags that every rule set's screens are made of."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from urllib.parse import urlencode

from django import template
from django.forms.utils import flatatt
from django.template import Context
from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext

from characters.faces.face import Face
from characters.faces.face import drawn as drawn_face
from combat.rules.cast import SeenCondition
from combat.screens.drawing import draw_once, find
from combat.screens.words import Badge, few, listed
from combat.selectors.names import abridged, numbered, shortened

# Beyond this many, pips would not fit a row, and the figure beside them is enough.
MAX_PIPS = 12
MAX_PICKERS = 3
DRAWN_DICE = (4, 6, 8, 10, 12, 20)

# A name this short fits wherever names are shown.
SHORT_NAME = 14

register = template.Library()
register.filter(abridged)
register.filter(few)
register.filter(listed)
register.filter(shortened)


@lru_cache(maxsize=4096)
def _route(name: str, *parts: str) -> str:
    """A screen names the same few routes on every row."""
    return reverse(name, args=parts)


@register.filter
def sheet_link(character: str) -> str:
    """Relative to the table's page, so that one drawing of a row serves every player."""
    return _route("sheet", "play/any", character).removeprefix(_route("table", "play/any"))


@register.simple_tag
def drawn(name: str, /, **values: Hashable) -> SafeString:
    """`{% drawn "file.html#row" row=row %}`: a whole row or log entry, from these values alone."""
    return draw_once(find(name), **values)


@register.simple_tag(takes_context=True)
def part(context: Context, name: str, /, **values: object) -> SafeString:
    """A partial of the rule set's screen for this role, such as `status`."""
    with context.push(values):
        return find(f"{context['table'].screen}#{name}").render(context)


@register.simple_tag
def colon() -> str:
    """French sets a space before it."""
    return pgettext("after a label", ":")


@register.simple_block_tag(takes_context=True)
def command(context: Context, content: str, verb: str, /, **fields: object) -> SafeString:
    """A form that posts one command. The page adds the version and a request key."""
    own = {key: fields.pop(key) for key in ["id", "class"] if key in fields}
    given = [pair for pair in {"_verb": verb, **fields}.items() if pair[1] is not None]
    hidden = format_html_join("", '<input type="hidden" name="{}" value="{}">', given)
    url = _route("act", context["address"])
    return format_html('<form hx-post="{}"{}>{}{}</form>', url, flatatt(own), hidden, content)


@register.simple_tag(takes_context=True)
def panel(context: Context, name: str, /, **query: str) -> SafeString:
    """The attributes of a button that opens a panel."""
    url = _route("panel", context["address"], name) + (f"?{urlencode(query)}" if query else "")
    return format_html('data-panel="{}"', url)


@register.simple_tag(takes_context=True)
def inspect(context: Context, member: str, /, **query: str) -> SafeString:
    """The attributes of a button that opens the GM's inspector. `focus` names a field of it."""
    opens = panel(context, "member", member=member, **query)
    return format_html('{} data-inspects="{}"', opens, member)


@register.simple_tag
def die(rolled: Sequence[int], dim: bool = False) -> SafeString:
    sides, face, by_hand = rolled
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
def dice(rolled: Iterable[Sequence[int]], dim: bool = False) -> SafeString:
    return format_html_join(" ", "{}", ([die(each, dim)] for each in rolled or ()))


@register.filter
def of(by_id: Mapping[Hashable, object], member: Hashable) -> object:
    """`table.faces|of:row.id`"""
    return by_id.get(member)


@register.filter
def boxes(marked: Iterable[bool]) -> SafeString:
    return SafeString("".join("<b></b>" if each else "<i></i>" for each in marked))


@register.simple_tag
def pips(value: int, maximum: int, kind: str) -> SafeString:
    """Decoration: put the figure itself beside it."""
    total = max(value, maximum)
    if total > MAX_PIPS:
        value, total = -(-value * MAX_PIPS // total), MAX_PIPS
    dots = boxes(place < value for place in range(total))
    return format_html('<span class="pips {}" aria-hidden="true">{}</span>', kind, dots)


@register.simple_tag
def pickers(others: Sequence[tuple[str, Face]], label: str = "") -> SafeString:
    """For a target's button: the names and faces of those who have picked it too."""
    faces = format_html_join("", "{}", ([drawn_face(face)] for _, face in others[:MAX_PICKERS]))
    names = ", ".join(
        name.split()[0] if face.party else shortened(name, SHORT_NAME) for name, face in others
    )
    markup = '<span class="pickers">{}<span><span class="unseen">{}</span> {}</span></span>'
    return format_html(markup, faces, label or gettext("Also picked by"), names)


@register.filter
def fitted(name: str) -> SafeString:
    """A name that gives up its middle, and not its number, when the browser has no room for it."""
    if len(name) <= SHORT_NAME:
        return escape(name)
    markup = '<span class="fitted" title="{}"><span>{}</span>{}</span>'
    return format_html(markup, name, *numbered(name))


@register.simple_tag
def marks(statuses: Iterable[Badge], conditions: Iterable[SeenCondition] = ()) -> SafeString:
    """The tags that a row wears: its rule set's statuses, then its named conditions."""
    tags = list(statuses)
    for name, rounds, hidden in conditions:
        text = f"{name} · {rounds}" if rounds else name
        tags.append(Badge(f"{text} ({gettext('hidden')})", "secret") if hidden else Badge(text))
    parts = ((tone and f" {tone}", text) for text, tone in tags)
    return format_html_join(" ", '<span class="tag{}">{}</span>', parts)


@register.simple_tag(takes_context=True)
def player_of(context: Context, member: str) -> SafeString:
    """The player's name, and for the GM whether they are online, which the page fills in."""
    table = context["table"]
    player = table.players.get(member)
    if player is None:
        return SafeString()
    if not table.gm:
        return format_html('<span class="player">{}</span>', player.name)
    markup = '<span class="player" data-seat="{}">{}<span class="offline"> · {}</span></span>'
    return format_html(markup, player.key, player.name, gettext("offline"))
