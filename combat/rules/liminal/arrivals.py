"""L18 and L23: who comes to the table, and new characters."""

from dataclasses import replace

from combat.rules import formats
from combat.rules.ask import Ask
from combat.rules.cast import Side, tell_of
from combat.rules.commands import Refused, gettext_noop
from combat.rules.liminal import morale
from combat.rules.liminal.commands import Swap, TakeOver
from combat.rules.liminal.overrule import forget_target
from combat.rules.liminal.sheet import Sheet
from combat.rules.liminal.state import Combatant, State
from combat.rules.liminal.status import from_sheet
from combat.rules.rulings import Enter, Join


def enter(state: State, command: Enter | Join, ask: Ask) -> None:
    """L18: a newcomer joins a running fight at once, and acts from their side's next phase."""
    arrived = []
    for arrival in command.arrivals:
        if arrival.id in state.members:
            continue
        given = {name: value for name, value in arrival.record.items() if value is not None}
        sheet = formats.load(Sheet, given)
        member = Combatant(
            **arrival.member_fields(),
            sheet=sheet,
            status=from_sheet(sheet),
            group=arrival.group,
            leader=arrival.leader,
            fresh=arrival.character,
        )
        state.admit(member)
        morale.enrol(state, member)
        arrived.append(member)
    for hidden in (False, True):
        if names := [each.name for each in arrived if each.hidden is hidden]:
            facts = {"names": names, "hidden": hidden, "joined": isinstance(command, Join)}
            ask.tell("arrived", "", facts, None if hidden else facts)


def is_companion(member: Combatant) -> bool:
    """An ally whom a player could make their own."""
    allied = member.side is Side.PARTY and not member.hidden and not member.sheet.detachment
    return allied and member.standing and not member.character


def take_over(state: State, command: TakeOver, ask: Ask) -> None:
    member = state.find(command.member, ask)
    if not is_companion(member):
        raise Refused(gettext_noop("Only a standing companion can be taken over."))
    del state.members[member.id]
    forget_target(state, member.id)
    heir = replace(member, id=command.id, kind=member.name, character=True, controller="")
    state.members[heir.id] = heir
    tell_of(heir, ask, "taken_over", "L18")


def swap(state: State, command: Swap, ask: Ask) -> None:
    """L23: a new character may swap any two abilities, once."""
    member = state.find(command.actor, ask)
    if command.first is command.second:
        raise Refused(gettext_noop("Pick two different abilities."))
    sheet = member.sheet
    for prefix in ("", "max_"):
        first, second = f"{prefix}{command.first}", f"{prefix}{command.second}"
        one, other = sheet.score(first), sheet.score(second)
        setattr(sheet, first, other)
        setattr(sheet, second, one)
    member.fresh = False
    tell_of(member, ask, "swapped", "L23", first=command.first, second=command.second)
