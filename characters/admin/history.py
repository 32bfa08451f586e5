"""What an edit in the admin changed, stored as values and worded in its reader's language."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib.admin.models import LogEntry
from django.utils import translation
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

Change = dict[str, object]

MAX_SHOWN = 200
MAX_VALUE = 120

SENTENCES = {
    "created": _("Created"),
    "copied": _("Created as a copy"),
    "joined": _("Brought into the party"),
    "retired": _("Retired"),
    "added": _("Added: %(row)s"),
    "removed": _("Removed: %(row)s"),
    "changed": _("%(field)s: %(old)s → %(new)s"),
    "row-changed": _("%(row)s · %(field)s: %(old)s → %(new)s"),
}


def changes(form: Any, formsets: Iterable[Any]) -> list[Change]:
    """Of a block's form and the formsets of its rows, once they are saved."""
    found = [{"kind": "changed", **each} for each in _fields(form)]
    for formset in formsets:
        edited = [row for row, _names in formset.changed_objects]
        found += [{"kind": "added", "row": str(row)} for row in formset.new_objects]
        found += [
            {"kind": "row-changed", "row": str(row.instance), **each}
            for row in formset.initial_forms
            if row.instance in edited
            for each in _fields(row)
        ]
        found += [{"kind": "removed", "row": str(row)} for row in formset.deleted_objects]
    return found


def sentences(entry: LogEntry) -> list[str]:
    return [
        SENTENCES[change["kind"]]
        % {
            "row": change.get("row"),
            "field": capfirst(gettext(change["field"])) if "field" in change else "",
            "old": _worded(change.get("old")),
            "new": _worded(change.get("new")),
        }
        for change in json.loads(entry.change_message or "[]")
    ]


def _fields(form: Any) -> Iterator[Change]:
    for field in form.instance._meta.concrete_fields:
        if field.name in form.changed_data and not field.primary_key:
            old = form.initial.get(field.name)
            if field.is_relation:
                old = field.related_model._default_manager.filter(pk=old).first()
            with translation.override(None):
                label = str(field.verbose_name)
            yield {"field": label, "old": _plain(old), "new": _plain(form.cleaned_data[field.name])}


def _plain(value: object) -> object:
    if value is None or isinstance(value, int):
        return value
    return Truncator(str(value)).chars(MAX_VALUE)


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    return "—" if value in (None, "") else str(value)
