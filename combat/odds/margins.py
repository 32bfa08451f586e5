"""What a tally says, and how far it may be off: 95% confidence intervals."""

from math import sqrt
from typing import NamedTuple

from combat.rules.simulation import Tally

Z = 1.96


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)


def share(count: int, runs: int) -> Estimate:
    """Wilson's interval, which does not call a thing impossible for not having happened yet."""
    value, weight = count / runs, Z * Z / runs
    centre = (value + weight / 2) / (1 + weight)
    reach = sqrt(weight * (value * (1 - value) + weight / 4)) / (1 + weight)
    return Estimate(value, max(0.0, centre - reach), min(1.0, centre + reach))


def mean_rounds(tally: Tally) -> Estimate:
    mean = tally.rounds / tally.runs
    variance = (tally.squares - tally.rounds * mean) / max(1, tally.runs - 1)
    reach = Z * sqrt(max(0.0, variance) / tally.runs)
    return Estimate(mean, mean - reach, mean + reach)
