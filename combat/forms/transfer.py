"""The upload of a campaign's file."""

from django import forms
from django.utils.translation import gettext_lazy as _


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("Campaign file"), widget=forms.FileInput(attrs={"accept": ".zip"})
    )
