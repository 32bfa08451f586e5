"""Writes a campaign's file, a row at a time."""

import json
from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Field, Model

from characters.models import Campaign
from characters.services.belongings import target
from characters.services.pacing import paced
from characters.services.transactions import one_moment
from combat.services.archives import MANIFEST
from combat.services.transfer import contents
from combat.services.transfer.contents import Section
from combat.services.transfer.snapshots import Chain

# Another server compresses a snapshot a little differently.
MARGIN = 1.02


def export_campaign(campaign: Campaign, file: IO[bytes]) -> int:
    """Returns the least FRAY_MAX_UPLOAD_MB that imports the file. Run it as a paced job."""
    writer = _Writer(campaign)
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped, one_moment():
        for section in contents.sections():
            with zipped.open(section.member, "w", force_zip64=True) as out:
                out.writelines(writer.lines(section))
        manifest = {"kind": contents.KIND, "format": contents.FORMAT, "rows": writer.counts}
        text = json.dumps(manifest, indent=1)
        zipped.writestr(MANIFEST, text)
    return contents.limit_needed(file.tell(), (writer.weight + len(text)) * MARGIN, writer.longest)


class _Writer:
    def __init__(self, campaign: Campaign) -> None:
        self.counts: dict[str, int] = {}
        self.weight = self.longest = 0
        self._campaign = campaign
        self._snapshots = Chain()
        # For each table that others refer to, its rows' ids and their line numbers in the file.
        self._numbers: dict[type[Model], dict[int, int]] = {each: {} for each in contents.targets()}

    def lines(self, section: Section) -> Iterator[bytes]:
        fields, number = section.fields, 0
        rows = section.of(self._campaign.pk).order_by("pk")
        found = rows.values_list("pk", *(each.attname for each in fields)).iterator(section.at_once)
        for number, (pk, *values) in enumerate(paced(found), 1):
            if section.model in self._numbers:
                self._numbers[section.model][pk] = number
            row = {
                field.name: self._plain(field, value)
                for field, value in zip(fields, values, strict=True)
            }
            line = json.dumps(row, separators=(",", ":")).encode() + b"\n"
            self.weight += contents.weight(line, row, self._snapshots)
            self.longest = max(self.longest, len(line), len(self._snapshots.text))
            yield line
        self.counts[section.name] = number

    def _plain(self, field: Field[Any, Any], value: Any) -> Any:
        if value is None:
            return None
        if model := target(field):
            return self._numbers[model][value]
        if field.name == "snapshot":
            return self._snapshots.write(bytes(value))
        if isinstance(value, bytes | memoryview):
            return b64encode(value).decode()
        return value.isoformat() if isinstance(value, datetime) else value
