"""What is posted to make or change a handout."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.forms.changes import NotesField
from characters.limits import MAX_NAME, MAX_NOTES


class HandoutForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=MAX_NAME, required=False)
    text = NotesField(label=_("Text"), max_length=MAX_NOTES, required=False)
    picture = forms.FileField(label=_("Picture"), required=False)
    remove = forms.BooleanField(label=_("Remove the picture"), required=False)
    # A checkbox would read "0" as yes.
    show = forms.BooleanField(label=_("Show"), required=False, widget=forms.HiddenInput)

    def clean_title(self) -> str:
        return " ".join(self.cleaned_data["title"].split())
