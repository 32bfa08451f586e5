"""What is posted to make or change a handout."""

from django import forms
from django.utils.text import normalize_newlines
from django.utils.translation import gettext_lazy as _

from characters.limits import MAX_NAME, MAX_NOTES


class _Lines(forms.CharField):
    def to_python(self, value: object) -> str:
        """A browser sends each line break as two characters, which would count twice."""
        return normalize_newlines(super().to_python(value) or "")


class HandoutForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=MAX_NAME, required=False)
    text = _Lines(label=_("Text"), max_length=MAX_NOTES, required=False)
    picture = forms.FileField(label=_("Picture"), required=False)
    remove = forms.BooleanField(label=_("Remove the picture"), required=False)
    # A checkbox would read "0" as yes.
    show = forms.BooleanField(label=_("Show"), required=False, widget=forms.HiddenInput)

    def clean_title(self) -> str:
        return " ".join(self.cleaned_data["title"].split())
