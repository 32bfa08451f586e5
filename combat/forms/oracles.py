"""A pasted random table."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters import dice
from characters.errors import explain
from characters.forms.changes import NotesField
from characters.limits import MAX_NAME
from characters.models import Campaign
from characters.untranslated import UntranslatedError
from combat.models.encounters import Encounter
from combat.models.oracles import Oracle
from combat.oracles.reading import Reading, read


class SourceField(NotesField):
    """It has no maxlength, which would cut a paste in silence. The reader states the limits."""

    def __init__(self, **options: Any) -> None:
        attrs = {"rows": 9, "spellcheck": "false"}
        super().__init__(strip=False, widget=forms.Textarea(attrs), **options)

    def to_python(self, value: object) -> str:
        """A tab at the start is an empty cell."""
        return super().to_python(value).rstrip()


class OracleForm(forms.Form):
    source = SourceField(
        label=_("Entries"),
        help_text=_("Paste a list or a table from a book, a web page or a spreadsheet."),
    )
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME, required=False)
    die = forms.CharField(
        label=_("Die"),
        max_length=dice.MAX_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": _("Automatic"), "autocomplete": "off"}),
    )
    scene = forms.ModelChoiceField(
        Encounter.objects.none(),
        label=_("Keep it with"),
        required=False,
        empty_label=_("The whole campaign"),
        to_field_name="key",
        error_messages={"invalid_choice": _("That scene has been deleted.")},
    )
    by_column = forms.BooleanField(required=False)

    def __init__(
        self, campaign: Campaign, posted: QueryDict | None, oracle: Oracle | None, scene: str = ""
    ) -> None:
        initial: dict[str, object] = {"scene": scene}
        if oracle:
            initial = {name: getattr(oracle, name) for name in ("source", "name", "by_column")}
            initial |= {"die": oracle.chosen_die, "scene": getattr(oracle.encounter, "key", "")}
        super().__init__(posted, initial=initial, auto_id="oracle-%s")
        # The dialog selects what it focuses, and one key would then replace a saved table.
        self.fields["source"].widget.attrs["autofocus"] = oracle is None
        self.fields["scene"].queryset = campaign.encounters.only("key", "name", "campaign")  # type: ignore[attr-defined]

    @cached_property
    def outcome(self) -> Reading | str:
        """What the text reads as, or why it cannot be read, or "" while there is none."""
        source = self.fields["source"].to_python(self["source"].value()) or ""
        try:
            return read(source, (self["die"].value() or "").strip()) if source else ""
        except UntranslatedError as error:
            return explain(error)
