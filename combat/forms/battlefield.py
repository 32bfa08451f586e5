"""What is posted to a map. A point beyond its edge is taken as the nearest one on it."""

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.maps import layout


class MapForm(forms.Form):
    # A change made on one map must not land on the next.
    map = forms.CharField(label=_("Map"), widget=forms.HiddenInput)


class TokenForm(MapForm):
    token = forms.CharField(label=_("Token"), required=False)
    # The turn that the sender's screen showed.
    turn = forms.CharField(label=_("This turn"), required=False)


class PointForm(TokenForm):
    x = forms.FloatField(label=_("Position"))
    y = forms.FloatField(label=_("Position"))


class BlastForm(PointForm):
    radius = forms.FloatField(
        label=_("Radius in metres"), min_value=layout.MIN_RADIUS, max_value=layout.MAX_RADIUS
    )


class ZoneForm(PointForm):
    x2 = forms.FloatField(label=_("Position"))
    y2 = forms.FloatField(label=_("Position"))
    label = forms.CharField(label=_("Label"), max_length=layout.MAX_LABEL, required=False)


class EraseForm(MapForm):
    zone = forms.CharField(label=_("Zone"))


class SetupForm(MapForm):
    picture = forms.FileField(label=_("Picture"), required=False)
    remove = forms.BooleanField(label=_("Remove the picture"), required=False)
    width = forms.FloatField(
        label=_("Width in metres"),
        min_value=layout.MIN_METRES,
        max_value=layout.MAX_METRES,
        required=False,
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

    def clean_width(self) -> float | None:
        """A file may bring its own scale, or keep the map's."""
        width: float | None = self.cleaned_data["width"]
        if width is None and not self.files:
            raise forms.ValidationError(self.fields["width"].error_messages["required"])
        return width

    def clean_grid(self) -> float:
        grid: float = self.cleaned_data["grid"] or 0
        if 0 < grid < layout.MIN_GRID:
            raise forms.ValidationError(_("A square is at least half a metre wide."))
        return grid
