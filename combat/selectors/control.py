"""Which seat runs which combatant: the one answer, for screens and for commands alike."""

from collections.abc import Mapping
from typing import NamedTuple

from characters.access import Visitor
from characters.models import Campaign
from combat.rules.cast import Cast, Member
from combat.rules.commands import Viewer
from combat.rules.engine import Pause


class Character(NamedTuple):
    key: str
    name: str
    seat: int | None


class Seating:
    """A campaign's players and characters as stored now, without the removed and the retired."""

    def __init__(self, campaign: Campaign) -> None:
        self.seats = {seat.key: seat for seat in campaign.seats.filter(removed=False)}
        blocks = campaign.blocks.filter(is_character=True, retired=False)
        self.characters = [Character(*row) for row in blocks.values_list("key", "name", "seat")]

    def controllers(self, state: Cast[Member]) -> dict[str, str]:
        """Combatant ids to seat keys. The GM runs those left out, which include all hidden ones."""
        keys = {seat.pk: key for key, seat in self.seats.items()}
        seated = {each.key: keys[each.seat] for each in self.characters if each.seat in keys}
        return {
            member.id: seat
            for member in state.members.values()
            if not member.hidden
            and (seat := seated.get(member.id, member.controller)) in self.seats
        }

    def viewer(self, state: Cast[Member], visitor: Visitor) -> Viewer:
        if visitor.seat is None:
            return Viewer(visitor.gm)
        players = self.controllers(state).items()
        return Viewer(controls=frozenset(key for key, seat in players if seat == visitor.seat.key))


def awaited(
    state: Cast[Member], pause: Pause, players: Mapping[str, str], *, gm: bool
) -> list[str]:
    """The names that a pause waits for. Players are not told who among the GM's it is."""
    actors = dict.fromkeys(question.actor for question in pause.questions)
    return [
        state.members[actor].name
        for actor in actors
        if actor in state.members and (gm or actor in players)
    ]
