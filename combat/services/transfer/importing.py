"""Makes a new campaign of a file. All is read and checked before the first write."""

import re
from base64 import b64decode
from typing import IO, Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import BinaryField, CharField, Field, JSONField, Model, TextField
from django.utils.translation import gettext as _

from characters.models import Campaign, Seat
from characters.models.campaign import new_key
from characters.services import campaigns
from characters.services.retries import remembered, unless_repeated
from characters.services.transactions import writing
from combat.models import Step
from combat.rules import formats
from combat.services.transfer import checks, contents
from combat.services.transfer.archive import Archive, bad_value, refusing_damage_in
from combat.services.transfer.contents import Section

BATCH = 500

_KEY = re.compile("[0-9a-f]{12}")

Rows = dict[type[Model], list[Any]]


def import_campaign(file: IO[bytes], owner: User, receipt: str = "") -> Campaign:
    """Raises UntranslatedError, and then has stored nothing. One `receipt` makes one campaign."""
    mine = Campaign.objects.filter(owner=owner)
    if made := mine.filter(key=remembered(receipt)).first():
        return made
    campaigns.check_room(owner)
    rows = _read(Archive(file))
    key = unless_repeated(
        owner, receipt, lambda: _create(rows, owner).key, lambda key: mine.filter(key=key).exists()
    )
    return mine.get(key=key)


def _create(rows: Rows, owner: User) -> Campaign:
    campaign: Campaign = rows[Campaign][0]
    campaign.owner = owner
    with writing():
        for section in contents.sections():
            with refusing_damage_in(section.member):
                _store(section, rows[section.model])
        campaign.gms.add(owner)
        with refusing_damage_in("rows"):
            checks.check_stored(campaign)
    return campaign


def _read(archive: Archive) -> Rows:
    rows: Rows = {}
    renamed = _new_seat_keys(archive)
    for section in contents.sections():
        found = rows[section.model] = []
        for number, line in enumerate(archive.rows(section), 1):
            with refusing_damage_in(f"{section.member}:{number}"):
                row = archive.read(section, _rename(line, renamed))
                found.append(_instance(section, row, rows))
        if section.model is Campaign and len(found) != 1:
            with refusing_damage_in(section.member):
                raise ValueError(_("the number of rows is wrong"))
    with refusing_damage_in("rows"):
        checks.check_history(rows)
    return rows


def _new_seat_keys(archive: Archive) -> dict[bytes, bytes]:
    """A seat's key is its address, so a copy beside the original needs other ones."""
    section = next(each for each in contents.sections() if each.model is Seat)
    with refusing_damage_in(section.member):
        keys = [archive.read(section, line)["key"] for line in archive.rows(section)]
        taken = [key for key in keys if Seat.objects.filter(key=key).exists()]
    return {key.encode(): new_key().encode() for key in taken}


def _rename(line: bytes, renamed: dict[bytes, bytes]) -> bytes:
    """Snapshots, commands and whispers name seats too. A key is random, so it is nothing else."""
    for old, new in renamed.items():
        line = line.replace(old, new)
    return line


def _instance(section: Section, row: dict[str, object], rows: Rows) -> Model:
    fields = {field.name: field for field in section.fields}
    if wrong := sorted(row.keys() ^ fields.keys()):
        raise bad_value(wrong[0])
    values = {}
    for name, field in fields.items():
        try:
            values[name] = _value(field, row[name], rows)
        except ValidationError as error:
            raise ValueError(f"{name}: {' '.join(error.messages)}") from None
    instance = section.model(**values)
    if isinstance(instance, Step):
        checks.check_step(instance, row["snapshot"], rows[Campaign][0].rules)
    elif not section.model._meta.parents:
        instance.clean()
    return instance


def _value(field: Field[Any, Any], value: Any, rows: Rows) -> Any:
    if value is None:
        if not field.null:
            raise ValidationError(field.error_messages["null"])
        return None
    if model := contents.target(field):
        if type(value) is not int or not 1 <= value <= len(rows[model]):
            raise bad_value(field.name)
        return rows[model][value - 1]
    if field.name == "snapshot":
        return formats.pack(value)
    if isinstance(field, BinaryField):
        return b64decode(value, validate=True)
    if isinstance(field, CharField | TextField) and not isinstance(value, str):
        raise bad_value(field.name)
    if field.name == "key" and not _KEY.fullmatch(value):
        raise bad_value(field.name)
    if isinstance(field, JSONField):
        if field.has_default() and type(value) is not type(field.get_default()):
            raise bad_value(field.name)
        return value
    value = field.to_python(value)
    field.run_validators(value)
    if field.choices and (value or not field.blank):
        field.validate(value, None)
    return value


def _store(section: Section, rows: list[Model]) -> None:
    if section.model is Campaign or section.model._meta.parents:
        # Raw, which writes to this table alone and leaves the dates as they are.
        for row in rows:
            for field in section.fields:
                if field.is_relation:
                    setattr(row, field.name, getattr(row, field.name))
            row.save_base(raw=True, force_insert=True)
    else:
        section.model._base_manager.bulk_create(rows, BATCH)
