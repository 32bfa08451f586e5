"""An import that the GM is still looking over. The page carries it, so nothing is stored yet."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from pydantic import BaseModel, Field

from characters.errors import explain
from characters.services.promotion import Kind, as_kind
from characters.services.storing import Clash, Identity, identity
from characters.statblocks import Creature, Reading, Unread, as_text, read, stat_line
from characters.untranslated import UntranslatedError, gettext_noop

LEAVE_OUT = "out"
CHOICES = (LEAVE_OUT, *Clash)


class Decisions(BaseModel):
    """What the GM has changed, by the number of the row."""

    texts: dict[int, str] = Field(default_factory=dict)
    choices: dict[int, str] = Field(default_factory=dict)
    # What to save every row as, and the exceptions. With neither, the source decides.
    kind: Kind | None = None
    kinds: dict[int, Kind] = Field(default_factory=dict)

    def kind_of(self, row: "Row") -> Kind | None:
        return self.kinds.get(row.number, self.kind)


@dataclass
class Row:
    """One stretch of the source, and what it is now read as."""

    number: int
    rules: str
    found: Creature | Unread
    choice: str = ""
    correction: str | None = None
    creatures: list[Creature] = field(default_factory=list)
    problems: list[UntranslatedError] = field(default_factory=list)
    clashes: bool = False

    @property
    def is_character(self) -> bool:
        return any(creature.is_character for creature in self.creatures)

    @property
    def needs_a_look(self) -> bool:
        return isinstance(self.found, Unread) or bool(self.found.warnings)

    @property
    def blocks_saving(self) -> bool:
        """A correction that cannot be read is not dropped unasked."""
        return self.correction is not None and bool(self.problems) and self.choice != LEAVE_OUT

    @property
    def reasons(self) -> list[str]:
        return [explain(problem) for problem in self.problems]

    @property
    def shown(self) -> list[tuple[Creature, str, list[str]]]:
        return [
            (each, stat_line(self.rules, each.record), [explain(w) for w in each.warnings])
            for each in self.creatures
        ]

    @cached_property
    def uncorrected(self) -> str:
        if isinstance(self.found, Unread):
            return self.found.original
        return as_text(self.rules, self.found.name, self.found.record, self.found.notes)

    @property
    def text(self) -> str:
        return self.uncorrected if self.correction is None else self.correction


class Preview:
    """The rows of a reading. Those that need a look come first, and the order never changes."""

    def __init__(self, reading: Reading, rules: str) -> None:
        found: list[Creature | Unread] = [*reading.creatures, *reading.unread]
        rows = [Row(number, rules, each) for number, each in enumerate(found)]
        self.rows = sorted(rows, key=lambda row: (not row.needs_a_look, row.found.line))

    def apply(self, decisions: Decisions, names: set[Identity]) -> None:
        for row in self.rows:
            choice = decisions.choices.get(row.number, "")
            row.choice = choice if choice in CHOICES else ""
            row.correction = decisions.texts.get(row.number)
            found, row.problems = _now(row)
            row.creatures = [as_kind(each, decisions.kind_of(row), row.rules) for each in found]
            row.clashes = any(identity(creature) in names for creature in row.creatures)

    def wanted(self, clash: Clash) -> Iterator[tuple[Creature, Clash]]:
        for row in sorted(self.rows, key=lambda row: row.found.line):
            if row.choice != LEAVE_OUT:
                yield from ((creature, Clash(row.choice or clash)) for creature in row.creatures)


def _now(row: Row) -> tuple[list[Creature], list[UntranslatedError]]:
    if row.correction is None:
        return ([], [row.found.reason]) if isinstance(row.found, Unread) else ([row.found], [])
    try:
        reading = read(row.correction, row.rules)
    except UntranslatedError as error:
        return [], [error]
    if not reading.creatures and not reading.unread:
        return [], [UntranslatedError(gettext_noop("No stat block was found."))]
    is_character = isinstance(row.found, Creature) and row.found.is_character
    creatures = [replace(c, is_character=is_character or c.is_character) for c in reading.creatures]
    return creatures, [unread.reason for unread in reading.unread]
