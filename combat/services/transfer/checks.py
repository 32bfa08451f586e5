"""Whether an imported campaign can be played on. Each raises ValueError or the like if not."""

from contextlib import suppress
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from characters.access import as_gm, as_watcher
from characters.models import Campaign
from combat.models import Step, Table
from combat.registry import TABLE_KITS
from combat.rules import engine, formats
from combat.rules.ask import Chance, Die, Event
from combat.rules.commands import Refused
from combat.screens.board import screen
from combat.selectors import situation
from combat.selectors.encounters import entrance
from combat.services.history import throw
from combat.services.intents import Waiting
from combat.services.transfer.archive import bad_value


def check_step(step: Step, snapshot: Any, rules: str) -> None:
    formats.load(list[Event], step.events)
    formats.load(dict[str, Die], step.dice)
    if (snapshot is None) != (step.parent is None):
        raise bad_value("snapshot")
    if snapshot is not None:
        formats.load(TABLE_KITS[rules].rules.state, formats.upgrade(snapshot)["state"])


def check_history(rows: dict[type[Model], list[Any]]) -> None:
    """Wherever Undo or Redo can lead, there is a snapshot."""
    if len(rows[Table]) != 1:
        raise bad_value("combat.table")
    table: Table = rows[Table][0]
    formats.load(dict[str, int], table.prompts)
    formats.load(dict[str, Die], table.kept)
    formats.load(dict[str, Waiting], table.intents)
    table.open_asides()
    heads = {0} | {step.version for step in rows[Step] if step.snapshot is not None}
    if not heads.issuperset([table.head, *table.redo]):
        raise bad_value("head")
    for step in rows[Step]:
        parent = step.parent or 0
        if not (heads >= {parent, step.stop} and parent < step.version <= table.version):
            raise ValueError(_("the history breaks at step %(step)s") % {"step": step.version})


def check_stored(campaign: Campaign) -> None:
    numbered = campaign.sheet_kit.block._base_manager.filter(campaign=campaign)
    if campaign.blocks.count() != numbered.count():
        raise bad_value(campaign.sheet_kit.block._meta.label_lower)
    kit = TABLE_KITS[campaign.rules]
    for encounter in campaign.encounters.all():
        # One that is too large for a table is no damage: it is refused when it is played.
        with suppress(Refused):
            engine.run(kit.rules, kit.rules.state(), entrance(encounter), Chance(throw), True)
    now = situation.load(situation.table_of(campaign.pk))
    screen(now, as_gm(campaign, campaign.owner))
    screen(now, as_watcher(campaign))
