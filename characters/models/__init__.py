"""The models that every rule set shares. Each one's own are in `characters.games`."""

from importlib import import_module

from characters.games import NAMES
from characters.models.campaign import Campaign, Seat
from characters.models.links import OneTimeLink
from characters.models.statblock import Part, Record, StatBlock

__all__ = ["Campaign", "OneTimeLink", "Part", "Record", "Seat", "StatBlock"]

for _name in NAMES:
    import_module(f"characters.games.{_name}.models")
