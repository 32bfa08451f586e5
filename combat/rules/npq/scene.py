"""N4 and N5: a scene's start and end, and who comes into it."""

from combat.rules import formats, scenes
from combat.rules.ask import Ask, Facts
from combat.rules.commands import Refused, gettext_noop
from combat.rules.npq import stakes, suggest
from combat.rules.npq.commands import Start
from combat.rules.npq.effort import pool_of, refill
from combat.rules.npq.gm_commands import AddStake
from combat.rules.npq.sheet import Sheet
from combat.rules.npq.state import Combatant, Defence, Part, State
from combat.rules.rulings import Arrival, Enter, Join


def start(state: State, command: Start, ask: Ask) -> None:
    if not any(member.able for member in state.members.values()):
        raise Refused(gettext_noop("Nobody here can fight. Add foes or invite players first."))
    state.fight += 1
    state.fighting, state.bidding, state.round = True, True, 1
    for member in state.members.values():
        _ready(member)
        member.part.distant = member.id in command.distant
    state.contested = _both_sides(state)
    ask.tell("start", "N5", {}, {})


def end(state: State, command: scenes.End, ask: Ask) -> None:
    """Effort, initiative, holds, full parries and concentration go. Wounds and cracks stay."""
    facts: Facts = {"rounds": state.round}
    ask.tell("end", "N4", facts, facts)
    scenes.end(state, command, lambda member: member.out and member.sheet.extra)
    state.bidding, state.turn, state.attempt, state.contested = False, "", None, False
    for member in state.members.values():
        member.part = Part()


def enter(state: State, command: Enter, ask: Ask) -> None:
    _arrive(state, command.arrivals, ask)
    for row in command.scene.get("rows", ()):
        given = {name: value for name, value in row.items() if value not in ("", None)}
        stakes.add_stake(state, formats.load(AddStake, given), ask)


def join(state: State, command: Join, ask: Ask) -> None:
    _arrive(state, command.arrivals, ask)


def _arrive(state: State, arrivals: list[Arrival], ask: Ask) -> None:
    members = [_combatant(each) for each in arrivals if each.id not in state.members]
    for member in members:
        state.admit(member)
        if state.fighting:
            _ready(member)
    state.contested = state.fighting and (state.contested or _both_sides(state))
    if seen := [each.name for each in members if not each.hidden]:
        ask.tell("arrive", "", {"names": seen}, {"names": seen})
    if unseen := [each.name for each in members if each.hidden]:
        ask.tell("arrive", "", {"names": unseen}, None)


def _both_sides(state: State) -> bool:
    return len({member.side for member in state.members.values() if not member.distant}) > 1


def _combatant(arrival: Arrival) -> Combatant:
    """Those the GM runs start with a standing order, so that the GM is not asked each time."""
    sheet = formats.load(Sheet, arrival.record)
    member = Combatant(sheet=sheet, **arrival.member_fields())
    if sheet.extra:
        member.order = Defence.TAKE
    elif not member.character:
        member.order = Defence.PARRY if sheet.weapons else Defence.DODGE
        member.order_points = max(1, suggest.reserve(pool_of(sheet, suggest.approach(sheet))))
    return member


def _ready(member: Combatant) -> None:
    """The suggested approach stands until another is declared, so a newcomer can react at once."""
    member.part = Part(approach=suggest.approach(member.sheet), cover=member.part.cover)
    refill(member)
