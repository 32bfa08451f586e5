"""L18 and L23: who comes to the table, and new characters."""

from combat.rules import formats, scenes
from combat.rules.ask import Ask, Facts
from combat.rules.cast import Side, tell_of
from combat.rules.commands import Refused, gettext_noop
from combat.rules.liminal import morale
from combat.rules.liminal.commands import Swap
from combat.rules.liminal.sheet import Sheet
from combat.rules.liminal.state import Combatant, State
from combat.rules.liminal.status import follow_sheet, from_sheet
from combat.rules.rulings import Arrival, Enter, Join


def enter(state: State, command: Enter | Join, ask: Ask) -> None:
    """L18: a newcomer joins a running fight at once, and acts from their side's next phase."""
    arrived = []
    for arrival in command.arrivals:
        if present := state.members.get(arrival.id):
            if arrival.character and not present.character:
                _take_over(state, present, arrival, ask)
            continue
        sheet = _sheet(arrival)
        member = Combatant(
            **arrival.member_fields(),
            sheet=sheet,
            status=from_sheet(sheet),
            group=arrival.group,
            leader=arrival.leader,
            fresh=arrival.character and arrival.fresh,
        )
        state.admit(member)
        morale.enrol(state, member)
        arrived.append(member)
    for hidden in (False, True):
        if names := [each.name for each in arrived if each.hidden is hidden]:
            facts: Facts = {"names": names, "hidden": hidden, "joined": isinstance(command, Join)}
            ask.tell("arrived", "", facts, None if hidden else facts)


def travel(state: State, command: scenes.Travel, ask: Ask) -> None:
    scenes.travel(state, command, ask)
    morale.regroup(state)


def clear(state: State, command: scenes.Clear, ask: Ask) -> None:
    scenes.clear(state, command, ask)
    morale.regroup(state)


def is_companion(member: Combatant) -> bool:
    """Someone whom a player could make their own, if nobody else plays them."""
    allied = member.side is Side.PARTY and not member.hidden and not member.sheet.detachment
    return allied and member.standing


def _take_over(state: State, member: Combatant, arrival: Arrival, ask: Ask) -> None:
    """L18: a character made from a companion keeps their id, and so their place in the fight."""
    before, member.sheet = member.sheet, _sheet(arrival)
    follow_sheet(member, before)
    member.name = member.kind = arrival.name
    member.character, member.controller, member.declaration = True, "", None
    member.side, member.hidden = arrival.side, False
    morale.enrol(state, member)
    tell_of(member, ask, "taken_over", "L18")


def _sheet(arrival: Arrival) -> Sheet:
    given = {name: value for name, value in arrival.record.items() if value is not None}
    return formats.load(Sheet, given)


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
