"""Intents that Undo took out of the state wait here, and stand again as soon as they can."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from combat.rules import formats
from combat.rules.ask import Event, Facts
from combat.rules.cast import Cast, Member
from combat.rules.commands import Command, Refused
from combat.rules.intents import Intent, Moment

if TYPE_CHECKING:
    from combat.services.history import History

MAX_WAITING = 2000


@dataclass(frozen=True, kw_only=True)
class Restore(Command):
    """What was carried across an Undo or a Redo."""

    verb = "restore"


@dataclass(frozen=True)
class Waiting:
    """`named` once people have been told that it cannot stand. It still may, after a Redo."""

    intent: Intent
    named: bool = False


def remember(history: "History", intents: Iterable[Intent]) -> None:
    waiting = _load(history)
    for intent in intents:
        if intent.slot not in waiting or waiting[intent.slot].intent != intent:
            waiting[intent.slot] = Waiting(intent)
    _store(history, waiting)


def stated(history: "History", before: Cast[Member]) -> None:
    """Someone has spoken anew: forget what they said before, and a Redo that would ignore it."""
    table, intents = history.table, history.rules.intents
    if not (table.intents or table.redo):
        return
    changed = intents.changed(before, history.state)
    for each in changed:
        table.intents.pop(each.slot, None)
    if moments := [each.moment for each in changed if each.moment]:
        history.cut_redo(lambda to: bool(to.pause) or intents.moment(to.state) > min(moments))


def settle(history: "History") -> None:
    """Restore those whose moment has come, and name the ones that cannot stand."""
    if history.pause or not history.table.intents:
        return
    intents, state = history.rules.intents, formats.clone(history.state)
    now = intents.moment(state)
    standing = {each.slot: each.value for each in intents.standing(state)}
    left: dict[str, Waiting] = {}
    lapsed = []
    # Suggestions last, since they give way to what people have said.
    for slot, each in sorted(_load(history).items(), key=lambda pair: pair[1].intent.suggested):
        intent = each.intent
        if not (intent.due(now) and intent.actor in state.members):
            if _may_come(intent, now):
                left[slot] = each
            continue
        try:
            if standing.get(slot) != intent.value:
                intents.restore(state, intent)
        except Refused:
            left[slot] = replace(each, named=True)
            if not (each.named or intent.suggested):
                lapsed.append(intent)
        else:
            if intent.suggested:
                left[slot] = each
    _store(history, left)
    history.carry(Restore(), state)
    for intent in lapsed:
        _name(history, intent)


def _may_come(intent: Intent, now: Moment) -> bool:
    """A person's is kept until the next fight, in case Undo goes back to its moment."""
    if intent.moment is None:
        return False
    return intent.moment >= now if intent.suggested else intent.moment.fight >= now.fight


def _name(history: "History", intent: Intent) -> None:
    """To the GM and the owner. It gives no reason, which could be a foe who was never there."""
    seat = history.controllers().get(intent.actor, "")
    facts: Facts = {"name": history.state.members[intent.actor].name, "kind": intent.kind}
    history.note(
        Restore(), Event("intent_lapsed", "", facts, facts if seat else None), whisper=[seat]
    )


def _load(history: "History") -> dict[str, Waiting]:
    return formats.load(dict[str, Waiting], history.table.intents)


def _store(history: "History", waiting: dict[str, Waiting]) -> None:
    latest = list(waiting.items())[-MAX_WAITING:]
    history.table.intents = {slot: formats.dump(each) for slot, each in latest}
