from django import forms
from django.utils.translation import gettext_lazy as _

from combat.rules.cast import MAX_MEMBERS

MAX_PASTE = 20_000


class AddFoesForm(forms.Form):
    """A bestiary entry by its key, or text: names from the bestiary, or stat lines."""

    block = forms.SlugField(label=_("Bestiary"), max_length=12, required=False)
    text = forms.CharField(label=_("Foes"), max_length=MAX_PASTE, required=False)
    count = forms.IntegerField(
        label=_("How many"), min_value=1, max_value=MAX_MEMBERS, required=False
    )
    hidden = forms.BooleanField(required=False)
    allies = forms.BooleanField(required=False)
