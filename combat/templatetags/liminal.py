"""Words for the values in Liminal Horror's views and events."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.utils.text import get_text_list
from django.utils.translation import gettext, gettext_noop

from characters.games.liminal.fallout import STOCK, Words
from combat.rules.cast import Side
from combat.rules.commands import MAX_SCORE
from combat.rules.liminal.commands import MAX_OWED
from combat.rules.liminal.rows import Row
from combat.rules.liminal.sheet import SCORES, SLOTS
from combat.rules.liminal.state import Status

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
def term(value: str) -> str:
    return gettext(_TERMS[value]) if value in _TERMS else value


@register.filter
def listed(names: Iterable[str]) -> str:
    return str(get_text_list(list(names), gettext("and")))


@register.filter
def attackers(strikes: Iterable[Mapping[str, Any]]) -> str:
    return listed(each["name"] or gettext("something unseen") for each in strikes)


@register.filter
def stock_title(number: int) -> str:
    return str(STOCK[number].title)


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
