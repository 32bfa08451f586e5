"""Saved sheets at the table. The GM's edit is an act; a player's lasts through Undo and Redo.

Every snapshot holds all the lasting edits made before it, on whatever branch of the history. So
a move to an older snapshot applies again exactly those with a later version.
"""

from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import Interval

from characters.access import Visitor
from characters.models import StatBlock
from combat.rules import engine, formats
from combat.rules.cast import Member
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
    state, steps = history.state, history.table.steps
    later = steps.filter(lasting=True, version__gt=history.head.version).exclude(verb=Join.verb)
    commands = [
        formats.load(history.rules.command_type(verb), fields)
        for verb, fields in later.order_by("version").values_list("verb", "command")
    ]
    for command in [*_companions_taken_over(history), *commands]:
        whose = getattr(command, "member", "") or getattr(command, "actor", "")
        if not whose or whose in state.members:
            state = engine.run(history.rules, state, command, history.chance(), False).state
    history.carry(Restore(), state)
    # What was saved while a character was away from the table made no step then.
    for member in state.members.values():
        if member.character and member.id not in known and (edit := _as_stored(history, member)):
            history.run(edit, by_gm=False, silent=True)


def take_back(history: History, visitor: Visitor, command: TakeBack) -> None:
    refuse_if_paused(history, visitor)
    lasting = history.table.steps.filter(lasting=True, version=command.step)
    step = lasting.exclude(verb=Join.verb).first()
    if step is None:
        raise Refused(gettext_noop("That is not a player's edit."))
    before = history.table.step(step.parent or 0).position(history.rules).state.members
    for key, after in step.position(history.rules).state.members.items():
        if after.character and (member := history.state.members.get(key)):
            now = written(member)
            mended = merge(written(after), written(before[key]), now, insist=False)
            if mended != now:
                history.run(_edit(member, mended))
                return
    raise Refused(gettext_noop("Nothing of that edit is left on the sheet."))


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
