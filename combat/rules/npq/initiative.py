"""N5, N7 and N12: declaring an approach, buying initiative, and rerolling it."""

from combat.rules.ask import Ask, Die, Facts, Roll
from combat.rules.commands import gettext_noop
from combat.rules.npq import defence, turns
from combat.rules.npq.checks import Key, total
from combat.rules.npq.commands import Bid, LateBid, NextRound, Reroll, RollInitiative
from combat.rules.npq.effort import chosen_approach, pay, pool_of, require
from combat.rules.npq.state import Combatant, Rerolled, State

SUGGESTED_DICE = 1
PURPOSE = gettext_noop("initiative")


def kin_of(state: State, member: Combatant) -> list[Combatant]:
    """N7: extras of a kind who have yet to roll."""
    if not member.sheet.extra:
        return [member]
    return [each for each in state.newcomers() if kind_of(each) == kind_of(member)]


def kind_of(member: Combatant) -> tuple[str, ...]:
    if member.sheet.extra and not member.character:
        return member.kind, member.side, member.controller
    return (member.id,)


def bid(state: State, command: Bid, ask: Ask) -> None:
    member = state.find(command.actor, ask)
    part = member.part
    # A newcomer may have reacted already, and that effort stays spent.
    spent = part.pool - part.effort
    part.approach = chosen_approach(member, command.attribute, command.second)
    part.pool = pool_of(member.sheet, part.approach)
    part.effort = max(0, part.pool - spent)
    require(member, command.dice)
    for each in kin_of(state, member):
        each.part.bid = command.dice


def late_bid(state: State, command: LateBid, ask: Ask) -> None:
    bid(state, command, ask)
    _roll(state, kin_of(state, state.members[command.actor]), ask)


def roll_initiative(state: State, command: RollInitiative, ask: Ask) -> None:
    _roll(state, state.newcomers(), ask)
    state.bidding = False
    for member in state.order():
        member.part.acted = False
    turns.next_turn(state, ask)


def next_round(state: State, command: NextRound, ask: Ask) -> None:
    _roll(state, state.newcomers(), ask)
    turns.new_round(state, ask)


def reroll(state: State, command: Reroll, ask: Ask) -> None:
    """N12: 1 + the dice. What is left may go into a full parry."""
    member = turns.main_action(state, command.actor, ask)
    approach = chosen_approach(member, command.attribute, command.second)
    parry = defence.full_parry_price(member, command.points, command.dodge) if command.points else 0
    require(member, 1 + command.dice + parry)
    pay(member, 1 + command.dice)
    key = (state.fight, state.round, "again")
    dice = ask.roll(
        member.id, PURPOSE, (6,) * command.dice, *key, facts={"again": True}, secret=member.hidden
    )
    member.part.rerolled = Rerolled(total(dice), member.part.effort, approach)
    numbers: Facts = {"dice": dice, "price": 1 + command.dice}
    member.tell(ask, "reroll", "N12", numbers, initiative=total(dice))
    if command.points:
        defence.raise_full_parry(member, command.points, command.dodge, ask)


def _shared(group: list[Combatant], count: int, key: Key, ask: Ask) -> Roll:
    first, *others = group
    if ask.quiet:
        return Roll(first.id, PURPOSE, (6,) * count)
    facts: Facts = {"shared": [each.name for each in others if first.sees(each)]}
    return Roll(first.id, PURPOSE, (6,) * count, key, facts, all(each.hidden for each in group))


def _listed(group: list[Combatant]) -> Facts:
    return {"id": group[0].id, "names": [each.name for each in group]}


def _roll(state: State, members: list[Combatant], ask: Ask) -> None:
    """Whoever declared nothing buys one die. Extras of a kind share the roll, not the pool."""
    groups: dict[tuple[tuple[str, ...], int], list[Combatant]] = {}
    for member in members:
        wanted = SUGGESTED_DICE if member.part.bid is None else member.part.bid
        count = min(wanted, member.part.effort)
        pay(member, count)
        groups.setdefault((kind_of(member), count), []).append(member)
    key = (state.fight, state.round)
    rolled = ask.rolls([_shared(group, count, key, ask) for (_, count), group in groups.items()])
    results = list(zip(groups.values(), rolled, strict=True))
    for group, dice in results:
        value = total(dice)
        for member in group:
            part = member.part
            # N5: a newcomer first acts next round.
            part.initiative, part.tiebreak, part.bid, part.acted = value, part.effort, None, True
    if not ask.quiet:
        _tell(state, results, ask)


def _tell(state: State, results: list[tuple[list[Combatant], list[Die]]], ask: Ask) -> None:
    """In the order of play, ties included."""
    places = {each.id: place for place, each in enumerate(state.order())}
    rows: list[Facts] = []
    public: list[Facts] = []
    for group, dice in sorted(results, key=lambda pair: min(places[each.id] for each in pair[0])):
        value = total(dice)
        rows.append({**_listed(group), "dice": dice, "total": value})
        if seen := [each for each in group if not each.hidden]:
            shown = dice if all(each.open for each in seen) else []
            public.append({**_listed(seen), "dice": shown, "total": value})
    if rows:
        ask.tell("initiative", "N7", {"rows": rows}, {"rows": public} if public else None)
