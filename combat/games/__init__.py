"""What each rule set gives to the `combat` app. `characters.games.NAMES` lists them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from django import forms

from combat.rules.engine import RuleSet
from combat.rules.simulation import Tactic

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from characters.models import Campaign


@dataclass(frozen=True)
class Game:
    rules: RuleSet[Any]
    # How simulated combatants fight, by name. The app offers the first; `focus` must be one.
    tactics: Mapping[str, type[Tactic[Any]]]
    # One field for each field of the rule set's settings that a GM chooses.
    settings_form: type[forms.Form]
    # What a refusal calls the fields of its commands.
    field_names: Mapping[str, "StrOrPromise"]
    # What the game's templates need of the database, for everyone at the table: `table.extra`.
    extra: Callable[["Campaign"], Mapping[str, Any]] = lambda campaign: {}
    # Stores what the database copies from the state, given the states before and after a move.
    write_back: Callable[["Campaign", Any, Any], None] = lambda campaign, before, after: None
    # One row of what a prepared encounter holds besides foes: `Enter.scene["rows"]`.
    scene_form: type[forms.Form] | None = None
    # Whether foes have morale groups and leaders.
    groups: bool = False
    # The panel with a combatant's `data-target` buttons, if the GM's screen does not show them.
    aim_panel: str = ""
    # The scene rows of the demo's fight.
    demo_scene: Callable[[], list[dict[str, Any]]] = list


def game(name: str) -> Game:
    found: Game = import_module(f"combat.games.{name}.game").GAME
    return found
