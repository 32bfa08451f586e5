"""Turns a row of a campaign's file into a checked instance of its model."""

import re
from base64 import b64decode
from collections.abc import Mapping, MutableSequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import BinaryField, CharField, Field, JSONField, Model, TextField

from characters.models import Campaign
from characters.services.belongings import target
from combat.models import Step
from combat.services.transfer import checks
from combat.services.transfer.archive import bad_value
from combat.services.transfer.contents import Section
from combat.services.transfer.snapshots import Chain

_KEY = re.compile("[0-9a-f]{12}")


class RowReader:
    """`ids` has, for each table that others refer to, the ids of its stored rows by line."""

    campaign: Campaign

    def __init__(self, ids: Mapping[type[Model], MutableSequence[int]]) -> None:
        self.ids = ids
        self.snapshots = Chain()

    def instance(self, section: Section, row: dict[str, object]) -> Model:
        """Raises one of `archives.DAMAGE`."""
        fields = {field.name: field for field in section.fields}
        if wrong := sorted(row.keys() ^ fields.keys()):
            raise bad_value(wrong[0])
        values = {}
        for name, field in fields.items():
            try:
                values[field.attname] = self._value(field, row[name])
            except ValidationError as error:
                raise ValueError(f"{name}: {' '.join(error.messages)}") from None
        instance = section.model(**values)
        if isinstance(instance, Step):
            checks.check_step(instance, self.snapshots.text, self.campaign.rules)
        elif not section.model._meta.parents:
            instance.clean()
        return instance

    def _value(self, field: Field[Any, Any], value: Any) -> Any:
        if value is None:
            if not field.null:
                raise ValidationError(field.error_messages["null"])
            return None
        if model := target(field):
            if type(value) is not int or not 1 <= value <= len(self.ids[model]):
                raise bad_value(field.name)
            return self.ids[model][value - 1]
        if field.name == "snapshot":
            try:
                return self.snapshots.read(value)
            except (LookupError, TypeError, ValueError):
                raise bad_value(field.name) from None
        return _plain(field, value)


def _plain(field: Field[Any, Any], value: Any) -> Any:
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
