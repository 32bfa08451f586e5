"""A campaign's large pictures: maps, backdrops and handouts."""

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

from characters.errors import explain
from characters.models import Campaign
from characters.models.campaign import new_key
from characters.pictures.terms import PictureError
from combat.maps import pictures

# For each campaign.
MAX_PICTURES = 1000

# Keys go into addresses and element ids.
KEY = RegexValidator(r"\A[A-Za-z0-9_-]+\Z")


class MapPicture(models.Model):
    """It never changes, so copies of a map or scene share it and a browser fetches it once."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="map_pictures")
    key = models.CharField(max_length=12, default=new_key, editable=False, validators=(KEY,))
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


def key_of(picture: int | None) -> str:
    """That of the picture with this id, or "" for none."""
    if picture is None:
        return ""
    return MapPicture.objects.filter(pk=picture).values_list("key", flat=True).first() or ""


def release_picture(picture: int | None) -> None:
    """Delete the picture with this id, unless a row still refers to it."""
    if picture is None:
        return
    unused = MapPicture.objects.filter(pk=picture)
    for relation in MapPicture._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            users = relation.field.model._base_manager.filter(**{relation.field.name: picture})
            unused = unused.filter(~models.Exists(users))
    unused.only("pk").delete()
