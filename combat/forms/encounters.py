"""The encounter builder, and the page that adds bestiary entries to an encounter."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters import statblocks
from characters.forms.changes import NotesField
from characters.forms.people import validate_visible
from characters.limits import MAX_NAME, MAX_NOTES
from characters.models import Campaign, StatBlock
from combat.forms.commands import INCOMPLETE
from combat.forms.foes import MAX_PASTE
from combat.models.encounters import MAX_GROUP, Encounter, EncounterFoe, SceneRow
from combat.registry import TABLE_KITS
from combat.rules.cast import MAX_MEMBERS
from combat.rules.commands import Refused
from combat.selectors import encounters
from combat.services.encounters import Revision, Values
from combat.services.staging import Cue


def read_cue(posted: QueryDict) -> Cue:
    try:
        return Cue(posted.get("cue", ""))
    except ValueError:
        raise Refused(INCOMPLETE) from None


def _count_field(label: str = "", **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label or _("How many"), min_value=1, max_value=MAX_MEMBERS, **options
    )


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME, validators=[validate_visible])


class DetailsForm(NameForm):
    title = forms.CharField(
        label=_("Title for the players"),
        max_length=MAX_NAME,
        required=False,
        help_text=_("They read it on the stage and in the recap. They never see the name."),
    )
    notes = NotesField(
        label=_("Private notes"),
        max_length=MAX_NOTES,
        required=False,
        widget=forms.Textarea({"rows": 7}),
        help_text=_("Only GMs read these. They can use Markdown, such as **bold** and lists."),
    )


class LineForm(forms.Form):
    count = _count_field()
    hidden = forms.BooleanField(label=_("Hidden"), required=False)


class GroupedLineForm(LineForm):
    group = forms.CharField(label=_("Morale group"), max_length=MAX_GROUP, required=False)
    leader = forms.BooleanField(label=_("Leader"), required=False)


class MoreFoesForm(forms.Form):
    text = forms.CharField(
        label=_("Search the bestiary, or paste a stat line"),
        max_length=MAX_PASTE,
        required=False,
        # Or Back would fill it again with foes that have been added.
        widget=forms.Textarea({"rows": 2, "autocomplete": "off"}),
    )
    block = forms.SlugField(max_length=12, required=False)
    count = _count_field(initial=1, required=False)
    hidden = forms.BooleanField(label=_("Hidden"), required=False)


class Line(NamedTuple):
    foe: EncounterFoe
    stats: str
    form: forms.Form


class Row(NamedTuple):
    row: SceneRow
    form: forms.Form


class Builder:
    """The builder's forms. They are sent as one, so no button loses what was typed elsewhere.

    Only changed fields count, and only of the lines that the page showed: two GMs can edit at once.
    """

    def __init__(self, encounter: Encounter, posted: QueryDict | None = None) -> None:
        rules = encounter.campaign.rules
        kit = TABLE_KITS[rules]
        self.encounter, self._posted = encounter, posted
        self.removed = posted.get("remove", "") if posted else ""
        self.groups = kit.groups
        self.details = self._form(DetailsForm, "about", vars(encounter))
        line_form = GroupedLineForm if kit.groups else LineForm
        self.lines = [
            Line(
                foe,
                statblocks.stat_line(rules, record),
                self._form(line_form, f"foe-{foe.pk}", vars(foe)),
            )
            for foe, record in encounters.lines(encounter)
        ]
        self.more = MoreFoesForm(posted)
        self.rows: list[Row] = []
        self.new_row: forms.Form | None = None
        if kind := kit.scene_form:
            self.rows = [
                Row(row, self._form(kind, f"row-{row.pk}", row.values))
                for row in encounter.scene_rows.all()
            ]
            self.new_row = self._form(kind, "new", {})
            self.new_row.empty_permitted = not (posted and "add_row" in posted)

    def is_valid(self) -> bool:
        parts = [self.details, self.more, self.new_row]
        parts += [line.form for line in self.lines] + [row.form for row in self.rows]
        sent = [form for form in parts if form and form.is_bound and form.prefix != self.removed]
        return not any(form.errors for form in sent)

    def revision(self) -> Revision:
        def edits(form: forms.Form) -> Values | None:
            return None if form.prefix == self.removed else _changes(form)

        return Revision(
            _changes(self.details),
            {line.foe.pk: edits(line.form) for line in self.lines},
            {row.pk: edits(form) for row, form in self.rows},
            self.new_row.cleaned_data if self.new_row and _changes(self.new_row) else None,
        )

    def _form(self, kind: type[forms.Form], prefix: str, values: Values) -> forms.Form:
        shown = self._posted and any(name.startswith(f"{prefix}-") for name in self._posted)
        form = kind(
            self._posted if shown else None,
            prefix=prefix,
            initial={name: values[name] for name in kind.base_fields if name in values},
            use_required_attribute=False,
        )
        for field in form.fields.values():
            field.show_hidden_initial = bool(values)
        return form


def _changes(form: forms.Form) -> Values:
    """The fields of a valid form that its sender changed."""
    return {name: form.cleaned_data[name] for name in form.changed_data} if form.is_bound else {}


class PickForm(forms.Form):
    """How many of each entry go into which encounter."""

    encounter = forms.ModelChoiceField(
        Encounter.objects.none(),
        label=_("Scene"),
        to_field_name="key",
        required=False,
        empty_label=_("A new scene"),
    )
    name = forms.CharField(
        label=_("Name, if it is new"),
        max_length=MAX_NAME,
        validators=[validate_visible],
        required=False,
        help_text=_("You can change it later."),
    )
    hidden = forms.BooleanField(label=_("Hidden"), required=False)

    def __init__(
        self, campaign: Campaign, blocks: Sequence[StatBlock], posted: QueryDict | None
    ) -> None:
        super().__init__(posted)
        choice: Any = self.fields["encounter"]
        choice.queryset = campaign.encounters.order_by("-pk")
        for block in blocks:
            self.fields[f"count-{block.key}"] = _count_field(block.name, initial=1)
        self.order_fields([*(f"count-{block.key}" for block in blocks), "hidden"])
