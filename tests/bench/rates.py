"""Prints how fast stat blocks are read and fights simulated, in one process with no server."""

import json
from statistics import median
from time import perf_counter

import django

from characters.registry import SHEET_KITS

django.setup()

from characters import statblocks  # noqa: E402
from tests.bench.speed import fights_per_second  # noqa: E402

BLOCKS = 1000
REPEATS = 3


def bestiary(edition):
    """No two blocks are alike, so a cache cannot help."""
    return "\n\n".join(
        f"Lodger {edition}-{n}\n"
        f"{1 + n % 19} HP, {n % 3} Armor, {3 + n % 16} STR, {3 + n % 13} DEX, "
        f"{3 + n % 11} CTRL, key {n} (d{4 + 2 * (n % 4)}), scalding kettle (d6, blast)\n"
        f"Has rented room {n} since before the house was built."
        for n in range(BLOCKS)
    )


def blocks_per_second(edition):
    text = bestiary(edition)
    start = perf_counter()
    reading = statblocks.read(text, "liminal")
    seconds = perf_counter() - start
    assert [len(each.record["attacks"]) for each in reading.creatures] == [2] * BLOCKS
    return BLOCKS / seconds


if __name__ == "__main__":
    rates = {"stat_blocks_per_second": median(map(blocks_per_second, range(REPEATS)))}
    rates |= {f"{rules}_fights_per_second": fights_per_second(rules) for rules in SHEET_KITS}
    print(json.dumps(rates))
