"""Skill names. A known skill is stored under its English name and shown in the reader's language.

So a rule that asks for Dodge finds it on a sheet where someone typed “Esquive”. Any other name
is stored and shown as typed.
"""

from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext

from characters.untranslated import gettext_noop

# Each known skill, with its French name, its Italian name and any other that is read as it.
KNOWN: dict[str, tuple[str, ...]] = {
    gettext_noop("Athletics"): ("Athlétisme", "Atletica"),
    gettext_noop("Mobility"): ("Mobilité", "Mobilità"),
    gettext_noop("Dodge"): ("Esquive", "Schivata", "Schivare"),
    gettext_noop("Brawl"): ("Bagarre", "Rissa"),
    gettext_noop("Swords"): ("Épées", "Spade"),
    gettext_noop("Axes"): ("Haches", "Asce"),
    gettext_noop("Knives"): ("Couteaux", "Coltelli"),
    gettext_noop("Polearms"): ("Armes d'hast", "Armi in asta"),
    gettext_noop("Clubs"): ("Masses", "Mazze"),
    gettext_noop("Bows"): ("Arcs", "Archi"),
    gettext_noop("Magic"): ("Magie", "Magia"),
    gettext_noop("Stealth"): ("Discrétion", "Furtività"),
    gettext_noop("Perception"): ("Perception", "Percezione"),
    gettext_noop("Persuasion"): ("Persuasion", "Persuasione"),
    gettext_noop("Medicine"): ("Médecine", "Medicina"),
    gettext_noop("Lore"): ("Érudition", "Erudizione"),
}
_UNACCENTED = str.maketrans("éèà\N{RIGHT SINGLE QUOTATION MARK}", "eea'")


def _fold(name: str) -> str:
    return name.casefold().translate(_UNACCENTED)


_STORED = {_fold(name): known for known, others in KNOWN.items() for name in (known, *others)}


def stored_name(typed: str) -> str:
    name = " ".join(typed.split())
    if found := _STORED.get(_fold(name)):
        return found
    return next((known for known in KNOWN if _fold(gettext(known)) == _fold(name)), name)


def shown_name(stored: str) -> str:
    return gettext(stored) if stored in KNOWN else stored


class SkillFormField(forms.CharField):
    def prepare_value(self, value: object) -> object:
        return shown_name(value) if isinstance(value, str) else value

    def to_python(self, value: object) -> str:
        return stored_name(super().to_python(value) or "")


class SkillField(models.CharField):  # type: ignore[type-arg]
    """The name of a skill, typed in any language."""

    def to_python(self, value: object) -> object:
        return stored_name(value) if isinstance(value, str) else super().to_python(value)

    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return super().formfield(*args, **{"form_class": SkillFormField, **kwargs})

    def deconstruct(self) -> Any:
        # To the database it is plain text, so migrations need not import this module.
        name, _path, args, kwargs = super().deconstruct()
        return name, "django.db.models.CharField", args, kwargs
