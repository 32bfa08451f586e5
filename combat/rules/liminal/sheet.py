"""A stat block as the rules read it. Its fields are those of the stored record."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval

from characters.dice import parse_plain
from characters.games.liminal.limits import SCORES, SLOTS, item_slots
from characters.limits import MAX_SCORE
from combat.rules.commands import Name, Score, Text
from combat.rules.edits import id_field, identified

ENTRIES = 20
# A maximum that the record left out.
UNSET = -1

Maximum = Annotated[int, Interval(ge=UNSET, le=MAX_SCORE)]
EntryNumber = Annotated[int, Interval(ge=1, le=ENTRIES)]
Fatigue = Annotated[int, Interval(ge=0, le=SLOTS)]


class Ability(StrEnum):
    STR = "strength"
    DEX = "dexterity"
    CTRL = "control"


@dataclass(frozen=True)
class Attack:
    name: Name = ""
    dice: str = "d6"
    stress: bool = False
    blast: bool = False
    ignores_armour: bool = False
    note: Text = ""
    row_id: str = id_field()

    def __post_init__(self) -> None:
        parse_plain(self.dice)


# L10
UNARMED = Attack(dice="d4")


@dataclass(frozen=True)
class Item:
    name: Name = ""
    bulky: bool = False
    petty: bool = False
    stowed: bool = False
    row_id: str = id_field()

    @property
    def slots(self) -> int:
        return item_slots(self.bulky, self.petty, self.stowed)


@dataclass
class Fallout:
    """An entry that a character has taken. `uses` counts the times its mechanic has fired."""

    number: EntryNumber = 1
    story_only: bool = False
    uses: Score = 0
    note: Text = ""
    row_id: str = id_field()


@dataclass(kw_only=True)
class Sheet:
    """L23: unlisted abilities are 10, and nothing is capped at 18."""

    hp: Score = 3
    max_hp: Maximum = UNSET
    armour: Score = 0
    stability: Score = 0
    strength: Score = 10
    max_strength: Maximum = UNSET
    dexterity: Score = 10
    max_dexterity: Maximum = UNSET
    control: Score = 10
    max_control: Maximum = UNSET
    detachment: bool = False
    fearless: bool = False
    critical: bool = False
    deprived: bool = False
    fatigue: Fatigue = 0
    attacks: list[Attack] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    fallout: list[Fallout] = field(default_factory=list)

    def __post_init__(self) -> None:
        for name in SCORES:
            self.set_maximum(name, max(self.maximum(name), self.score(name)))
        self.attacks, self.items = identified(self.attacks), identified(self.items)
        self.fallout = identified(self.fallout, "number")

    def score(self, name: str) -> int:
        value: int = getattr(self, name)
        return value

    def maximum(self, name: str) -> int:
        return self.score(f"max_{name}")

    def set_score(self, name: str, value: int) -> None:
        """A score above its maximum raises it."""
        setattr(self, name, min(value, MAX_SCORE))
        self.set_maximum(name, max(value, self.maximum(name)))

    def set_maximum(self, name: str, value: int) -> None:
        """A maximum below its score lowers it."""
        setattr(self, f"max_{name}", min(value, MAX_SCORE))
        setattr(self, name, min(value, self.score(name)))

    @property
    def slots(self) -> int:
        """L24 and L30: an item takes none, one or two, and each Fatigue and Fallout one."""
        carried = sum(item.slots for item in self.items) if self.items else 0
        return carried + self.fatigue + len(self.fallout)

    @property
    def stowed(self) -> list[Item]:
        return [item for item in self.items if item.stowed]

    @property
    def burdened(self) -> bool:
        """L24: with all ten slots filled, HP counts as 0."""
        return self.slots >= SLOTS

    def bearing(self, number: int) -> list[Fallout]:
        """The Fallout taken that has this entry's mechanic."""
        if not self.fallout:
            return []
        return [each for each in self.fallout if each.number == number and not each.story_only]

    def unspent(self, number: int) -> list[Fallout]:
        return [each for each in self.bearing(number) if not each.uses]
