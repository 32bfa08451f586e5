"""Words for the values in Liminal Horror's views and events."""

from collections.abc import Iterable, Mapping, Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import gettext

from characters.games.liminal.fallout import STOCK, Words
from combat.games.liminal.words import TERMS
from combat.names import abridged, numbered, shortened
from combat.rules.cast import Look, Side
from combat.rules.commands import MAX_SCORE
from combat.rules.liminal.commands import MAX_OWED
from combat.rules.liminal.rows import Numbers, Row
from combat.rules.liminal.sheet import SCORES, SLOTS
from combat.rules.liminal.state import Status

# A longer name may not fit its column.
SHORT_NAME = 16
# Beyond this many, a list of names on a screen ends in a count.
MAX_LISTED = 4

register = template.Library()
register.filter(shortened)


@register.filter
def fitted(name: str) -> SafeString:
    """A name that gives up its middle, and not its number, when it is too long."""
    if len(name) <= SHORT_NAME:
        return format_html("<b>{}</b>", name)
    stem, number = numbered(name)
    return format_html('<b class="lh-name" title="{}"><span>{}</span>{}</b>', name, stem, number)


@register.filter
def marks(row: Row) -> SafeString:
    """The statuses that a row wears as tags."""
    found = []
    if not row.standing:
        word = row.status or ("surrendered" if row.surrendered else row.look)
        found.append((" damage" if row.look is Look.DOWN else "", term(word)))
    elif row.sheet and row.sheet.critical:
        found.append((" damage", term("critical")))
    if row.minutes_left and not row.aided and row.side is Side.PARTY:
        found.append(
            (" damage", gettext("%(minutes)s min to live") % {"minutes": row.minutes_left})
        )
    flagged = (
        ("aided", "", row.aided),
        ("late", "", row.late and row.standing),
        ("away", "", row.away),
        ("cornered", "", row.cornered),
        ("weakened", "", row.weakened),
        ("shaken", " stress", row.shaken),
        ("deprived", "", row.sheet and row.sheet.deprived),
        ("burdened", " damage", row.sheet and row.sheet.burdened),
    )
    found += [(tone, term(word)) for word, tone, applies in flagged if applies]
    return format_html_join(" ", '<span class="tag{}">{}</span>', found) if found else SafeString()


@register.filter
def without_numbers(row: Row) -> Row:
    """For a piece that shows none, and so need not be drawn again after each blow."""
    return row._replace(sheet=None, hp=0, chance="")


@register.filter
def abilities(sheet: Numbers) -> Numbers:
    """The same, for a piece that shows no HP."""
    return sheet._replace(hp=0)


@register.filter
def traits(row: Row) -> tuple[str, ...]:
    fearless = row.sheet and row.sheet.fearless
    flagged = (("leader", row.leader), ("detachment", row.detachment), ("fearless", fearless))
    return tuple(word for word, applies in flagged if applies)


@register.filter
def few(names: Sequence[str]) -> str:
    """`listed`, cut short enough for a row."""
    short = [shortened(name) for name in names]
    if len(short) <= MAX_LISTED:
        return listed(short)
    first = abridged(short[: MAX_LISTED - 1])
    return f"{', '.join(first)} +{len(short) - len(first)}"


@register.filter
def aiming_at(attacker: Row, target: Row) -> str:
    """The attacker's name if they are, and else nothing."""
    return attacker.name if attacker.plan and target.id in attacker.plan.attacked else ""


@register.filter
def without(names: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple(each for each in names if each != name)


@register.filter
def term(value: str) -> str:
    return str(TERMS.get(value, value))


@register.filter
def listed(names: Iterable[str]) -> str:
    words = abridged(names)
    return words[0] if len(words) == 1 else str(get_text_list(words, gettext("and")))


@register.filter
def stock_title(number: int) -> str:
    return str(STOCK[number].title)


@register.filter
def stock_text(number: int) -> str:
    return str(STOCK[number].text)


@register.filter
def entry(table: Mapping[int, Words], number: int) -> Words:
    return table[number]


@register.simple_tag
def stock_entries() -> Iterable[Words]:
    return STOCK.values()


@register.filter
def numbers(row: Row) -> list[tuple[str, int, int]]:
    """The numbers that a ruling can set, each with its value and its limit."""
    names = (*SCORES, *(f"max_{name}" for name in SCORES), "armour", "stability")
    fields = [(name, getattr(row.sheet, name), MAX_SCORE) for name in names]
    if row.sheet and row.character:
        fields += [("fatigue", row.sheet.fatigue, SLOTS), ("owed", row.owed, MAX_OWED)]
    return fields


@register.filter
def flags(row: Row) -> list[tuple[str, bool]]:
    """The flags that a ruling can set, and that mean something for this combatant."""
    applies = {
        "leader": row.side is Side.FOES,
        "fearless": row.side is Side.FOES,
        "detachment": not row.character,
        "weakened": row.detachment or row.weakened,
        "shaken": not row.character,
        "critical": True,
        "aided": row.minutes_left is not None,
        "deprived": row.side is Side.PARTY,
        "late": row.may_declare or row.late,
        "cornered": True,
    }
    return [
        (name, getattr(row if hasattr(row, name) else row.sheet, name))
        for name in applies
        if applies[name]
    ]


@register.filter
def statuses(row: Row) -> list[Status]:
    crowds = (Status.ROUTED, Status.DESTROYED)
    return [each for each in Status if row.detachment or each not in crowds or each == row.status]
