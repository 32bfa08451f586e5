"""The exact chance that the attacks declared on one target make it a casualty."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import prod
from typing import NamedTuple

from combat.rules.liminal import harm
from combat.rules.liminal.attack import soak_of
from combat.rules.liminal.blows import Blow, Strike
from combat.rules.liminal.saves import passes
from combat.rules.liminal.sheet import Fallout, Sheet
from combat.rules.liminal.state import Combatant, Settings

# Each die as its sides, and what is added to its face after bonus and Armour.
Pool = tuple[tuple[int, int], ...]

# Beyond this many pairs of damage and stress results, a push would wait for the sum.
MAX_OUTCOMES = 1000


class Target(NamedTuple):
    """All that the harm rules read of a standing victim."""

    hp: int
    strength: int
    control: int
    detachment: bool
    weakened: bool
    critical: bool
    fallout: tuple[tuple[int, bool, int], ...]

    def combatant(self) -> Combatant:
        sheet = Sheet(
            hp=self.hp,
            strength=self.strength,
            control=self.control,
            detachment=self.detachment,
            critical=self.critical,
            fallout=[Fallout(*each) for each in self.fallout],
        )
        return Combatant(id="", name="", sheet=sheet, weakened=self.weakened)


def chance_down(target: Combatant, strikes: Sequence[Strike], settings: Settings) -> float | None:
    """None when the dice are too large to work through."""
    damage, stress = (
        tuple(
            sorted(
                (sides, each.bonus - soak_of(each))
                for each in strikes
                if each.attack.stress is kind
                for sides in each.sides
            )
        )
        for kind in (False, True)
    )
    if (_most(damage) + 1) * (_most(stress) + 1) > MAX_OUTCOMES:
        return None
    sheet = target.sheet
    key = Target(
        0 if sheet.burdened else sheet.hp,
        sheet.strength,
        sheet.control,
        sheet.detachment,
        target.weakened,
        sheet.critical,
        tuple((each.number, each.story_only, each.uses) for each in sheet.fallout),
    )
    return _chance(key, damage, stress, settings.weaken_detachments)


@lru_cache(maxsize=2048)
def _chance(target: Target, damage: Pool, stress: Pool, weaken: bool) -> float:
    settings = Settings(weaken_detachments=weaken)
    stresses = _kept(stress)
    total = 0.0
    for amount, chance in _kept(damage):
        for victim, weight in _after_damage(target, amount, settings):
            if victim.casualty:
                total += chance * weight
                continue
            for strain, likelihood in stresses:
                # A failed CTRL save puts nobody down, so only the blow itself matters.
                copy = replace(victim, sheet=replace(victim.sheet))
                harm.land(Blow(copy, True, strain, 0, ""), settings)
                total += chance * weight * likelihood * copy.casualty
    return total


def _after_damage(
    target: Target, amount: int, settings: Settings
) -> Iterator[tuple[Combatant, float]]:
    for passed in (True, False):
        blow = Blow(target.combatant(), False, amount, 0, "")
        if not harm.land(blow, settings):
            yield blow.victim, 1.0
            return
        faces = sum(passes(face, blow.score_after) is passed for face in range(1, 21))
        harm.after_save(blow, passed, settings)
        yield blow.victim, faces / 20


def _most(pool: Pool) -> int:
    return max([0, *(sides + added for sides, added in pool)])


def _kept(pool: Pool) -> list[tuple[int, float]]:
    """L8: the distribution of the highest result, which is never below 0."""
    results, below = [], 0.0
    for amount in range(_most(pool) + 1):
        at_most = prod(min(max(amount - added, 0), sides) / sides for sides, added in pool)
        if at_most > below:
            results.append((amount, at_most - below))
        below = at_most
    return results
