"""Prepared encounters, as the GM sees them."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from characters.models import Campaign, Record
from characters.models.campaign import new_key
from combat.models import Step
from combat.models.encounters import Appearance, Encounter, EncounterFoe
from combat.rules.cast import Cast, Member
from combat.rules.rulings import Arrival, Enter


@dataclass(frozen=True)
class Listed:
    encounter: Encounter
    # It takes part in the fight that runs, or waits at the table for the next.
    present: bool
    played: bool


def lines(encounter: Encounter) -> list[tuple[EncounterFoe, Record]]:
    """Each line with its record: that of its bestiary entry as it is now, or else its own."""
    foes = list(encounter.foes.select_related("block"))
    model = encounter.campaign.sheet_kit.block
    blocks = model._base_manager.filter(pk__in=[foe.block_id for foe in foes])
    records = {block.pk: block.record() for block in blocks.prefetch_related(*model.PARTS)}
    return [(foe, records.get(foe.block_id or 0, foe.record)) for foe in foes]


def entrance(encounter: Encounter) -> Enter:
    """The command that brings new copies of its foes to a table, in the order of its lines."""
    arrivals = [
        Arrival(
            id=new_key(),
            name=foe.shown_name,
            record=record,
            hidden=foe.hidden,
            source=foe.source,
            group=foe.group,
            leader=foe.leader and place == 0,
            notes=None if place else foe.shown_notes,
        )
        for foe, record in lines(encounter)
        for place in range(foe.count)
    ]
    rows = [row.values for row in encounter.scene_rows.all()]
    return Enter(arrivals=arrivals, scene={"rows": rows})


def appearances(campaign: Campaign) -> QuerySet[Appearance]:
    """Those that Undo has not taken back, oldest first."""
    standing = Step.objects.filter(table=campaign.pk, version=OuterRef("version"), undone=False)
    return Appearance.objects.filter(Exists(standing), campaign=campaign)


def fight_of(state: Cast[Member]) -> int:
    """The fight that whoever enters now takes part in."""
    return state.fight if state.fighting else state.fight + 1


def present(campaign: Campaign, state: Cast[Member]) -> list[Appearance]:
    """Those of this fight. Before it starts, the GM can still send one's foes away again."""
    current = appearances(campaign).filter(fight=fight_of(state))
    return [each for each in current if state.fighting or waits(each, state)]


def standing(encounter: Encounter, state: Cast[Member]) -> list[Appearance]:
    """Its own among those `present`."""
    return [
        each for each in present(encounter.campaign, state) if each.encounter_id == encounter.pk
    ]


def in_order(campaign: Campaign, state: Cast[Member]) -> list[Listed]:
    """The ones at the table first, then those still to be played."""
    here = {each.encounter_id for each in present(campaign, state)}
    past = appearances(campaign).filter(fight__lt=fight_of(state))
    played = set(past.values_list("encounter", flat=True))
    foes = Prefetch("foes", EncounterFoe.objects.select_related("block"))
    found = [
        Listed(each, each.pk in here, each.pk in played)
        for each in campaign.encounters.prefetch_related(foes)
    ]
    return sorted(found, key=lambda each: (not each.present, each.played))


def waits(appearance: Appearance, state: Cast[Member]) -> bool:
    """Whether any of its foes is still at the table."""
    steps = Step.objects.filter(table=appearance.campaign_id, version=appearance.version)
    arrivals = steps.values_list("command", flat=True).get().get("arrivals")
    return not arrivals or any(each["id"] in state.members for each in arrivals)
