"""Saves an import's preview. A double tap or the browser's Back button can send one again."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from characters.models import Campaign
from characters.services.retries import key_for, remember, remembered
from characters.services.storing import Clash, Identity, Outcome, Wanted, identity, store
from characters.statblocks.reading import Creature


class Saved(NamedTuple):
    # A digest of each creature with its choice, as last saved.
    marks: list[str]
    done: Counter[Outcome]


def save(
    campaign: Campaign, ticket: str, choices: Sequence[tuple[Creature, Clash]], by: str
) -> Counter[Outcome]:
    """Sent again unaltered, it stores nothing. A row corrected since replaces what it had added.

    A row's block has a key made from the ticket, so even a restarted server never adds it twice.
    """
    receipt = f"import {campaign.key} {ticket}"
    wanted = list(_keyed(receipt, choices))
    marks = [_mark(each) for each in wanted]
    earlier: Saved = remembered(receipt) or Saved([], Counter())
    if earlier.marks == marks:
        return earlier.done
    unchanged = set(earlier.marks)
    changed = [each for each, mark in zip(wanted, marks, strict=True) if mark not in unchanged]
    done = store(campaign, changed, by)
    done[Outcome.SKIPPED] += len(wanted) - len(changed)
    # The first of a double tap may have ended meanwhile, and its reply is never shown.
    if (first := remembered(receipt)) and first.marks == marks:
        done = first.done
    remember(receipt, Saved(marks, done))
    return done


def _keyed(receipt: str, choices: Sequence[tuple[Creature, Clash]]) -> Iterator[Wanted]:
    seen: Counter[Identity] = Counter()
    for creature, clash in choices:
        seen[name := identity(creature)] += 1
        yield Wanted(creature, clash, key_for(f"{receipt} {name} {seen[name]}"))


def _mark(wanted: Wanted) -> str:
    creature, clash, key = wanted
    stored = (key, creature.name, creature.record, creature.notes, clash)
    return hashlib.sha256(repr(stored).encode()).hexdigest()
