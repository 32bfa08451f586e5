"""Copies stat blocks, within a campaign or into another."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from characters.models import Campaign, StatBlock
from characters.models.campaign import new_key
from characters.services import bulk, faces
from characters.services.signals import table_changed
from characters.services.storing import check_room


class Copy(NamedTuple):
    source: StatBlock
    campaign: Campaign
    name: str


@contextmanager
def prepared(
    model: type[StatBlock], copies: Sequence[Copy]
) -> Iterator[Callable[[], list[StatBlock]]]:
    """Gives the function that makes the copies. That of a character is free, and has not played.

    Call it inside `writing` for all their campaigns. It raises UntranslatedError if one is full.
    """
    entries = [
        bulk.Entry(campaign.pk, new_key(), name, block.notes, block.is_character, block.record())
        for block, campaign, name in copies
    ]

    def make() -> list[StatBlock]:
        campaigns = {each.campaign for each in copies}
        for campaign in campaigns:
            coming = (each.is_character for each in entries if each.campaign_id == campaign.pk)
            check_room(campaign, Counter(coming))
        write()
        wearers: dict[tuple[int, Campaign], dict[str, str]] = defaultdict(dict)
        for (block, campaign, _name), entry in zip(copies, entries, strict=True):
            wearers[block.campaign_id, campaign][block.key] = entry.key
        for (source, target), keys_by_source in wearers.items():
            faces.copy(source, target, keys_by_source)
        for campaign in campaigns:
            table_changed.send(Campaign, campaign=campaign)
        keys = [each.key for each in entries]
        return list(model._base_manager.filter(campaign__in=campaigns, key__in=keys))

    with bulk.staged(model, entries) as write:
        yield make
