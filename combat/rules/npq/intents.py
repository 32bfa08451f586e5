"""Bids, standing orders and the like, as Undo remembers them."""

from collections.abc import Iterator
from typing import Any

from combat.rules import formats
from combat.rules.ask import Facts
from combat.rules.commands import Command, Refused, gettext_noop
from combat.rules.intents import AFTERWARDS, Intent, Intents, Moment
from combat.rules.npq import reflex, suggest
from combat.rules.npq.effort import pool_of
from combat.rules.npq.prompts import may_bid
from combat.rules.npq.state import Approach, Combatant, Defence, State

BID = "bid"
ORDER = "order"
REFLEX = "reflex"
AIM = "aim"
_GONE = gettext_noop("That cannot be done now: the table has moved on.")


class Plans(Intents[State]):
    def moment(self, state: State) -> Moment:
        """Bidding counts as round 0."""
        if not state.fighting:
            return Moment(state.fight, AFTERWARDS)
        return Moment(state.fight, 0 if state.bidding else state.round)

    def standing(self, state: State) -> Iterator[Intent]:
        now = self.moment(state)
        for member in state.members.values():
            part, guard = member.part, member.part.full_parry
            order: Facts = {"defence": member.order, "points": member.order_points}
            yield Intent(member.id, ORDER, None, order)
            if state.bidding:
                bid: Facts = {"dice": part.bid, "approach": formats.dump(part.approach)}
                yield Intent(member.id, BID, now, None if part.bid is None else bid)
            elif guard:
                yield Intent(
                    member.id, REFLEX, now, {"how": guard.reflex} if guard.reflex else None
                )

    def suggestions(self, state: State, act: Command) -> Iterator[Intent]:
        member, target = state.members.get(getattr(act, "actor", "")), getattr(act, "target", "")
        if member and target and act == suggest.action(state, member):
            yield Intent(member.id, AIM, self.moment(state), {"target": target}, suggested=True)

    def restore(self, state: State, intent: Intent) -> None:
        member = state.members[intent.actor]
        value: dict[str, Any] = intent.value or {}
        if intent.kind == ORDER:
            member.order = value["defence"] and Defence(value["defence"])
            member.order_points = value["points"]
        elif intent.kind == REFLEX:
            _restore_reflex(state, member, value.get("how") and Defence(value["how"]))
        elif intent.kind == AIM:
            _keep_target(state, member, value["target"])
        elif value:
            _restore_bid(state, member, value["dice"], formats.load(Approach, value["approach"]))


def _restore_reflex(state: State, member: Combatant, how: Defence | None) -> None:
    guard = member.part.full_parry
    if how and (
        guard is None or how not in reflex.ways(member, melee=True, settings=state.settings)
    ):
        raise Refused(_GONE)
    if guard:
        guard.reflex = how


def _restore_bid(state: State, member: Combatant, dice: int, approach: Approach) -> None:
    part, pool = member.part, pool_of(member.sheet, approach)
    effort = max(0, pool - part.pool + part.effort)
    if dice > effort or not may_bid(state, member):
        raise Refused(_GONE)
    part.approach, part.pool, part.effort, part.bid = approach, pool, effort, dice


def _keep_target(state: State, member: Combatant, target: str) -> None:
    """It is written down only once Fray would suggest another."""
    suggested = getattr(suggest.action(state, member), "target", target)
    fair = [each.id for each in suggest.opponents(state, member)]
    if suggested != target and target in fair and (member.part.holding or not member.part.acted):
        member.part.last_target = target
