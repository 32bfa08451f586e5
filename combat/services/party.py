"""Keeps the characters in the state the same as those marked `in_party`."""

from contextlib import suppress
from dataclasses import dataclass

from characters.access import Visitor
from characters.models import StatBlock
from combat.rules import formats
from combat.rules.commands import Command, Id, Refused, gettext_noop
from combat.rules.rulings import EditSheet, Join, Remove
from combat.services import sheets
from combat.services.history import History
from combat.services.questions import refuse_if_paused


@dataclass(frozen=True, kw_only=True)
class BringIn(Command):
    """The GM plays a character whom no player has taken."""

    verb = "bring_in"
    character: Id


def reconcile(history: History, *, stop: bool = True) -> None:
    """Let newcomers enter and the retired leave. During a pause they wait for its end."""
    if history.pause:
        return
    party = history.campaign.blocks.filter(is_character=True, in_party=True, retired=False)
    wanted = set(party.values_list("key", flat=True))
    present = {key for key, member in history.state.members.items() if member.character}
    for key in sorted(present - wanted):
        history.run(Remove(member=key), stop=stop)
    if wanted - present:
        newcomers = party.exclude(key__in=present)
        history.run(Join(arrivals=[sheets.character_arrival(block) for block in newcomers]))


def catch_up(history: History) -> None:
    """`reconcile` after an undo or a pause, which a full table must not refuse."""
    with suppress(Refused):
        reconcile(history, stop=False)


def bring_in(history: History, visitor: Visitor, command: BringIn) -> None:
    refuse_if_paused(history, visitor)
    waiting = history.campaign.blocks.filter(is_character=True, retired=False)
    if not waiting.filter(key=command.character).update(in_party=True):
        raise Refused(gettext_noop("That character is not in this campaign."))
    reconcile(history)


def muster(history: History) -> None:
    """A fight started with no party takes every character, for the GM to play."""
    if not any(member.character for member in history.state.members.values()):
        history.campaign.blocks.filter(is_character=True, retired=False).update(in_party=True)
        request, history.request = history.request, ""
        reconcile(history)
        history.request = request


def edit(history: History, block: StatBlock) -> None:
    """Make a step of a saved sheet, unless only its notes changed."""
    stored = history.campaign.sheet_kit.block._base_manager.get(pk=block.pk)
    member = history.state.members.get(stored.key)
    if member is None or not member.character:
        return
    record = stored.record()
    if (stored.name, record) != (member.name, formats.dump(member.sheet)):
        refuse_if_paused(history, None)
        history.run(EditSheet(member=member.id, name=stored.name, record=record))
        history.table.redo = []
