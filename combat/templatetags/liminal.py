"""Words for the values in Liminal Horror's views and events."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator, get_text_list
from django.utils.translation import gettext, gettext_noop

from characters.games.liminal.fallout import STOCK, Words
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

_TERMS = {
    # Scores and the other things that a ruling sets.
    "hp": gettext_noop("HP"),
    "strength": gettext_noop("STR"),
    "dexterity": gettext_noop("DEX"),
    "control": gettext_noop("CTRL"),
    "max_hp": gettext_noop("maximum HP"),
    "max_strength": gettext_noop("maximum STR"),
    "max_dexterity": gettext_noop("maximum DEX"),
    "max_control": gettext_noop("maximum CTRL"),
    "armour": gettext_noop("Armour"),
    "stability": gettext_noop("Stability"),
    "fatigue": gettext_noop("Fatigue"),
    "detachment": gettext_noop("detachment"),
    "fearless": gettext_noop("fearless"),
    "deprived": gettext_noop("deprived"),
    "critical": gettext_noop("critical damage"),
    "status": gettext_noop("status"),
    "aided": gettext_noop("aided"),
    "late": gettext_noop("misses this round"),
    "cornered": gettext_noop("cornered"),
    "owed": gettext_noop("Fallout due"),
    "group": gettext_noop("morale group"),
    "leader": gettext_noop("leader"),
    "away": gettext_noop("away"),
    "burdened": gettext_noop("slots full"),
    # Statuses.
    "standing": gettext_noop("standing"),
    "down": gettext_noop("down"),
    "dead": gettext_noop("dead"),
    "paralysed": gettext_noop("paralysed"),
    "lost": gettext_noop("lost"),
    "routed": gettext_noop("routed"),
    "destroyed": gettext_noop("destroyed"),
    "fled": gettext_noop("fled"),
    "retreated": gettext_noop("retreated"),
    "surrendered": gettext_noop("surrendered"),
    # Looks.
    "unhurt": gettext_noop("unhurt"),
    "hurt": gettext_noop("hurt"),
    "gone": gettext_noop("out of the fight"),
    # The other outcomes of a blow.
    "fallout": gettext_noop("Fallout"),
    "shaken": gettext_noop("shaken"),
    "weakened": gettext_noop("weakened"),
    "immune": gettext_noop("immune to stress"),
    "reprieved": gettext_noop("Fallout turns it into a pass"),
    "numb": gettext_noop("critical damage, but fights on"),
    # Attacks and actions.
    "impaired": gettext_noop("impaired"),
    "enhanced": gettext_noop("enhanced"),
    "attack": gettext_noop("Attack"),
    "spell": gettext_noop("Cast a spell"),
    "move": gettext_noop("Move again"),
    "manoeuvre": gettext_noop("Manoeuvre"),
    "retreat": gettext_noop("Retreat"),
    "aid": gettext_noop("Give aid"),
    "wait": gettext_noop("Do nothing"),
}


@register.filter
def fitted(name: str) -> SafeString:
    """A name that gives up its middle, and not its number, when it is too long."""
    if len(name) <= SHORT_NAME:
        return format_html("<b>{}</b>", name)
    stem, number = _numbered(name)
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
    first = _abridged(short[: MAX_LISTED - 1])
    return f"{', '.join(first)} +{len(short) - len(first)}"


def _numbered(name: str) -> tuple[str, str]:
    stem, _, number = name.rpartition(" ")
    return (stem, f" {number}") if stem and number.isdigit() and len(number) <= 3 else (name, "")


@register.filter
def shortened(name: str) -> str:
    stem, number = _numbered(name)
    return name if len(stem) <= 24 else Truncator(stem).chars(20) + number


@register.filter
def aiming_at(attacker: Row, target: Row) -> str:
    """The attacker's name if they are, and else nothing."""
    return attacker.name if attacker.plan and target.id in attacker.plan.attacked else ""


@register.filter
def without(names: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple(each for each in names if each != name)


@register.filter
def term(value: str) -> str:
    return gettext(_TERMS[value]) if value in _TERMS else value


@register.filter
def listed(names: Iterable[str]) -> str:
    words = _abridged(list(names))
    return words[0] if len(words) == 1 else str(get_text_list(words, gettext("and")))


def _abridged(names: Sequence[str]) -> list[str]:
    """Three or more of a kind in a row share their name: "Usher 1, 4 and 5"."""
    words = []
    for _, group in groupby(names, lambda name: _numbered(name)[0]):
        first, *rest = group
        words.append(first)
        words += [_numbered(name)[1].strip() or name for name in rest] if len(rest) > 1 else rest
    return words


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
