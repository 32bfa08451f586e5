"""Undo and Redo move the head. They delete nothing."""

from dataclasses import dataclass

from characters.access import Visitor
from combat.models import Step
from combat.rules.ask import Event
from combat.rules.commands import Command, Refused, gettext_noop
from combat.services.history import History

MAX_KEPT_DICE = 2000


@dataclass(frozen=True, kw_only=True)
class Undo(Command):
    verb = "undo"


@dataclass(frozen=True, kw_only=True)
class Redo(Command):
    verb = "redo"


@dataclass(frozen=True, kw_only=True)
class RollAgain(Command):
    """Forget the undone dice, so that the same rolls get new faces."""

    verb = "roll_again"


def undo(history: History, visitor: Visitor, command: Undo) -> None:
    table, head = history.table, history.head
    if not head.stop:
        raise Refused(gettext_noop("There is nothing to undo."))
    target = table.step(head.stop).parent or 0
    steps = _between(history, target, head.version)
    kept = table.kept | {key: die for step in steps for key, die in step.dice.items()}
    table.kept = dict(list(kept.items())[-MAX_KEPT_DICE:])
    table.redo = [*table.redo, head.version]
    _go(history, command, target, steps, head.stop_verb)


def redo(history: History, visitor: Visitor, command: Redo) -> None:
    table = history.table
    if not table.redo:
        raise Refused(gettext_noop("There is nothing to redo."))
    *table.redo, target = table.redo
    last = table.step(target)
    steps = _between(history, last.stop - 1, target)
    spent = {key for step in steps for key in step.dice}
    table.kept = {key: die for key, die in table.kept.items() if key not in spent}
    # Characters who entered again after the undo are in the redone steps too.
    history.table.steps.filter(parent__isnull=False, version__gt=target).update(undone=True)
    _go(history, command, target, steps, last.stop_verb)


def roll_again(history: History, visitor: Visitor, command: RollAgain) -> None:
    if not history.table.kept:
        raise Refused(gettext_noop("No undone dice are being kept."))
    history.table.kept = {}
    history.note(command, Event("roll_again", "", {}, {}))


def _between(history: History, after: int, last: int) -> list[Step]:
    """The steps that lead to `last` and are later than `after`."""
    candidates = history.table.steps.filter(version__gt=after, version__lte=last)
    by_version = {step.version: step for step in candidates.defer("snapshot", "events", "command")}
    steps = []
    while last > after:
        steps.append(by_version[last])
        last = by_version[last].parent or 0
    return steps


def _go(history: History, command: Command, target: int, steps: list[Step], verb: str) -> None:
    backwards = isinstance(command, Undo)
    Step.objects.filter(pk__in=[step.pk for step in steps]).update(undone=backwards)
    # Players hear of it only if they saw what it takes back.
    seen = any(step.public for step in steps)
    history.note(command, Event(command.verb, "", {"verb": verb}, {} if seen else None))
    head = history.table.step(target)
    history.move(head, head.position(history.rules), backwards=backwards)
    history.table.prompts = {}
