"""Which scene is at the table, and which ones wait as the party left them."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.db.models.fields.json import KT

from characters.models import Campaign
from combat.models import Step
from combat.models.encounters import Appearance, Encounter, EncounterFoe
from combat.rules.cast import Cast, Member
from combat.rules.scenes import Reset, Travel


class Departure(NamedTuple):
    # Of the last snapshot in which the scene was at the table.
    version: int
    escorted: bool


@dataclass(frozen=True)
class Listed:
    encounter: Encounter
    present: bool
    # Opening it finds it as it was left.
    visited: bool
    # It was at the table before or during a fight that is over.
    played: bool
    # The keys before which it goes to move up and down by one. None at that end of the list.
    up: str | None
    down: str | None


def appearances(campaign: Campaign) -> QuerySet[Appearance]:
    """Those that Undo has not taken back, oldest first."""
    standing = Step.objects.filter(table=campaign.pk, version=OuterRef("version"), undone=False)
    return Appearance.objects.filter(Exists(standing), campaign=campaign)


def current(campaign: Campaign, state: Cast[Member]) -> Appearance | None:
    """That of the scene at the table."""
    staged = appearances(campaign).filter(fight=state.coming_fight, reinforcement=False)
    latest = staged.select_related("encounter").order_by("-pk")
    found = next((each for each in latest if holds(each, state)), None)
    return found if found and found.encounter else None


def open_scene(campaign: Campaign, state: Cast[Member]) -> Encounter | None:
    here = current(campaign, state)
    return here.encounter if here else None


def holds(appearance: Appearance, state: Cast[Member]) -> bool:
    """Whether the table is still where this appearance put it.

    One that release 1 stored names no place, and lasts while any of its foes is there.
    """
    if appearance.where != state.where:
        return False
    if appearance.place:
        return True
    steps = Step.objects.filter(table=appearance.campaign_id, version=appearance.version)
    arrivals = steps.values_list("command", flat=True).get().get("arrivals")
    return not arrivals or any(each["id"] in state.members for each in arrivals)


def departures(campaign: Campaign) -> dict[str, Departure]:
    """By scene, for those that have been left and neither opened nor reset since."""
    steps = Step.objects.filter(
        table=campaign.pk, verb__in=(Travel.verb, Reset.verb), undone=False
    ).order_by("version")
    moves = steps.values_list(
        "parent", KT("command__leaves"), KT("command__opens"), "command__escort"
    )
    left: dict[str, Departure] = {}
    for parent, leaves, opens, escorted in moves:
        if leaves:
            left[leaves] = Departure(parent or 0, bool(escorted))
        left.pop(opens, None)
    return left


def in_order(
    campaign: Campaign, state: Cast[Member], only: Encounter | None = None
) -> list[Listed]:
    here, left = open_scene(campaign, state), departures(campaign)
    past = appearances(campaign).filter(fight__lt=state.coming_fight)
    played = set(past.values_list("encounter", flat=True))
    foes = Prefetch("foes", EncounterFoe.objects.select_related("block"))
    found = [only] if only else list(campaign.encounters.prefetch_related(foes, "scene_rows"))
    keys = [None, *(each.key for each in found), "", None]
    return [
        Listed(each, each == here, each.key in left, each.pk in played, keys[at], keys[at + 3])
        for at, each in enumerate(found)
    ]
