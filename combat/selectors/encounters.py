"""The foes of a prepared encounter."""

from characters.models import Record
from characters.models.campaign import new_key
from combat.models.encounters import Encounter, EncounterFoe
from combat.rules.rulings import Arrival, Enter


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
