from django import forms
from django.utils.translation import gettext_lazy as _

from characters.faces import emblems


class FaceForm(forms.Form):
    # For every copy of a foe.
    kin = forms.BooleanField(required=False)


class EmblemForm(FaceForm):
    """No emblem is the automatic one."""

    emblem = forms.ChoiceField(
        label=_("Emblem"),
        choices=lambda: [(key, key) for key in emblems.catalogue()],
        required=False,
    )


class PortraitForm(FaceForm):
    portrait = forms.FileField(label=_("Portrait"))
