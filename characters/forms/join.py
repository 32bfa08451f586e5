from django import forms
from django.utils.translation import gettext_lazy as _

from characters.forms.people import validate_visible
from characters.limits import MAX_NAME

ROLL = "roll"
OWN = "own"


class JoinForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=MAX_NAME,
        validators=[validate_visible],
        widget=forms.TextInput(attrs={"autocomplete": "nickname", "autofocus": True}),
    )
    character = forms.SlugField(max_length=20, required=False)
    # Drawn when the page is, to tell a second tap on Join from a second player.
    ticket = forms.SlugField(max_length=40, required=False, widget=forms.HiddenInput)
