"""The registry of rule sets, and what each gives to the `characters` app."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from characters.models import Campaign, StatBlock

# Each name is a folder in characters/games, combat/rules, combat/games and templates.
NAMES = ("liminal", "npq")


class DemoFoe(NamedTuple):
    block: "StatBlock"
    number: int = 1
    hidden: bool = False
    leader: bool = False


@dataclass(frozen=True)
class Game:
    title: "StrOrPromise"
    # The stat block's table, and its two proxies.
    block: "type[StatBlock]"
    creature: "type[StatBlock]"
    character: "type[StatBlock]"
    # Gives a new campaign its starter bestiary, and returns the foes of a first fight.
    stock: Callable[["Campaign"], Sequence[DemoFoe]]
    # Gives a campaign four ready characters.
    add_party: Callable[["Campaign"], None]
    # The record of a random new character, with a "name".
    roll_character: Callable[[Random], dict[str, Any]]


def game(name: str) -> Game:
    found: Game = import_module(f"characters.games.{name}.game").GAME
    return found
