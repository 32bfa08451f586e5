"""The faces that people have chosen. Anyone else gets an emblem by their name."""

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone

from characters.errors import explain
from characters.models.campaign import Campaign
from characters.pictures import converting
from characters.pictures.terms import PictureError

# For each campaign.
MAX_PORTRAITS = 300
# Larger pictures are scaled down to this many pixels a side.
PORTRAIT_SIDE = 512

# Keys go into addresses.
_KEY = RegexValidator(r"\A[A-Za-z0-9_-]+\Z")


class ChosenFace(models.Model):
    """An emblem or a portrait. With neither, a foe wears the automatic face and not its kin's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="faces")
    # A stat block's key, the `source` that the copies of a foe share, or one foe's id.
    wearer = models.CharField(max_length=12)
    chosen = models.DateTimeField(default=timezone.now)
    emblem = models.CharField(max_length=12, blank=True)
    # The key of `content`. Each upload gets a new one, so a browser fetches it once.
    portrait = models.CharField(max_length=12, blank=True, validators=(_KEY,))
    content = models.BinaryField(default=b"")

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("campaign", "wearer"), name="face_wearer"),)

    def __str__(self) -> str:
        return self.wearer

    def clean(self) -> None:
        """Bytes from a file are trusted no more than an upload."""
        if not self.portrait:
            self.content = b""
            return
        try:
            self.content = converting.adopt(bytes(self.content), PORTRAIT_SIDE).content
        except PictureError as refusal:
            raise ValidationError(explain(refusal)) from None
