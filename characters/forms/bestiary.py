"""The two steps of an import, and the making of a character from an entry."""

from collections.abc import Sequence

import pydantic
from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.errors import explain
from characters.forms.people import validate_visible
from characters.forms.preview import Decisions, Preview, Row
from characters.limits import MAX_NAME
from characters.services.promotion import Kind
from characters.services.storing import Clash
from characters.statblocks import Creature, UnreadableError
from characters.statblocks.reading import MAX_BYTES
from characters.statblocks.source import decode

CLASHES = (
    (Clash.SKIP.value, _("Skip the new one")),
    (Clash.REPLACE.value, _("Replace the old one")),
    (Clash.KEEP.value, _("Keep both")),
)


class SourceField(forms.CharField):
    """Pasted text, to the letter: its first blank lines count towards line numbers."""

    def to_python(self, value: object) -> str:
        try:
            return decode(str(value or "").replace("\r\n", "\n"))
        except UnreadableError as error:
            raise ValidationError(explain(error)) from None


class SourceForm(forms.Form):
    source = SourceField(
        label=_("Paste stat blocks"),
        required=False,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        help_text=_("Text, Markdown, CSV or JSON. Save a spreadsheet as CSV first."),
    )

    def clean(self) -> dict[str, object]:
        if self.errors:
            return self.cleaned_data
        pasted, file = self.cleaned_data["source"], self.cleaned_data["file"]
        if file and pasted.strip():
            raise ValidationError(gettext("Give either text or a file, not both."))
        try:
            source = decode(file.read(MAX_BYTES + 1)) if file else pasted
        except UnreadableError as error:
            raise ValidationError({"file": explain(error)}) from None
        if not source.strip():
            raise ValidationError(gettext("Paste some stat blocks, or choose a file."))
        return {"source": source}


class ReviewForm(forms.Form):
    """The preview's own fields. Each row shown adds `text-N`, `choice-N` and `kind-N`."""

    decisions = forms.CharField(required=False)
    clash = forms.ChoiceField(choices=CLASHES, required=False)
    ticket = forms.SlugField(max_length=40, required=False)
    # The button that makes every row a creature, or a character.
    every = forms.TypedChoiceField(
        choices=[(kind, kind) for kind in Kind], coerce=Kind, required=False, empty_value=None
    )

    def clean_decisions(self) -> Decisions:
        try:
            return Decisions.model_validate_json(self.cleaned_data["decisions"] or "{}")
        except pydantic.ValidationError:
            raise ValidationError(gettext("The preview was damaged. Start again.")) from None

    def clean_clash(self) -> Clash:
        return Clash(self.cleaned_data["clash"] or Clash.SKIP)

    def decided(self, preview: Preview, kind: Kind | None) -> Decisions:
        """The decisions from other pages of the preview, and those from this one.

        `kind` is what the GM set out to import.
        """
        decisions: Decisions = self.cleaned_data["decisions"]
        every = self.cleaned_data["every"]
        decisions.kind = every or decisions.kind or kind
        if every:
            decisions.kinds.clear()
        for row in preview.rows:
            if not every and (switched := self.switched(row)):
                decisions.kinds[row.number] = switched
            if (choice := self.data.get(f"choice-{row.number}")) is not None:
                decisions.choices[row.number] = choice
            if (text := self.data.get(f"text-{row.number}")) is None:
                continue
            text = text.replace("\r\n", "\n").replace("\0", "").strip()
            if text in ("", row.uncorrected.strip()):
                decisions.texts.pop(row.number, None)
            else:
                decisions.texts[row.number] = text
        return decisions

    def switched(self, row: Row) -> Kind | None:
        """What this row has just been made. The option that it was shown with has no value."""
        return kind_named(self.data.get(f"kind-{row.number}"))


def kind_named(value: object) -> Kind | None:
    return next((kind for kind in Kind if kind == value), None)


class PromotionForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME, validators=[validate_visible])
    with_notes = forms.BooleanField(
        label=_("Copy my notes to the sheet"),
        required=False,
        help_text=_("The character's player can read and edit these."),
    )
    remove = forms.BooleanField(
        label=_("Take it out of the bestiary"),
        required=False,
        help_text=_("Scenes keep their own copies. Notes that are not copied are lost."),
    )

    def __init__(self, posted: QueryDict | None, characters: Sequence[Creature]) -> None:
        super().__init__(posted, label_suffix="")
        if len(characters) == 1:
            self.fields["name"].initial = characters[0].name
        else:
            del self.fields["name"]
        if not any(each.notes for each in characters):
            del self.fields["with_notes"]
