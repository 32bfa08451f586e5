"""The table as one viewer may know it."""

from dataclasses import replace
from math import ceil

from combat.rules.cast import Figure, Look, Side
from combat.rules.commands import Viewer
from combat.rules.liminal import fallout, morale
from combat.rules.liminal.arrivals import is_companion
from combat.rules.liminal.attack import Turn, aim, is_blast, strikes_of
from combat.rules.liminal.chance import chance_down
from combat.rules.liminal.declare import is_awaited, may_declare, turns
from combat.rules.liminal.rest import can_rest
from combat.rules.liminal.rounds import beaten
from combat.rules.liminal.rows import Morale, Plan, Row, Taken, View, Weapon
from combat.rules.liminal.state import (
    NO_WEAPON,
    Action,
    Combatant,
    Declaration,
    Mechanic,
    State,
    Status,
)

MOVE_METRES = 12


def view(state: State, viewer: Viewer) -> View:
    seen = [each for each in state.members.values() if each.seen_by(viewer)]
    rows = {member.id: _row(state, member, viewer) for member in seen}
    for side in (Side.PARTY, Side.FOES) if state.fighting else ():
        if side is Side.FOES or state.phase is Side.PARTY:
            _add_plans(state, side, rows, viewer)
    minutes, seconds = divmod(state.clock, 60)
    hours, minutes = divmod(minutes, 60)
    shown = View(
        fighting=state.fighting,
        round=state.round,
        phase=state.phase,
        day=hours // 24 + 1,
        time=f"{hours % 24}:{minutes:02}:{seconds:02}",
        rows=list(rows.values()),
        figures=[_figure(state, row) for row in rows.values()],
        beaten=next((side for side in Side if state.fighting and beaten(state, side)), None),
        story_only=[number for number, entry in state.entries.items() if entry.story_only],
    )
    if viewer.gm:
        shown.morale = _morale(state)
    return shown


def _row(state: State, member: Combatant, viewer: Viewer) -> Row:
    sheet, mine = member.sheet, member.id in viewer.controls
    numbers = viewer.gm or mine or member.open
    row = Row(
        id=member.id,
        name=member.name,
        side=member.side,
        look=member.look,
        character=member.character,
        hidden=member.hidden,
        away=member.away,
        detachment=sheet.detachment,
        standing=member.standing,
        surrendered=member.status is Status.SURRENDERED,
        conditions=member.conditions_for(viewer),
        mine=mine,
        target=member.reachable if numbers else member.standing,
        awaited=is_awaited(state, member),
    )
    if numbers:
        row.sheet, row.status = sheet, member.status
        row.hp = 0 if sheet.burdened else sheet.hp
        row.late, row.cornered, row.aided = member.late, member.cornered, member.aided
        row.minutes_left = None if member.dying is None else ceil(member.dying / 60)
        row.owed, row.shaken, row.weakened = member.owed, member.shaken, member.weakened
        row.companion = is_companion(member)
        row.fallout = [
            Taken(
                each.number,
                each.story_only,
                fallout.usable(each),
                each.number == Mechanic.MAGIC,
                each.note,
            )
            for each in sheet.fallout
        ]
    if viewer.gm or mine:
        row.may_declare = may_declare(state, member)
        row.may_swap = member.fresh and member.standing
        row.may_rest = can_rest(member)
        row.weapons = [
            Weapon(place, member.weapon(place), place == member.preselected)
            for place in (*range(len(sheet.attacks)), NO_WEAPON)
        ]
        row.blasts = _blasts(member, row.weapons)
        row.free_entries = fallout.free_entries(state, member) if member.owed else []
    if viewer.gm:
        row.group, row.leader = member.group, member.leader
        row.witnesses_due = fallout.awaiting_witnesses(member) is not None
    return row


def _blasts(member: Combatant, weapons: list[Weapon]) -> list[Weapon]:
    blasts = [each for each in weapons if each.attack.blast or member.sheet.detachment]
    if blasts and not any(each.chosen for each in blasts):
        blasts[0] = replace(blasts[0], chosen=True)
    return blasts


def _add_plans(state: State, side: Side, rows: dict[str, Row], viewer: Viewer) -> None:
    """Everyone hears the party's declarations. The foes' are known only to who makes them."""
    runs_one = any(row.mine and row.side is side for row in rows.values())
    if not (viewer.gm or side is Side.PARTY or runs_one):
        return
    planned = turns(state, side)
    for member, plan in planned:
        row = rows.get(member.id)
        if row is None or not (viewer.gm or row.mine or side is Side.PARTY):
            continue
        known = replace(plan, targets=tuple(each for each in plan.targets if each in rows))
        row.plan = _plan(state, member, known)
        if side is Side.PARTY and plan.action is not Action.AID:
            for target in known.targets:
                rows[target].attackers.append(member.name)
    if viewer.gm and side is state.phase:
        _add_chances(state, planned, rows)


def _plan(state: State, member: Combatant, plan: Declaration) -> Plan:
    attack = member.weapon(plan.attack)
    targets = [state.members[each] for each in plan.targets]
    edges = {aim(member, plan, each, state.settings).edge for each in targets}
    edge = edges.pop() if len(edges) == 1 else ""
    return Plan(
        action=plan.action,
        attack=plan.attack,
        weapon=attack.name,
        dice={"impaired": "d4", "enhanced": "d12"}.get(edge, attack.dice),
        edge=edge,
        stress=attack.stress,
        blast=is_blast(member, attack, targets),
        targets=plan.targets,
        names=tuple(each.name for each in targets),
        impaired=plan.impaired,
        enhanced=plan.enhanced,
        unclear=plan.unclear,
        text=plan.text,
        suggested=member.declaration is None,
    )


def _add_chances(state: State, planned: list[Turn], rows: dict[str, Row]) -> None:
    # Nobody can say whom a blast of unclear area will catch.
    if any(plan.unclear for _member, plan in planned):
        return
    strikes = strikes_of(state, planned)
    for key in {each.target.id for each in strikes if each.target.standing}:
        pool = [each for each in strikes if each.target.id == key]
        chance = chance_down(state.members[key], pool, state.settings)
        if chance is not None:
            rows[key].chance = _percentage(chance)


def _percentage(chance: float) -> str:
    percent = round(chance * 100, 9)
    return "<1" if 0 < percent < 1 else ">99" if 99 < percent < 100 else f"{percent:.0f}"


def _figure(state: State, row: Row) -> Figure:
    """L4: 12 m, and as much again for a second move."""
    moves = 0 if row.look in (Look.DOWN, Look.GONE) or row.late else 1
    if row.plan and row.plan.action is Action.MOVE:
        moves = 2
    attacking = row.plan is not None and row.plan.action is not Action.AID
    return Figure(
        row.id,
        row.name,
        row.side,
        row.look,
        row.hidden,
        move=MOVE_METRES * moves if state.fighting else None,
        turn=f"{state.fight}/{state.round}",
        targets=row.plan.targets if row.plan and attacking else (),
    )


def _morale(state: State) -> list[Morale]:
    groups = []
    for name, group in state.groups.items():
        members = morale.members_of(state, group)
        fallen = group.cleared + sum(each.casualty for each in members)
        tested = any(each.standing and not morale.immune(each) for each in members)
        lone = len(group.joined) == 1
        next_at = 0
        if tested and not lone and not group.half_fired:
            next_at = max(fallen + 1, morale.half(group) if group.first_fired else 1)
        groups.append(Morale(name, lone and tested and not group.lone_fired, next_at))
    return groups
