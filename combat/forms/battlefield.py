"""What is posted to a map. A point beyond its edge is taken as the nearest one on it."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from combat import layout
from combat.rules.commands import Refused, gettext_noop


class MapForm(forms.Form):
    # A change made on one map must not land on the next.
    map = forms.CharField(label=_("Map"), widget=forms.HiddenInput)

    @classmethod
    def read(cls, request: HttpRequest) -> dict[str, Any]:
        """The posted values. Raises Refused."""
        form = cls(request.POST, request.FILES)
        for name, problems in form.errors.items():
            raise Refused(
                gettext_noop("%(field)s: %(problem)s"),
                field=str(form[name].label),
                problem=str(problems[0]),
            )
        return form.cleaned_data


class TokenForm(MapForm):
    token = forms.CharField(required=False)
    # The turn that the sender's screen showed.
    turn = forms.CharField(required=False)


class PointForm(TokenForm):
    x = forms.FloatField()
    y = forms.FloatField()


class BlastForm(PointForm):
    radius = forms.FloatField(
        label=_("Radius in metres"), min_value=layout.MIN_RADIUS, max_value=layout.MAX_RADIUS
    )


class ZoneForm(PointForm):
    x2 = forms.FloatField()
    y2 = forms.FloatField()
    label = forms.CharField(label=_("Label"), max_length=layout.MAX_LABEL, required=False)


class EraseForm(MapForm):
    zone = forms.CharField(label=_("Zone"))


class SetupForm(MapForm):
    picture = forms.FileField(
        label=_("Picture"), required=False, widget=forms.FileInput({"accept": "image/*"})
    )
    remove = forms.BooleanField(label=_("Remove the picture"), required=False)
    width = forms.FloatField(
        label=_("Width in metres"), min_value=layout.MIN_METRES, max_value=layout.MAX_METRES
    )
    height = forms.FloatField(
        label=_("Height in metres"),
        min_value=layout.MIN_METRES,
        max_value=layout.MAX_METRES,
        required=False,
    )
    grid = forms.FloatField(
        label=_("Grid square in metres"), min_value=0, max_value=layout.MAX_GRID, required=False
    )

    def clean_grid(self) -> float:
        grid: float = self.cleaned_data["grid"] or 0
        if 0 < grid < layout.MIN_GRID:
            raise forms.ValidationError(_("A square is at least half a metre wide."))
        return grid
