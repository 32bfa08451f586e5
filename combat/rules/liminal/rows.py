"""What a screen is given of each combatant. A field that the viewer may not know stays empty."""

from dataclasses import dataclass, field

from combat.rules.cast import Condition, Look, Side
from combat.rules.liminal.sheet import Attack, Sheet
from combat.rules.liminal.state import Action


@dataclass(frozen=True, slots=True)
class Plan:
    """A declaration, or with `suggested` what an NPC does unless told otherwise."""

    action: Action
    attack: int
    weapon: str
    # The dice that it will roll, if they are the same for every target.
    dice: str
    edge: str
    stress: bool
    blast: bool
    targets: tuple[str, ...]
    names: tuple[str, ...]
    impaired: bool
    enhanced: bool
    unclear: bool
    text: str
    suggested: bool


@dataclass(frozen=True, slots=True)
class Weapon:
    place: int
    attack: Attack
    chosen: bool


@dataclass(frozen=True, slots=True)
class Taken:
    number: int
    story_only: bool
    usable: bool
    note: str


@dataclass(slots=True)
class Row:
    id: str
    name: str
    side: Side
    look: Look
    character: bool
    hidden: bool
    away: bool
    detachment: bool
    standing: bool
    surrendered: bool
    conditions: list[Condition]
    mine: bool
    # Whether to offer it as a target. Of a foe, players cannot tell the dead from the down.
    target: bool
    awaited: bool = False
    plan: Plan | None = None
    # Those of the party who have declared an attack on it.
    attackers: list[str] = field(default_factory=list)

    # For those who may see its numbers.
    sheet: Sheet | None = None
    status: str = ""
    hp: int = 0
    late: bool = False
    cornered: bool = False
    minutes_left: int | None = None
    aided: bool = False
    owed: int = 0
    shaken: bool = False
    weakened: bool = False
    companion: bool = False
    fallout: list[Taken] = field(default_factory=list)

    # For the GM and its controller.
    may_declare: bool = False
    may_swap: bool = False
    may_rest: bool = False
    replaceable: bool = False
    weapons: list[Weapon] = field(default_factory=list)
    free_entries: list[int] = field(default_factory=list)

    # For the GM.
    shown: bool = False
    controller: str = ""
    source: str = ""
    group: str = ""
    leader: bool = False
    witnesses_due: bool = False
    # That this phase's attacks put it down, in words that never round to a false certainty.
    chance: str = ""


@dataclass(frozen=True, slots=True)
class Morale:
    """A group, for the GM. `next_at` is the count of casualties at its next save, or 0."""

    name: str
    lone: bool
    next_at: int
