"""N14: an attack, from the effort put in to the wounds."""

from functools import lru_cache
from typing import NamedTuple

from characters.dice import parse_plain
from combat.rules.ask import Ask, Facts, Roll
from combat.rules.cast import veiled
from combat.rules.commands import Refused, gettext_noop
from combat.rules.npq import defence, reflex, turns, wounds
from combat.rules.npq.checks import total
from combat.rules.npq.commands import NO_WEAPON, Attack
from combat.rules.npq.effort import effort_dice, pay, surcharge
from combat.rules.npq.sheet import UNARMED, Spell, Weapon
from combat.rules.npq.state import Combatant, Settings, State


class Blow(NamedTuple):
    """What is coming, before any die. `name` is empty for an unarmed blow."""

    name: str
    sides: tuple[int, ...]
    bonus: int
    melee: bool
    effort: int = 0
    surcharge: int = 0
    spell: bool = False


def weapon_of(member: Combatant, number: int) -> Weapon:
    if number == NO_WEAPON:
        return UNARMED
    if not 0 <= number < len(member.sheet.weapons):
        raise Refused(gettext_noop("That weapon is not on the sheet."))
    return member.sheet.weapons[number]


def weapon_blow(member: Combatant, weapon: Weapon, effort: int, settings: Settings) -> Blow:
    """The weapon's dice + the Strength bonus in melee + 1d6 per effort."""
    sides, bonus = _dice_of(weapon.damage)
    bought, flat = effort_dice(effort, settings.flat_attack)
    bonus += flat + (0 if weapon.ranged else member.sheet.strength_bonus)
    name = "" if weapon is UNARMED else weapon.name
    extra = surcharge(member, weapon.skill)
    return Blow(name, sides + bought, bonus, not weapon.ranged, effort, extra)


@lru_cache(maxsize=512)
def _dice_of(damage: str) -> tuple[tuple[int, ...], int]:
    dice = parse_plain(damage)
    return dice.sides, dice.bonus


def spell_blow(spell: Spell) -> Blow:
    """N19: a ranged attack with its own dice and no effort dice."""
    dice = parse_plain(spell.damage)
    return Blow(spell.name, dice.sides, dice.bonus, melee=False, spell=True)


def target_of(state: State, attacker: Combatant, target: str, ask: Ask) -> Combatant:
    if not target:
        raise Refused(gettext_noop("Pick a target."))
    found = state.find(target, ask)
    if found is attacker:
        raise Refused(gettext_noop("Pick a target other than the attacker."))
    if found.out:
        raise Refused(gettext_noop("%(name)s is already out of action."), name=found.name)
    return found


def attack(state: State, command: Attack, ask: Ask) -> None:
    attacker = turns.main_action(state, command.actor, ask)
    target = target_of(state, attacker, command.target, ask)
    weapon = weapon_of(attacker, command.weapon)
    if weapon.broken:
        raise Refused(gettext_noop("%(weapon)s is broken."), weapon=weapon.name)
    blow = weapon_blow(attacker, weapon, command.effort, state.settings)
    pay(attacker, blow.effort + blow.surcharge)
    attacker.part.last_weapon = command.weapon
    strike(state, attacker, target, blow, ask)


def strike(state: State, attacker: Combatant, target: Combatant, blow: Blow, ask: Ask) -> None:
    """There is no roll to hit: the target reacts, then damage meets the threshold."""
    settings = state.settings
    attacker.part.last_target = target.id
    target.part.attacked += 1
    key = (state.fight, state.round, target.part.attacked)
    named: Facts = {"attacker": attacker.name, "weapon": blow.name, "spell": blow.spell}
    threat: Facts = {
        "effort": blow.effort,
        "melee": blow.melee,
        **({} if attacker.hidden else named),
    }
    reaction = defence.react(state, target, blow.melee, threat, ask)

    points, shield = reaction.number, None
    if reaction.defence in defence.REFLEXES:
        points, weapon = 0, target.sheet.weapons[reaction.number]
        if reflex.attempt(state, target, reaction.defence, weapon, key, ask):
            shield = weapon
    sides, fixed = wounds.guard_of(target, points, shield, settings)

    # The key reaches a player who rolls by hand, so it names no hidden target.
    action = (state.fight, state.round, attacker.part.turns, "" if target.hidden else target.id)
    aimed: Facts | None = None
    faced: Facts | None = None
    if not ask.quiet:
        aimed = {"target": target.name if attacker.sees(target) else "", "weapon": blow.name}
        aimed["bonus"] = blow.bonus
        faced = {"bonus": fixed, **(named if target.sees(attacker) else {"attacker": ""})}
        faced["defence"] = reaction.defence if points else ""
    dice, guard_dice = ask.rolls(
        [
            Roll(attacker.id, gettext_noop("damage"), blow.sides, action, aimed, attacker.hidden),
            Roll(target.id, gettext_noop("threshold"), sides, key, faced, target.hidden),
        ]
    )
    damage = max(0, total(dice) + blow.bonus)
    suffered = wounds.wound(target, damage, fixed + total(guard_dice))
    if not ask.quiet:
        failed = reaction.defence in defence.REFLEXES and shield is None
        met: Facts = {
            "target": target.name,
            "target_id": target.id,
            "defence": "take" if failed else reaction.defence,
            "full": reaction.full,
            "look": target.look,
        }
        dealt: Facts = {"dice": dice, "bonus": blow.bonus, "surcharge": blow.surcharge}
        suffered |= {"guard_dice": guard_dice, "fixed": fixed, "cover": target.part.cover}
        by: Facts = {"attacker_id": attacker.id}
        facts = veiled(target, threat | named | by | dealt | met | suffered | {"damage": damage})
        public = threat | _known(attacker, by, dealt) | _known(target, met, suffered)
        if attacker.open or target.open:
            public["damage"] = damage
        ask.tell("attack", "N14", facts, None if attacker.hidden and target.hidden else public)
    if shield:
        reflex.strain(target, shield, damage, key, ask)
    wounds.shake(target, damage, points, settings, key, ask)


def _known(member: Combatant, seen: Facts, numbers: Facts) -> Facts:
    """What players learn of one party to an attack."""
    return {} if member.hidden else seen | numbers if member.open else seen
