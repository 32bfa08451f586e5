"""Which seat runs which combatant."""

from collections.abc import Mapping
from typing import Any

from characters.models import Campaign
from combat.rules.cast import Cast
from combat.rules.engine import Pause


def character_seats(campaign: Campaign) -> dict[str, str]:
    """Character keys to the keys of their seats."""
    seated = campaign.blocks.filter(is_character=True, seat__removed=False)
    return dict(seated.values_list("key", "seat__key"))


def controllers(state: Cast[Any], seats: Mapping[str, str]) -> dict[str, str]:
    """Combatant ids to seat keys. The GM runs those left out, which include all hidden ones."""
    return {
        member.id: seat
        for member in state.members.values()
        if not member.hidden and (seat := seats.get(member.id) or member.controller)
    }


def awaited(state: Cast[Any], pause: Pause, players: Mapping[str, str], *, gm: bool) -> list[str]:
    """The names that a pause waits for. Players are not told who among the GM's it is."""
    actors = dict.fromkeys(question.actor for question in pause.questions)
    return [
        state.members[actor].name
        for actor in actors
        if actor in state.members and (gm or actor in players)
    ]
