"""Saved sheets at the table. The GM's edit is an act; a player's lasts through Undo and Redo.

Every snapshot holds all the lasting edits made before it, on whatever branch of the history. So
a move to an older snapshot applies again exactly those with a later version.
"""

from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import Interval
from django.db.models import QuerySet

from characters.access import Visitor
from characters.models import StatBlock
from combat.models import Step
from combat.rules import engine, formats
from combat.rules.cast import Cast, Member
from combat.rules.commands import Command, Refused, gettext_noop
from combat.rules.edits import Record, merge
from combat.rules.rulings import EditSheet, Join, written
from combat.services import party, sheets
from combat.services.history import History
from combat.services.intents import Restore
from combat.services.questions import refuse_if_paused


@dataclass(frozen=True, kw_only=True)
class TakeBack(Command):
    """The GM reverses the player's edit that has this version. That is an act in its turn."""

    verb = "take_back"
    step: Annotated[int, Interval(ge=1, le=2**53)]


def saved(history: History, block: StatBlock, *, own: bool) -> None:
    """Make a step of a saved sheet, unless only its notes changed."""
    member = history.state.members.get(block.key)
    if member and member.character and (edit := _as_stored(history, member)):
        refuse_if_paused(history, None)
        history.run(edit, by_gm=not own)


def carry(history: History, known: set[str]) -> None:
    """Bring the sheets of a restored state up to date. `known` have been at the table since."""
    later = _made(history, history.head.version, history.table.version)
    state = _applied(history, history.state, [*_companions_taken_over(history), *later])
    history.carry(Restore(), state)
    # What was saved while a character was away from the table made no step then.
    for member in state.members.values():
        if member.character and member.id not in known and (edit := _as_stored(history, member)):
            history.run(edit, by_gm=False, silent=True)


def take_back(history: History, visitor: Visitor, command: TakeBack) -> None:
    refuse_if_paused(history, visitor)
    step = _players_edits(history).filter(version=command.step).first()
    if step is None:
        raise Refused(gettext_noop("That is not a player's edit."))
    before, edited = _around(history, step)
    for key, after in edited.members.items():
        if after.character and (member := history.state.members.get(key)):
            now = written(member)
            mended = merge(written(after), written(before.members[key]), now, insist=False)
            if mended != now:
                history.run(_edit(member, mended))
                return
    raise Refused(gettext_noop("Nothing of that edit is left on the sheet."))


def _around(history: History, step: Step) -> tuple[Cast[Member], Cast[Member]]:
    """The table before and after an edit, without whatever has been undone since."""
    since = history.between(step.version - 1, history.head.version)
    if since and since[-1].version != step.version:
        fork = since[-1].parent or 0
        before = _applied(history, history.state_at(fork), _made(history, fork, step.version - 1))
        after = _applied(history, before, _made(history, step.version - 1, step.version))
        if after != before:
            return before, after
    return history.state_at(step.parent or 0), history.state_at(step.version)


def _players_edits(history: History) -> QuerySet[Step]:
    return history.table.steps.filter(lasting=True).exclude(verb=Join.verb)


def _made(history: History, after: int, last: int) -> list[Command]:
    """The players' edits between two versions, on whatever branch."""
    steps = _players_edits(history).filter(version__gt=after, version__lte=last)
    found = steps.order_by("version").values_list("verb", "command")
    return [formats.load(history.rules.command_type(verb), fields) for verb, fields in found]


def _applied(history: History, state: Cast[Member], commands: list[Command]) -> Cast[Member]:
    for command in commands:
        whose = getattr(command, "member", "") or getattr(command, "actor", "")
        if not whose or whose in state.members:
            state = engine.run(history.rules, state, command, history.chance(), False).state
    return state


def _as_stored(history: History, member: Member) -> EditSheet | None:
    """The edit that makes a character agree with their stat block, if they differ."""
    block = history.campaign.sheet_kit.block._base_manager.get(
        campaign=history.campaign, key=member.id
    )
    sheet = formats.load(type(member.sheet), block.identified())
    stored = {**formats.dump(sheet), "name": block.name}
    return None if stored == written(member) else _edit(member, stored)


def _edit(member: Member, sheet: Record) -> EditSheet:
    record = {name: value for name, value in sheet.items() if name != "name"}
    return EditSheet(member=member.id, name=sheet["name"], record=record, base=written(member))


def _companions_taken_over(history: History) -> list[Join]:
    """They become characters again as the restored state has them, without the undone harm."""
    others = {key: each for key, each in history.state.members.items() if not each.character}
    arrivals = [
        replace(sheets.character_arrival(block), record=formats.dump(others[block.key].sheet))
        for block in party.wanted(history).filter(key__in=others)
    ]
    return [Join(arrivals=arrivals)] if arrivals else []
