"""The exact chance that a blow puts its target out, if the target does not defend."""

from collections import Counter
from functools import lru_cache

from combat.rules.npq.attack import Blow
from combat.rules.npq.state import Combatant, Settings
from combat.rules.npq.wounds import threshold_of, wounds_from

# Beyond this many faces in all, the sum is too slow to work out for a screen.
MAX_FACES = 300


def chance_out(blow: Blow, target: Combatant, settings: Settings) -> float | None:
    if sum(blow.sides) > MAX_FACES:
        return None
    sides, fixed = threshold_of(target.sheet, settings)
    needed = target.sheet.boxes - target.sheet.wounds
    return _chance(blow.sides, blow.bonus, sides, fixed + target.part.cover, needed)


@lru_cache(maxsize=1024)
def _chance(
    damage: tuple[int, ...], bonus: int, threshold: tuple[int, ...], fixed: int, needed: int
) -> float:
    blows, guards = _sums(damage), _sums(threshold)
    ways = sum(
        blow_ways * guard_ways
        for blow, blow_ways in blows.items()
        for guard, guard_ways in guards.items()
        if wounds_from(blow + bonus, guard + fixed) >= needed
    )
    return ways / (blows.total() * guards.total())


def _sums(dice: tuple[int, ...]) -> Counter[int]:
    """The number of ways to roll each total."""
    sums = Counter({0: 1})
    for sides in dice:
        earlier, sums = sums, Counter()
        for reached, ways in earlier.items():
            for face in range(1, sides + 1):
                sums[reached + face] += ways
    return sums
