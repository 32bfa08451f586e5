"""Writes a campaign's file."""

import json
from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db.models import Field, Model

from characters.models import Campaign
from characters.services.transactions import one_moment
from combat.rules import formats
from combat.rules.commands import Refused, gettext_noop
from combat.services.archives import MANIFEST
from combat.services.transfer import contents
from combat.services.transfer.contents import Section

BATCH = 100

# For each table, its rows' ids and their line numbers in the file.
Lines = dict[type[Model], dict[int, int]]


def export_campaign(campaign: Campaign) -> bytes:
    """Raises Refused rather than write a file too large to import."""
    file, unpacked = BytesIO(), 0
    lines: Lines = {}
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped, one_moment():
        for section in contents.sections():
            with zipped.open(section.member, "w") as out:
                for line in _rows(campaign, section, lines):
                    unpacked += out.write(line)
                    _check_size(file.tell(), unpacked)
        counts = {section.name: len(lines[section.model]) for section in contents.sections()}
        manifest = {"kind": contents.KIND, "format": contents.FORMAT, "rows": counts}
        text = json.dumps(manifest, indent=1)
        zipped.writestr(MANIFEST, text)
    _check_size(file.tell(), unpacked + len(text))
    return file.getvalue()


def _rows(campaign: Campaign, section: Section, lines: Lines) -> Iterator[bytes]:
    fields, numbered = section.fields, lines.setdefault(section.model, {})
    rows = section.model._base_manager.filter(**{section.lookup: campaign.pk}).order_by("pk")
    for pk, *values in rows.values_list("pk", *(each.attname for each in fields)).iterator(BATCH):
        numbered[pk] = len(numbered) + 1
        row = {
            field.name: _plain(field, value, lines)
            for field, value in zip(fields, values, strict=True)
        }
        yield json.dumps(row, separators=(",", ":")).encode() + b"\n"


def _plain(field: Field[Any, Any], value: Any, lines: Lines) -> Any:
    if value is None:
        return None
    if model := contents.target(field):
        return lines[model][value]
    if field.name == "snapshot":
        return formats.unpack(bytes(value))
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime) else value


def _check_size(packed: int, unpacked: int) -> None:
    if packed > contents.max_bytes() or unpacked > contents.max_unpacked_bytes():
        raise Refused(
            gettext_noop(
                "This campaign is too large to import again under the limit of %(limit)s MB. "
                "The host can raise FRAY_MAX_UPLOAD_MB, or make a backup."
            ),
            limit=settings.FRAY_MAX_UPLOAD_MB,
        )
