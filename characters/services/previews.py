"""Saves an import's preview. The browser's Back button can bring one back to be saved again."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from characters.models import Campaign
from characters.services.retries import remembered, unless_repeated
from characters.services.storing import Clash, Identity, Outcome, existing, identity, store
from characters.statblocks.reading import Creature


class Saved(NamedTuple):
    # A digest of each creature with its choice, as last saved.
    marks: list[str]
    # The names that this preview has added to the campaign.
    added: set[Identity]
    done: Counter[Outcome]


def save(
    campaign: Campaign, ticket: str, wanted: Sequence[tuple[Creature, Clash]], by: str
) -> Counter[Outcome]:
    """Sent again unaltered, it stores nothing. A row corrected since replaces what it had added."""
    receipt, marks = f"import {campaign.key} {ticket}", [_mark(*each) for each in wanted]

    def write() -> Saved:
        earlier: Saved = remembered(receipt) or Saved([], set(), Counter())
        unchanged, before = set(earlier.marks), existing(campaign).keys()
        choices = []
        for (creature, clash), mark in zip(wanted, marks, strict=True):
            amended = Clash.REPLACE if identity(creature) in earlier.added else clash
            choices.append((creature, Clash.SKIP if mark in unchanged else amended))
        added = {identity(creature) for creature, _ in wanted} - before
        return Saved(marks, earlier.added | added, store(campaign, choices, by))

    return unless_repeated(campaign, receipt, write, lambda known: known.marks == marks).done


def _mark(creature: Creature, clash: Clash) -> str:
    stored = (creature.name, creature.is_character, creature.record, creature.notes, clash)
    return hashlib.sha256(repr(stored).encode()).hexdigest()
