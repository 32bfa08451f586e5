"""Who may do what now."""

from collections.abc import Iterator

from combat.rules.commands import Prompt
from combat.rules.npq import commands as c
from combat.rules.npq import gm_commands as gm
from combat.rules.npq.state import Combatant, State
from combat.rules.rulings import RULINGS
from combat.rules.scenes import Clear

GM_ANY_TIME = (
    *RULINGS,
    *(gm.CallTest, gm.Harm, gm.Heal, gm.Repair, gm.Recover, gm.Overrule, gm.Allow),
    *(gm.AddStake, gm.RevealStake, gm.DropStake),
)
OWN_ANY_TIME = (c.SetOrder, c.ChooseReflex, c.OwnTest)
HELD = (c.Attack, c.CastSpell, c.Act, c.Run)
TURN = (*HELD, c.Defend, c.Hold, c.Reroll, c.Pass)


def may_act(state: State, member: Combatant) -> bool:
    """N11: a held action comes between others' turns, and interrupts no action."""
    if state.attempt or state.bidding or not member.able:
        return False
    return state.turn == member.id or member.part.holding


def may_bid(state: State, member: Combatant) -> bool:
    return state.fighting and member.part.initiative is None and member.able


def awaited(state: State, member: Combatant) -> bool:
    """Play waits on a turn, and on the bids of players. The GM's own have a suggestion."""
    if may_bid(state, member):
        return member.part.bid is None and bool(member.character or member.controller)
    return state.turn == member.id and state.attempt is None


def prompts(state: State) -> Iterator[Prompt]:
    moment = f"{state.fight}.{state.round}"
    yield Prompt("gm", GM_ANY_TIME)
    if not state.fighting:
        yield Prompt(f"start.{state.fight}", (c.Start, Clear))
    else:
        yield Prompt(f"end.{state.fight}", (c.End,))
        if state.bidding:
            yield Prompt(f"initiative.{moment}", (c.RollInitiative,))
        elif state.attempt:
            yield Prompt(f"attempt.{moment}.{state.attempt.actor}", (c.Confirm, c.Decline))
        elif not state.turn:
            yield Prompt(f"round.{moment}", (c.NextRound,))
    for member in state.members.values():
        who, waits = member.id, awaited(state, member)
        yield Prompt(f"own.{who}", OWN_ANY_TIME, who)
        if may_bid(state, member):
            kind = c.Bid if state.bidding else c.LateBid
            yield Prompt(f"{kind.verb}.{moment}.{who}", (kind,), who, waits)
        if may_act(state, member):
            name, commands = ("turn", TURN) if state.turn == who else ("held", HELD)
            yield Prompt(f"{name}.{moment}.{who}", commands, who, waits)
