"""The party goes from scene to scene, and each keeps what was left in it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from combat.rules import formats
from combat.rules.ask import Ask, Facts
from combat.rules.cast import Cast, Look, M, tell_of
from combat.rules.commands import Command, Refused, gettext_noop


@dataclass(frozen=True, kw_only=True)
class Travel(Command):
    """The table becomes another `place`. `leaves` and `opens` are scenes' keys, or empty for none.

    `kept` is the state in which that place was left, less those who went on with the party.
    """

    verb = "travel"
    label = gettext_noop("change of scene")
    place: str
    leaves: str = ""
    opens: str = ""
    name: str = ""
    title: str = ""
    # Whatever is at the table comes along, and so is no longer in the scene that it leaves.
    escort: bool = False
    kept: dict[str, Any] = field(default_factory=dict)

    @property
    def reveals(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class Reset(Command):
    """A scene forgets how it was left. This step is the record of that, and changes no state."""

    verb = "reset"
    label = gettext_noop("reset of a scene")
    opens: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Clear(Command):
    verb = "clear"
    label = gettext_noop("removal")


@dataclass(frozen=True, kw_only=True)
class End(Command):
    """With `keep` the party stays in the scene. Without it the table is cleared."""

    verb = "end"
    label = gettext_noop("end of the fight")
    keep: bool = False


def travel(state: Cast[M], command: Travel, ask: Ask) -> None:
    if not command.escort:
        state.clear_scene()
    state.place = command.place
    public: Facts = {"title": command.title, "opens": bool(command.opens)}
    ask.tell("scene", "", {**public, "name": command.name}, public)
    state.resume_scene(formats.load(type(state), command.kept))


def reset(state: Cast[M], command: Reset, ask: Ask) -> None:
    ask.tell("scene_reset", "", {"name": command.name}, None)


def clear(state: Cast[M], command: Clear, ask: Ask) -> None:
    """Take away the foes who are down or gone."""
    fallen = [each for each in state.scenery() if each.look in (Look.DOWN, Look.GONE)]
    if not fallen:
        raise Refused(gettext_noop("That cannot be done now: the table has moved on."))
    state.dismiss(fallen)
    for member in fallen:
        tell_of(member, ask, "removed")


def end(state: Cast[M], command: End, lost: Callable[[M], bool]) -> None:
    """A rule set calls this first when a fight ends. `lost` says who did not come through it."""
    if command.keep:
        state.place = state.where
        state.dismiss([each for each in state.scenery() if lost(each) and not each.hidden])
    else:
        state.place = ""
        state.clear_scene()
    state.fighting, state.round = False, 0


HANDLERS: dict[type[Command], Callable[[Any, Any, Ask], None]] = {
    Travel: travel,
    Reset: reset,
    Clear: clear,
}
