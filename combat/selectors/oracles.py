"""A campaign's random tables: its own, and those of its rule set that it has left alone."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext

from characters.models import Campaign
from combat.models.oracles import Oracle
from combat.registry import TABLE_KITS, StockOracle


class Listed(NamedTuple):
    key: str
    name: str
    die: str
    # It belongs to the whole campaign.
    common: bool = True
    # Its words are Fray's, and each reader gets them in their language.
    stock: bool = False


def listed(campaign: Campaign, scene: str) -> tuple[Listed, ...]:
    """The tables of the scene with this key, and then the campaign's."""
    rows = campaign.oracles.filter(Q(encounter=None) | Q(encounter__key=scene))
    own, common = [], {}
    for stock in TABLE_KITS[campaign.rules].oracles:
        common[stock.key] = Listed(stock.key, stock.name, stock.die, stock=True)
    for key, name, die, encounter in rows.values_list("key", "name", "die", "encounter"):
        if encounter:
            own.append(Listed(key, name, die, common=False))
        else:
            common[key] = Listed(key, name, die)
    return (*own, *(each for each in common.values() if each.die))


def stock(campaign: Campaign, key: str) -> StockOracle | None:
    return next((each for each in TABLE_KITS[campaign.rules].oracles if each.key == key), None)


def find(campaign: Campaign, key: str, word: Callable[[str], str] = gettext) -> Oracle | None:
    """One of the rule set's comes unsaved, with its messages put through `word`."""
    if row := campaign.oracles.select_related("encounter").filter(key=key).first():
        return row if row.source else None
    if not (found := stock(campaign, key)):
        return None
    lines = [found.die, *(f"{numbers}: {word(text)}" for numbers, text in found.entries)]
    return Oracle(campaign=campaign, key=key, name=word(found.name), source="\n".join(lines))
