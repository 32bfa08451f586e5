"""Whether an imported campaign can be played on. Each raises ValueError or the like if not."""

from collections.abc import Iterable
from contextlib import suppress

from django.utils.translation import gettext as _
from pydantic_core import from_json

from characters.access import as_gm, as_watcher
from characters.models import Campaign
from characters.services.pacing import give_way, paced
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
from combat.services.restaging import Plan
from combat.services.transfer import contents
from combat.services.transfer.archive import bad_value


def check_step(step: Step, snapshot: bytes, rules: str) -> None:
    """`snapshot` is the JSON of the step's own, if it has one."""
    formats.load(list[Event], step.events)
    formats.load(dict[str, Die], step.dice)
    if (step.snapshot is None) != (step.parent is None):
        raise bad_value("snapshot")
    if step.snapshot is not None:
        if len(snapshot) > contents.max_row_bytes():
            raise bad_value("snapshot")
        state = formats.upgrade(from_json(snapshot))["state"]
        give_way()
        formats.load(TABLE_KITS[rules].rules.state, state)


class HistoryCheck:
    """Wherever Undo or Redo can lead, there is a snapshot."""

    def __init__(self) -> None:
        self._heads = {0}
        # Each version that must have a snapshot and has not come yet, and a step that needs it.
        self._awaited: dict[int, int] = {}
        self._latest = 0

    def add(self, steps: Iterable[Step]) -> None:
        for step in steps:
            if (step.parent or 0) >= step.version:
                raise _broken(step.version)
            if step.snapshot is not None:
                self._heads.add(step.version)
                self._awaited.pop(step.version, None)
            self._awaited |= dict.fromkeys(
                {step.parent or 0, step.stop} - self._heads, step.version
            )
            self._latest = max(self._latest, step.version)

    def end(self, table: Table) -> None:
        if not self._heads.issuperset([table.head, *table.redo]):
            raise bad_value("head")
        if self._awaited or self._latest > table.version:
            raise _broken(min(self._awaited.values(), default=self._latest))


def _broken(version: int) -> ValueError:
    return ValueError(_("the history breaks at step %(step)s") % {"step": version})


def check_stored(campaign: Campaign, history: HistoryCheck) -> None:
    table = Table.objects.select_related("campaign").filter(pk=campaign.pk).first()
    if table is None:
        raise bad_value("combat.table")
    formats.load(dict[str, int], table.prompts)
    formats.load(dict[str, Die], table.kept)
    formats.load(dict[str, Waiting], table.intents)
    table.open_asides()
    history.end(table)
    numbered = campaign.sheet_kit.block._base_manager.filter(campaign=campaign)
    if campaign.blocks.count() != numbered.count():
        raise bad_value(campaign.sheet_kit.block._meta.label_lower)
    kit = TABLE_KITS[campaign.rules]
    for encounter in paced(campaign.encounters.all()):
        # One that is too large for a table is no damage: it is refused when it is played.
        with suppress(Refused):
            engine.run(kit.rules, kit.rules.state(), entrance(encounter), Chance(throw), True)
    for plan in paced(campaign.appearances.values_list("plan", flat=True)):
        formats.load(Plan, plan)
    now = situation.load(table)
    screen(now, as_gm(campaign, campaign.owner))
    screen(now, as_watcher(campaign))
