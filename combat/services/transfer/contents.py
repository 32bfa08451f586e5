"""What a campaign's file holds, and how large it may be."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db.models import CASCADE, Field, Model

from characters.limits import MB
from characters.models import Campaign, OneTimeLink, Part, Seat
from combat.models import Step, Table

KIND = "fray-campaign"
FORMAT = 2


def _to_2(table: str, row: dict[str, object]) -> dict[str, object]:
    if issubclass(apps.get_model(table), Part):
        row = {**row, "row_id": row.get("name", "")}
    added: dict[str, dict[str, object]] = {
        "characters.statblock": {"fresh": True},
        "characters.liminalitem": {"petty": False, "stowed": False},
        "combat.table": {"intents": {}, "asides": {}},
        "combat.step": {"lasting": False},
    }
    return row | added.get(table, {})


# Format number to the function that lifts one row, given its table's name, to the next format.
UPGRADES: dict[int, Callable[[str, dict[str, object]], dict[str, object]]] = {1: _to_2}

MAX_MANIFEST_BYTES = MB
MAX_ROW_BYTES = 32 * MB
UNPACKED_PER_PACKED = 2
# Room for the form that carries the file.
FORM_BYTES = 2**14

# Secrets of access, and what has a meaning on this server only. An import makes new ones.
_LEFT_OUT: dict[type[Model], set[str]] = {
    Campaign: {"key", "owner", "invite_secret", "watch_secret"},
    Seat: {"secret"},
    Table: {"epoch"},
    Step: {"request"},
}


def max_bytes() -> int:
    return int(settings.FRAY_MAX_UPLOAD_MB) * MB - FORM_BYTES


def max_unpacked_bytes() -> int:
    return int(settings.FRAY_MAX_UPLOAD_MB) * MB * UNPACKED_PER_PACKED


@dataclass(frozen=True)
class Section:
    """One database table. `lookup` leads from its rows to their campaign's id."""

    model: type[Model]
    lookup: str

    @property
    def name(self) -> str:
        return self.model._meta.label_lower

    @property
    def member(self) -> str:
        return f"rows/{self.name}.jsonl"

    @property
    def fields(self) -> list[Field[Any, Any]]:
        """Without the id: a row is known by its line number."""
        meta = self.model._meta
        return [
            field
            for field in meta.local_fields
            if field is not meta.auto_field and field.name not in _LEFT_OUT.get(self.model, ())
        ]


def target(field: Field[Any, Any]) -> type[Model] | None:
    """The model that a field refers to, if it is a reference."""
    related = field.related_model
    return related._meta.concrete_model if isinstance(related, type) else None


@cache
def sections() -> list[Section]:
    """All that goes when a campaign is deleted, each table after those it refers to."""
    found: list[Section] = [Section(Campaign, "pk")]
    for owner in found:
        for relation in owner.model._meta.get_fields(include_parents=False, include_hidden=True):
            model = relation.related_model
            if (
                getattr(relation, "on_delete", None) is CASCADE
                and isinstance(model, type)
                and issubclass(model, Model)
                and model is not OneTimeLink
                and not model._meta.auto_created
                and all(model is not each.model for each in found)
            ):
                field = getattr(relation, "field")  # noqa: B009 - a reverse relation has one
                found.append(Section(model, f"{field.name}__{owner.lookup}"))
    by_model = {section.model: section for section in found}
    needs = {
        section.model: [model for field in section.fields if (model := target(field))]
        for section in found
    }
    return [by_model[model] for model in TopologicalSorter(needs).static_order()]
