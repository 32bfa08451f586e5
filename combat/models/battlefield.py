"""Maps. They lie outside the history: no rule reads one, and Undo moves no token."""

import json

import pydantic
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from characters.errors import explain
from characters.models import Campaign
from characters.models.campaign import new_key
from characters.pictures.terms import PictureError
from combat.maps import pictures
from combat.maps.layout import Layout
from combat.models.encounters import Encounter
from combat.rules import formats

# For each campaign.
MAX_PICTURES = 100

# Keys go into addresses and element ids.
_KEY = RegexValidator(r"\A[A-Za-z0-9_-]+\Z")


class MapPicture(models.Model):
    """It never changes, so the copies of a map share it and a browser fetches it once."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="map_pictures")
    key = models.CharField(max_length=12, default=new_key, editable=False, validators=(_KEY,))
    # Height over width.
    aspect = models.FloatField(default=1)
    content = models.BinaryField()

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("campaign", "key"), name="picture_key"),)

    def __str__(self) -> str:
        return self.key

    def clean(self) -> None:
        """Bytes from a file are trusted no more than an upload."""
        content = self.content if isinstance(self.content, bytes | memoryview) else b""
        try:
            picture = pictures.adopt(bytes(content))
        except PictureError as refusal:
            raise ValidationError(explain(refusal)) from None
        self.content, self.aspect = picture.content, picture.aspect


class Battlefield(models.Model):
    """Either an encounter's prepared map, or the map of one `fight` at the table."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battlefields")
    key = models.CharField(max_length=12, default=new_key, editable=False, validators=(_KEY,))
    encounter = models.OneToOneField(Encounter, models.CASCADE, null=True, blank=True)
    fight = models.PositiveIntegerField(null=True, blank=True)
    # The step that brought its encounter to the table, or 0. Undoing that takes the map away.
    version = models.PositiveBigIntegerField(default=0)
    on = models.BooleanField(default=True)
    contents = models.JSONField(default=dict, blank=True)
    picture = models.ForeignKey(MapPicture, models.SET_NULL, null=True, blank=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.key

    def clean(self) -> None:
        try:
            layout = self.layout()
        except pydantic.ValidationError:
            raise ValidationError(_("A map is damaged.")) from None
        owners = {each.campaign_id for each in (self.encounter, self.picture) if each}
        placed = (self.encounter is None) != (self.fight is None)
        # PostgreSQL stores no NUL.
        storable = "\\u0000" not in json.dumps(formats.dump(layout)).replace("\\\\", "")
        if not (placed and storable and layout.sound() and owners <= {self.campaign_id}):
            raise ValidationError(_("A map is damaged."))
        self.contents = formats.dump(layout)

    def layout(self) -> Layout:
        return formats.load(Layout, self.contents)


def release_picture(picture: int | None) -> None:
    """Delete the picture with this id, unless a map still shows it."""
    if picture is not None:
        MapPicture.objects.filter(pk=picture, battlefield=None).only("pk").delete()


@receiver(post_delete, sender=Battlefield)
def _on_deleted(instance: Battlefield, **_signal: object) -> None:
    release_picture(instance.picture_id)
