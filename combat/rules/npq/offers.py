"""What a combatant's controller is offered, each with its full price (N6)."""

from dataclasses import dataclass, replace

from combat.rules.cast import Look
from combat.rules.commands import Viewer
from combat.rules.npq import attack, defence, magic, suggest
from combat.rules.npq.chance import chance_out
from combat.rules.npq.commands import Attack, CastSpell
from combat.rules.npq.effort import surcharge
from combat.rules.npq.sheet import BRAWL, DODGE, UNARMED, Spell, Weapon
from combat.rules.npq.state import Combatant, Defence, Stake, State


@dataclass(frozen=True, slots=True)
class Target:
    id: str
    name: str
    look: Look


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

    @property
    def within_reach(self) -> bool:
        """Whether it can go off this turn."""
        return self.missing in self.efforts or self.early_dice > 0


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
    # The opponents in sight, and then friends and anyone hidden or away.
    targets: list[Target]
    other_targets: list[Target]
    weapons: list[WeaponOffer]
    efforts: range
    suggested_effort: int
    spells: list[SpellOffer]
    stakes: list[StakeOffer]
    guards: list[GuardOffer]
    reroll_dice: range
    # Each skill with its surcharge.
    skills: list[tuple[str, int]]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """The command behind the GM's primary button. `percent` is the chance of putting out."""

    verb: str
    actor: str
    name: str
    number: int = 0
    means: str = ""
    effort: int = 0
    price: int = 0
    target: str = ""
    target_name: str = ""
    percent: int | None = None


def skills_of(member: Combatant) -> list[str]:
    """The skills that it has, or that one of its actions would use."""
    sheet = member.sheet
    names = [each.name for each in sheet.skills]
    names += [each.skill for each in sheet.weapons] + [each.skill for each in sheet.spells]
    return [name for name in dict.fromkeys([*names, DODGE, BRAWL]) if name]


def offers(state: State, member: Combatant, viewer: Viewer) -> Offers:
    part = member.part
    held = state.turn != member.id
    chosen, effort = suggest.weapon_and_effort(member) or (0, 0)
    opposed = {each.id for each in suggest.opponents(state, member)}
    targets = [
        Target(each.id, each.name, each.look)
        for each in state.members.values()
        if each is not member and not each.out and each.seen_by(viewer)
    ]
    return Offers(
        key=f"{member.id}-{state.fight}-{state.round}-{part.turns}-{part.effort}",
        held=held,
        targets=[each for each in targets if each.id in opposed],
        other_targets=[each for each in targets if each.id not in opposed],
        weapons=[
            WeaponOffer(n, each, each is UNARMED, surcharge(member, each.skill), n == chosen)
            for n, each in suggest.usable_weapons(member).items()
        ],
        efforts=range(part.effort + 1),
        suggested_effort=effort,
        spells=[_spell(member, n, each) for n, each in enumerate(member.sheet.spells)],
        stakes=[_stake(member, each) for each in state.stakes if viewer.gm or not each.hidden],
        guards=[
            GuardOffer(kind is Defence.DODGE, extra, range(1, part.effort - extra + 1))
            for kind, extra in defence.surcharges(member, melee=True).items()
            if part.effort > extra and not held
        ],
        reroll_dice=range(0 if held else part.effort),
        skills=[(name, surcharge(member, name)) for name in skills_of(member)],
    )


def suggestion(state: State, member: Combatant) -> Suggestion:
    command = suggest.action(state, member)
    idea = Suggestion(command.verb, member.id, member.name)
    blow = None
    if isinstance(command, Attack):
        number, weapon = command.weapon, attack.weapon_of(member, command.weapon)
        blow = attack.weapon_blow(member, weapon, command.effort, state.settings)
        means, extra = blow.name, blow.surcharge
    elif isinstance(command, CastSpell):
        number, spell = command.spell, member.sheet.spells[command.spell]
        means, extra = spell.name, surcharge(member, spell.skill)
        if spell.damage and magic.points_in(member, spell) + command.effort >= spell.level:
            blow = attack.spell_blow(spell)
    else:
        return idea
    effort = command.effort
    idea = replace(idea, number=number, means=means, effort=effort, price=effort + extra)
    if blow is None:
        return idea
    target = state.members[command.target]
    chance = chance_out(blow, target, state.settings)
    percent = None if chance is None else _percent(chance)
    return replace(idea, target=target.id, target_name=target.name, percent=percent)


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
