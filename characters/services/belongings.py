"""The database tables that hold a campaign, found from the models' references."""

from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.db.models import CASCADE, BinaryField, Field, Model, QuerySet

from characters.models import Campaign, OneTimeLink

# In one query or transaction. A picture can weigh as much as a thousand other rows.
ROWS_AT_ONCE = 200
PICTURES_AT_ONCE = 1


@dataclass(frozen=True)
class Belonging:
    """One database table. `lookup` leads from its rows to their campaign's id."""

    model: type[Model]
    lookup: str

    def of(self, campaign: int) -> QuerySet[Model]:
        return self.model._base_manager.filter(**{self.lookup: campaign})

    @property
    def at_once(self) -> int:
        fields = self.model._meta.local_fields
        pictures = any(isinstance(each, BinaryField) and not each.null for each in fields)
        return PICTURES_AT_ONCE if pictures else ROWS_AT_ONCE


def target(field: Field[Any, Any]) -> type[Model] | None:
    """The model that a field refers to, if it is a reference."""
    related = field.related_model
    return related._meta.concrete_model if isinstance(related, type) else None


@cache
def belongings() -> list[Belonging]:
    """All that goes with a campaign but its links and GMs, each table after those it refers to."""
    found = [Belonging(Campaign, "pk")]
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
                found.append(Belonging(model, f"{field.name}__{owner.lookup}"))
    by_model = {each.model: each for each in found}
    needs = {
        model: [
            to for field in model._meta.local_fields if (to := target(field)) in by_model and to
        ]
        for model in by_model
    }
    return [by_model[model] for model in TopologicalSorter(needs).static_order()]
