"""How fast fights are simulated, for the benchmark."""

import time
from random import Random

from characters.registry import SHEET_KITS
from combat.odds.lineup import new_state
from combat.registry import TABLE_KITS
from combat.rules.cast import Side
from combat.rules.rulings import Arrival
from combat.rules.simulation import simulate

PER_SIDE = 4
LINEUPS = 10


def fights_per_second(rules: str, runs: int = 1000, tactics: str = "focus") -> float:
    """Four new characters against four others, over ten such lineups, by this thread's CPU time."""
    random, kit = Random(1), TABLE_KITS[rules]
    states = [
        new_state(kit.rules, [_rolled(rules, random, n) for n in range(2 * PER_SIDE)])
        for _ in range(LINEUPS)
    ]
    each = max(1, runs // LINEUPS)
    began = time.thread_time()
    fights = sum(1 for state in states for _ in simulate(kit.tactics[tactics], state, each, 1))
    return fights / max(time.thread_time() - began, 1e-6)


def _rolled(rules: str, random: Random, number: int) -> Arrival:
    record = SHEET_KITS[rules].roll_character(random)
    side = Side.PARTY if number < PER_SIDE else Side.FOES
    name = record.pop("name")
    return Arrival(
        id=str(number), name=name, record=record, side=side, character=side is Side.PARTY
    )
