"""What a screen is given. A field that the viewer may not know stays empty."""

from dataclasses import dataclass, field

from combat.rules.cast import Condition, Figure, Look, Side
from combat.rules.liminal.sheet import Attack, Sheet
from combat.rules.liminal.state import Action, Mechanic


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
    # Its button pays for a spell.
    spell: bool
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
    weapons: list[Weapon] = field(default_factory=list)
    blasts: list[Weapon] = field(default_factory=list)
    free_entries: list[int] = field(default_factory=list)

    # For the GM.
    group: str = ""
    leader: bool = False
    witnesses_due: bool = False
    # That this phase's attacks put it down, as a percentage never rounded to 0 or 100.
    chance: str = ""


@dataclass(frozen=True, slots=True)
class Morale:
    """A group, for the GM. `next_at` is the count of casualties at its next save, or 0."""

    name: str
    lone: bool
    next_at: int


@dataclass
class View:
    fighting: bool
    round: int
    phase: Side
    day: int
    time: str
    rows: list[Row]
    figures: list[Figure]
    # The side in sight that has nobody standing, if there is one.
    beaten: Side | None
    # The Fallout entries whose mechanic the GM has dropped.
    story_only: list[int]
    morale: list[Morale] = field(default_factory=list)

    def member(self, key: str) -> Row | None:
        return next((row for row in self.rows if row.id == key), None)

    @property
    def party(self) -> list[Row]:
        return [row for row in self.rows if row.side is Side.PARTY]

    @property
    def foes(self) -> list[Row]:
        return [row for row in self.rows if row.side is Side.FOES]

    @property
    def mine(self) -> list[Row]:
        return [row for row in self.rows if row.mine]

    @property
    def awaited(self) -> list[str]:
        return [row.name for row in self.rows if row.awaited]

    @property
    def ready(self) -> int:
        return sum(row.side is self.phase and row.plan is not None for row in self.rows)

    @property
    def expected(self) -> int:
        return self.ready + len(self.awaited)

    @property
    def lurking(self) -> int:
        """Hidden foes who still stand. Only the GM's rows hold any."""
        return sum(row.hidden and row.standing for row in self.foes)

    @property
    def bereft(self) -> bool:
        """L18: whether this player has no character left to play."""
        return not any(row.character and row.may_rest for row in self.mine)

    @property
    def fearful(self) -> list[str]:
        return [row.name for row in self.rows if row.sheet and row.sheet.bearing(Mechanic.FEAR)]

    @property
    def group_names(self) -> list[str]:
        return sorted({row.group for row in self.foes if row.group})

    @property
    def dying(self) -> list[Row]:
        return [row for row in self.rows if row.minutes_left is not None and not row.aided]
