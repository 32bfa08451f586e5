"""L21: the Fallout mechanics that roll for a new score."""

from typing import NamedTuple

from combat.rules.ask import Ask, Facts
from combat.rules.commands import gettext_noop
from combat.rules.liminal.saves import Save, roll_saves
from combat.rules.liminal.sheet import Ability
from combat.rules.liminal.state import SLAIN, Combatant, Mechanic


class Growth(NamedTuple):
    """The total of `sides` replaces `field` if higher, unless one of the flags says otherwise."""

    field: str
    sides: tuple[int, ...]
    # A CTRL save comes first, and on a pass the total is added.
    on_save: bool = False
    even_if_lower: bool = False


LATER = {
    1: Growth("max_hp", (6,)),
    2: Growth("max_hp", (6,)),
    3: Growth("max_hp", (6,)),
    5: Growth("max_hp", (6, 6)),
    6: Growth("control", (6, 6, 6)),
    7: Growth("strength", (6, 6, 6)),
    8: Growth("max_strength", (4,), on_save=True),
    9: Growth("max_control", (4,), on_save=True),
}
AT_ONCE: dict[int, Growth] = {
    Mechanic.INSIGHT: Growth("max_control", (6,), on_save=True),
    Mechanic.REMADE: Growth("max_hp", (6, 6), even_if_lower=True),
}
AFTER_REPRIEVE = Growth("max_control", (6, 6, 6))
AFTER_DOOM = Growth("max_hp", (6, 6, 6))


def grow(member: Combatant, growth: Growth, ask: Ask, key: str, bonus: int = 0) -> None:
    sheet = member.sheet
    before = sheet.score(growth.field)
    save: Save | None = None
    if growth.on_save:
        (save,) = roll_saves([member], Ability.CTRL, ask, key, cause="growth", field=growth.field)
    dice = []
    if save is None or save.passed:
        why: Facts = {"cause": "growth", "field": growth.field}
        purpose = gettext_noop("Fallout")
        dice = ask.roll(
            member.id, purpose, growth.sides, key, growth.field, facts=why, secret=member.hidden
        )
        total = sum(die.face for die in dice) + bonus
        if growth.on_save:
            total += before
        elif not growth.even_if_lower:
            total = max(total, before)
        if growth.field.startswith("max_"):
            sheet.set_maximum(growth.field.removeprefix("max_"), total)
        else:
            sheet.set_score(growth.field, total)
    facts: Facts = {
        "name": member.name,
        "save": save and save.facts(),
        "dice": dice,
        "bonus": bonus,
        "field": growth.field,
        "before": before,
        "after": sheet.score(growth.field),
    }
    ask.tell("growth", "L21", facts, facts if member.open else None)


def outlive_doom(member: Combatant, ask: Ask, key: str) -> None:
    """Entry 20, once its critical STR save has been rolled."""
    taken = member.sheet.bearing(Mechanic.DOOM)
    for each in taken:
        each.uses = 1
    if member.status not in SLAIN:
        grow(member, AFTER_DOOM, ask, key, bonus=len(taken))
