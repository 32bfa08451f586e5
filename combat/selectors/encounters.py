"""Prepared encounters, as the GM sees them."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from characters.models import Campaign
from characters.models.campaign import new_key
from combat.models import Step
from combat.models.encounters import Appearance, Encounter, EncounterFoe
from combat.rules.cast import Cast
from combat.rules.rulings import Arrival, Enter


def lines(encounter: Encounter) -> list[tuple[EncounterFoe, dict[str, Any]]]:
    """Each line with the record of its bestiary entry as it is now."""
    foes = list(encounter.foes.select_related("block"))
    model = encounter.campaign.game.block
    blocks = model._base_manager.filter(pk__in=[foe.block_id for foe in foes])
    records = {block.pk: block.record() for block in blocks.prefetch_related(*model.PARTS)}
    return [(foe, records[foe.block_id]) for foe in foes if foe.block_id in records]


def entrance(encounter: Encounter) -> Enter:
    """The command that brings new copies of its foes to a table, in the order of its lines."""
    arrivals = [
        Arrival(
            id=new_key(),
            name=foe.block.name,
            record=record,
            hidden=foe.hidden,
            source=foe.block.key,
            group=foe.group,
            leader=foe.leader and place == 0,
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


def fight_of(state: Cast[Any]) -> int:
    """The fight that whoever enters now takes part in."""
    return state.fight if state.fighting else state.fight + 1
