"""Makes a new campaign of a file. It is stored out of sight as it is read, and shown when whole."""

from array import array
from collections.abc import Iterator
from typing import IO, Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from characters.limits import MB
from characters.models import Campaign, Seat
from characters.models.campaign import new_key
from characters.services import campaigns, offstage, pacing
from characters.services.retries import remembered, unless_repeated
from combat.models import Step
from combat.services.transfer import checks, contents
from combat.services.transfer.archive import Archive, refusing_damage_in, too_large
from combat.services.transfer.contents import Section
from combat.services.transfer.rows import RowReader

# A transaction ends after the row that brings it to this weight.
BATCH_BYTES = MB // 2


def import_campaign(file: IO[bytes], owner: User, receipt: str = "") -> Campaign:
    """Raises UntranslatedError, and then has kept nothing. One `receipt` makes one campaign.

    Run it as a paced job.
    """
    mine = Campaign.objects.filter(owner=owner)
    if made := mine.filter(key=remembered(receipt)).first():
        return made
    campaigns.check_room(owner)
    offstage.clear_away()
    importer = _Importer(Archive(file))
    campaign = importer.campaign
    campaign.owner = owner

    def show() -> str:
        campaigns.check_room(owner)
        offstage.show(campaign)
        return campaign.key

    with offstage.building(campaign):
        importer.fill()
        # Another worker may have been given the double tap.
        key = unless_repeated(owner, receipt, show, lambda key: mine.filter(key=key).exists())
    return mine.get(key=key)


class _Importer:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._weight = 0
        self._renamed: dict[bytes, bytes] = {}
        self._reader = RowReader({model: array("q") for model in contents.targets()})
        first, *self._sections = contents.sections()
        with refusing_damage_in(first.member):
            if archive.counts.get(first.name) != 1:
                raise ValueError(_("the number of rows is wrong"))
        [[self._reader.campaign]] = self._batches(first)

    @property
    def campaign(self) -> Campaign:
        return self._reader.campaign

    def fill(self) -> None:
        self._reader.ids[Campaign].append(self.campaign.pk)
        history = checks.HistoryCheck()
        # Seats first, since any row may name one.
        for section in sorted(self._sections, key=lambda each: each.model is not Seat):
            for rows in self._batches(section):
                if section.model is Step:
                    with refusing_damage_in("rows"):
                        history.add(rows)
                with offstage.adding_to(self.campaign), refusing_damage_in(section.member):
                    self._store(section, rows)
                if section.model in self._reader.ids:
                    self._reader.ids[section.model].extend(row.pk for row in rows)
        with refusing_damage_in("rows"):
            checks.check_stored(self.campaign, history)

    def _batches(self, section: Section) -> Iterator[list[Any]]:
        rows, full = [], self._weight + BATCH_BYTES
        for number, line in enumerate(pacing.paced(self._archive.rows(section)), 1):
            with refusing_damage_in(f"{section.member}:{number}"):
                row = self._archive.read(section, self._rename(line))
                rows.append(self._reader.instance(section, row))
            self._weight += contents.weight(line, row, self._reader.snapshots)
            if self._weight > contents.max_unpacked_bytes():
                raise too_large()
            if len(rows) == section.at_once or self._weight >= full:
                yield rows
                rows, full = [], self._weight + BATCH_BYTES
        if rows:
            yield rows

    def _rename(self, line: bytes) -> bytes:
        """Snapshots, commands and whispers name seats too. A key is random: it is nothing else."""
        for old, new in self._renamed.items():
            line = line.replace(old, new)
        return line

    def _store(self, section: Section, rows: list[Any]) -> None:
        if section.model is Seat:
            self._free_keys(rows)
        if section.model._meta.parents:
            for row in rows:
                # Raw, which writes to this table alone.
                row.save_base(raw=True, force_insert=True)
        else:
            section.model._base_manager.bulk_create(rows)

    def _free_keys(self, seats: list[Seat]) -> None:
        """A seat's key is its address, so a copy beside the original needs other ones."""
        taken = Seat.objects.filter(key__in=[seat.key for seat in seats])
        fresh = {key: new_key() for key in taken.values_list("key", flat=True)}
        for seat in seats:
            seat.key = fresh.get(seat.key, seat.key)
        self._renamed |= {old.encode(): new.encode() for old, new in fresh.items()}
