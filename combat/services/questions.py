"""Answers to a paused action: a reaction, or the faces of real dice."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from annotated_types import MaxLen
from pydantic import ValidationError

from characters.access import Visitor
from combat.rules import engine
from combat.rules.ask import Chance, Event, Question
from combat.rules.commands import Command, Id, Refused, gettext_noop
from combat.selectors import control
from combat.services.history import History, throw

MAX_FACES = 200


@dataclass(frozen=True, kw_only=True)
class Answer(Command):
    """`option` in parts, or `faces`, or `roll` to let Fray roll them after all."""

    verb = "answer"
    question: Annotated[str, MaxLen(400)]
    option: Annotated[list[Id], MaxLen(8)] = field(default_factory=list)
    faces: Annotated[list[int], MaxLen(MAX_FACES)] = field(default_factory=list)
    roll: bool = False


@dataclass(frozen=True, kw_only=True)
class RollMissing(Command):
    verb = "roll_missing"


@dataclass(frozen=True, kw_only=True)
class CancelPause(Command):
    verb = "cancel_pause"


def refuse_if_paused(history: History, visitor: Visitor | None) -> None:
    if history.pause is None:
        return
    gm = visitor is not None and visitor.gm
    names = control.awaited(history.state, history.pause, history.controllers(), gm=gm)
    if not names:
        raise Refused(gettext_noop("An action is waiting for the GM. Try again after it."))
    raise Refused(
        gettext_noop("An action is waiting for %(names)s. Try again after it."),
        names=", ".join(names),
    )


def open_question(history: History, key: str) -> Question:
    for question in history.pause.questions if history.pause else ():
        if question.key == key:
            return question
    raise Refused(gettext_noop("That question has been answered already."))


def answer(history: History, visitor: Visitor, command: Answer) -> None:
    question, pause = open_question(history, command.question), _pause(history)
    if not question.sides:
        pause = engine.with_choice(pause, question, ":".join(command.option))
    else:
        faces = [throw(sides) for sides in question.sides] if command.roll else command.faces
        pause = engine.with_faces(pause, question, faces, by_hand=not command.roll)
    _resume(history, command, pause, history.chance())


def roll_missing(history: History, visitor: Visitor, command: RollMissing) -> None:
    """A face that was entered before an undo is not missing."""
    _resume(history, command, _pause(history), replace(history.chance(), by_hand=()))


def cancel_pause(history: History) -> None:
    event = Event("pause_cancelled", "", {}, {})
    history.advance(CancelPause(), engine.Outcome(history.state, None, [event], {}), stop=False)


def _pause(history: History) -> engine.Pause:
    if history.pause is None:
        raise Refused(gettext_noop("That question has been answered already."))
    return history.pause


def _resume(history: History, command: Command, pause: engine.Pause, chance: Chance) -> None:
    try:
        outcome = engine.resume(history.rules, history.state, pause, chance)
    except (Refused, ValidationError):
        # Legality is checked before the first question, so the rules have changed since.
        cancel_pause(history)
    else:
        history.advance(command, outcome, stop=False)
