"""N19 and N20: casting, over several turns or early. `wounds.shake` tests concentration."""

from combat.rules.ask import Ask, Facts
from combat.rules.commands import Refused, gettext_noop
from combat.rules.npq import attack, turns
from combat.rules.npq.checks import total
from combat.rules.npq.commands import CastSpell
from combat.rules.npq.effort import pay, surcharge
from combat.rules.npq.sheet import Spell
from combat.rules.npq.state import Combatant, Concentration, State

LEAST_EARLY_DIFFICULTY = 10


def points_in(member: Combatant, spell: Spell) -> int:
    held = member.part.concentration
    return min(held.points, spell.level) if held and held.spell == spell.name else 0


def most_points(member: Combatant, spell: Spell) -> int:
    """The most that can go into the spell this turn. Negative if its surcharge cannot be paid."""
    left = member.part.effort - surcharge(member, spell.skill)
    return min(left, spell.level - points_in(member, spell))


def early_difficulty(spell: Spell) -> int:
    return max(LEAST_EARLY_DIFFICULTY, 2 * spell.level)


def cast(state: State, command: CastSpell, ask: Ask) -> None:
    caster = turns.main_action(state, command.actor, ask, casting=True)
    if not 0 <= command.spell < len(caster.sheet.spells):
        raise Refused(gettext_noop("That spell is not on the sheet."))
    spell = caster.sheet.spells[command.spell]
    before = points_in(caster, spell)
    wanted = max(0, most_points(caster, spell)) if command.early else command.effort
    paid = min(wanted, spell.level - before)
    price = paid + surcharge(caster, spell.skill)
    pay(caster, price)
    points = before + paid
    missing = spell.level - points
    if not before:
        turns.lose_concentration(caster, ask)

    if missing and not command.early:
        if not points:
            raise Refused(gettext_noop("Put at least 1 effort into the spell."))
        caster.part.concentration = Concentration(spell.name, spell.level, points)
        numbers: Facts = {"spell": spell.name, "points": points, "level": spell.level}
        caster.tell(ask, "concentrate", "N19", numbers)
        return

    target = attack.target_of(state, caster, command.target, ask) if spell.damage else None
    caster.part.concentration = None
    if missing and not _early(state, caster, spell, points, price, ask):
        return
    caster.tell(ask, "spell", "N19", {"price": price, "text": spell.text}, spell=spell.name)
    if target:
        attack.strike(state, caster, target, attack.spell_blow(spell), ask)


def _early(
    state: State, caster: Combatant, spell: Spell, points: int, price: int, ask: Ask
) -> bool:
    """N20: the approach's dice, one fewer for each missing point."""
    count = caster.part.pool - (spell.level - points)
    if count < 1:
        raise Refused(gettext_noop("Too many points are missing: no die is left to roll."))
    key = (state.fight, state.round, caster.part.turns)
    difficulty = early_difficulty(spell)
    why: Facts = {"casting": spell.name, "difficulty": difficulty}
    purpose = gettext_noop("early casting")
    dice = ask.roll(caster.id, purpose, (6,) * count, *key, facts=why, secret=caster.hidden)
    passed = total(dice) >= difficulty
    numbers: Facts = {"dice": dice, "total": total(dice), "difficulty": difficulty}
    if not passed:
        # A foe's spell is named to players only when it goes off.
        numbers |= {"spell": spell.name, "points": points, "level": spell.level, "price": price}
    caster.tell(ask, "early", "N20", numbers, passed=passed)
    return passed
