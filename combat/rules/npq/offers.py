"""What a combatant's controller is offered, each with its full price (N6)."""

from dataclasses import dataclass

from combat.rules.npq import attack, defence, magic, suggest
from combat.rules.npq.chance import chance_out
from combat.rules.npq.commands import Attack, CastSpell
from combat.rules.npq.effort import surcharge
from combat.rules.npq.sheet import BRAWL, DODGE, UNARMED, Spell, Weapon
from combat.rules.npq.state import Combatant, Defence, Stake, State


@dataclass(frozen=True, slots=True)
class WeaponOffer:
    number: int
    weapon: Weapon
    unarmed: bool
    surcharge: int
    chosen: bool


@dataclass(frozen=True, slots=True)
class SpellOffer:
    """`points` are in it already. `early_dice` is 0 if it cannot be cast early."""

    number: int
    spell: Spell
    surcharge: int
    points: int
    efforts: range
    missing: int
    early_dice: int
    early_difficulty: int


@dataclass(frozen=True, slots=True)
class StakeOffer:
    stake: Stake
    surcharge: int
    price: int
    # The effort that could go into a test. Empty if the price cannot be paid.
    dice: range


@dataclass(frozen=True, slots=True)
class GuardOffer:
    dodge: bool
    surcharge: int
    points: range


@dataclass(frozen=True, slots=True)
class Offers:
    """`key` changes with each new action, so that a form does not keep the last one's picks."""

    key: str
    held: bool
    weapons: list[WeaponOffer]
    efforts: range
    suggested_effort: int
    spells: list[SpellOffer]
    stakes: list[StakeOffer]
    guards: list[GuardOffer]
    reroll_dice: range


@dataclass(frozen=True, slots=True)
class Suggestion:
    """The command behind the GM's primary button. `percent` is the chance of putting out."""

    verb: str
    actor: str
    name: str
    number: int = 0
    means: str = ""
    effort: int = 0
    target: str = ""
    target_name: str = ""
    percent: int | None = None


def skills_of(member: Combatant) -> list[str]:
    """The skills that it has, or that one of its actions would use."""
    sheet = member.sheet
    names = [each.name for each in sheet.skills]
    names += [each.skill for each in sheet.weapons] + [each.skill for each in sheet.spells]
    return [name for name in dict.fromkeys([*names, DODGE, BRAWL]) if name]


def offers(state: State, member: Combatant, stakes: list[Stake]) -> Offers:
    part = member.part
    held = state.turn != member.id
    chosen, effort = suggest.weapon_and_effort(member) or (0, 0)
    return Offers(
        key=f"{member.id}-{state.fight}-{state.round}-{part.turns}-{part.effort}",
        held=held,
        weapons=[
            WeaponOffer(n, each, each is UNARMED, surcharge(member, each.skill), n == chosen)
            for n, each in suggest.usable_weapons(member).items()
        ],
        efforts=range(part.effort + 1),
        suggested_effort=effort,
        spells=[_spell(member, n, each) for n, each in enumerate(member.sheet.spells)],
        stakes=[_stake(member, each) for each in stakes],
        guards=[
            GuardOffer(kind is Defence.DODGE, extra, range(1, part.effort - extra + 1))
            for kind, extra in defence.surcharges(member, melee=True).items()
            if part.effort > extra and not held
        ],
        reroll_dice=range(0 if held else part.effort),
    )


def suggestion(state: State, member: Combatant) -> Suggestion:
    command = suggest.action(state, member)
    if isinstance(command, Attack):
        number, weapon = command.weapon, attack.weapon_of(member, command.weapon)
        blow = attack.weapon_blow(member, weapon, command.effort, state.settings)
        means = blow.name
    elif isinstance(command, CastSpell):
        number, spell = command.spell, member.sheet.spells[command.spell]
        means = spell.name
        if not spell.damage or magic.points_in(member, spell) + command.effort < spell.level:
            return Suggestion(command.verb, member.id, member.name, number, means, command.effort)
        blow = attack.spell_blow(spell)
    else:
        return Suggestion(command.verb, member.id, member.name)
    target = state.members[command.target]
    chance = chance_out(blow, target, state.settings)
    return Suggestion(
        command.verb,
        member.id,
        member.name,
        number,
        means,
        command.effort,
        target.id,
        target.name,
        None if chance is None else _percent(chance),
    )


def _percent(chance: float) -> int:
    """0 and 100 are kept for what is impossible and what is certain."""
    return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))


def _spell(member: Combatant, number: int, spell: Spell) -> SpellOffer:
    points, most = magic.points_in(member, spell), magic.most_points(member, spell)
    missing = spell.level - points
    short = missing - most
    return SpellOffer(
        number=number,
        spell=spell,
        surcharge=surcharge(member, spell.skill),
        points=points,
        efforts=range(min(1, missing), most + 1),
        missing=missing,
        early_dice=max(0, member.part.pool - short) if short and most >= 0 else 0,
        early_difficulty=magic.early_difficulty(spell),
    )


def _stake(member: Combatant, stake: Stake) -> StakeOffer:
    extra = surcharge(member, stake.skill)
    price = stake.cost + extra
    return StakeOffer(stake, extra, price, range(member.part.effort - price + 1))
