"""What people mean to do, apart from the state, so that it can outlast an Undo."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from combat.rules.ask import Facts
from combat.rules.commands import Command

S = TypeVar("S")

# Later than any round: the time between one fight and the next.
AFTERWARDS = 2**31


class Moment(NamedTuple):
    """A point in play. Later ones compare as greater."""

    fight: int
    round: int
    phase: int = 0


@dataclass(frozen=True)
class Intent:
    """One thing that a combatant means to do. `value` is None for nothing.

    It is acted on at `moment`, or with None it holds until changed. One that cannot stay is
    logged as `intent_lapsed` with its `kind`, unless Fray had only `suggested` it.
    """

    actor: str
    kind: str
    moment: Moment | None
    value: Facts | None
    suggested: bool = False

    @property
    def slot(self) -> str:
        """A later intent replaces an earlier one with the same slot."""
        return "/".join(map(str, (self.actor, self.kind, *(self.moment or ()))))

    def due(self, now: Moment) -> bool:
        """Whether a state at this moment has a place for it."""
        return self.moment is None or (now[:2] == self.moment[:2] and now <= self.moment)


class Intents(Generic[S]):
    """A rule set's intents. As it stands here, it has none."""

    def moment(self, state: S) -> Moment:
        return Moment(0, 0)

    def standing(self, state: S) -> Iterable[Intent]:
        """One for each slot that the state has a place for."""
        return ()

    def suggestions(self, state: S, act: Command) -> Iterable[Intent]:
        """What Fray chose for those who had said nothing, when this act was made in this state."""
        return ()

    def restore(self, state: S, intent: Intent) -> None:
        """Put a due intent of someone present in the state, or raise Refused and change nothing."""
        raise NotImplementedError

    def changed(self, before: S, after: S) -> list[Intent]:
        was = {each.slot: each.value for each in self.standing(before)}
        return [each for each in self.standing(after) if each.value != was.get(each.slot)]
