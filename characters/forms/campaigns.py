"""Making, renaming and deleting a campaign."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms.people import validate_visible
from characters.limits import MAX_NAME
from characters.models import Campaign
from characters.models.campaign import rule_choices
from characters.registry import default_rules


class CampaignNameForm(forms.Form):
    name = forms.CharField(
        label=_("Campaign name"), max_length=MAX_NAME, validators=[validate_visible]
    )


class NewCampaignForm(CampaignNameForm):
    rules = forms.ChoiceField(
        label=_("Rules"),
        choices=rule_choices,
        initial=default_rules,
        widget=forms.RadioSelect,
        help_text=_("A campaign keeps its rules for good."),
    )
    party = forms.BooleanField(
        label=_("Start with four ready-made characters"), initial=True, required=False
    )


class DeleteCampaignForm(forms.Form):
    confirm = forms.CharField(
        label=_("Type the campaign's name"), widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, campaign: Campaign, posted: QueryDict | None) -> None:
        super().__init__(posted)
        self.campaign = campaign

    def clean_confirm(self) -> str:
        typed: str = self.cleaned_data["confirm"]
        # A page shows a run of spaces as one.
        if typed.split() != self.campaign.name.split():
            raise forms.ValidationError(_("That is not this campaign's name. Nothing was deleted."))
        return typed
