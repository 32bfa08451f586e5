"""The exact chance that a blow puts its target out, through the defence that can be foreseen."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from combat.rules.npq import defence, reflex
from combat.rules.npq.attack import Blow
from combat.rules.npq.state import Combatant, Defence, Settings
from combat.rules.npq.wounds import guard_of, wounds_from

# Beyond this many faces in a roll, the sum is too slow to work out for a screen.
MAX_SUMMED_FACES = 200


class Guard(NamedTuple):
    """One threshold that a blow may meet, and how likely that is."""

    sides: tuple[int, ...]
    fixed: int
    likelihood: Fraction = Fraction(1)


class Mark(NamedTuple):
    """All that matters of a target: the wounds that put it out, and what stands in their way."""

    wounds: int
    guards: tuple[Guard, ...]


def mark_of(target: Combatant, melee: bool, settings: Settings) -> Mark:
    left = target.sheet.boxes - target.sheet.wounds
    reaction = defence.foreseen(target, melee, settings)
    if reaction.defence not in defence.REFLEXES:
        return Mark(left, (Guard(*guard_of(target, reaction.number, None, settings)),))
    weapon = target.sheet.weapons[reaction.number]
    passed = Fraction(1)
    if reaction.defence is Defence.REFLEX_TEST:
        sums = _sums(tuple(reflex.test_roll(target, weapon, ()).sides))
        enough = sum(ways for total, ways in sums.items() if total >= settings.reflex_difficulty)
        passed = Fraction(enough, sums.total())
    parried = Guard(*guard_of(target, 0, weapon, settings), passed)
    return Mark(left, (parried, Guard(*guard_of(target, 0, None, settings), 1 - passed)))


def chance_out(blow: Blow, mark: Mark) -> Fraction | None:
    if max(sum(blow.sides), *(sum(each.sides) for each in mark.guards)) > MAX_SUMMED_FACES:
        return None
    blows, chance = _sums(blow.sides), Fraction()
    for guard in mark.guards:
        thresholds = _sums(guard.sides)
        ways = sum(
            blow_ways * guard_ways
            for rolled, blow_ways in blows.items()
            for threshold, guard_ways in thresholds.items()
            if wounds_from(rolled + blow.bonus, threshold + guard.fixed) >= mark.wounds
        )
        chance += guard.likelihood * Fraction(ways, blows.total() * thresholds.total())
    return chance


@lru_cache(maxsize=4096)
def percents(blows: tuple[Blow, ...], mark: Mark) -> tuple[int | None, ...]:
    """0 and 100 are kept for what is impossible and what is certain."""
    return tuple(
        None
        if (chance := chance_out(blow, mark)) is None
        else min(99 + (chance == 1), max(int(chance > 0), round(100 * chance)))
        for blow in blows
    )


@lru_cache(maxsize=512)
def _sums(dice: tuple[int, ...]) -> Counter[int]:
    """The number of ways to roll each total."""
    if not dice:
        return Counter({0: 1})
    sums: Counter[int] = Counter()
    for reached, ways in _sums(dice[:-1]).items():
        for face in range(1, dice[-1] + 1):
            sums[reached + face] += ways
    return sums
