"""A recap's title."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.forms.people import validate_visible
from characters.limits import MAX_NAME


class TitleForm(forms.Form):
    title = forms.CharField(
        label=_("Title for the players"),
        max_length=MAX_NAME,
        required=False,
        validators=[validate_visible],
    )
