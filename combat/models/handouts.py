"""Handouts, and who has them. They lie outside the history: Undo takes none back."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from characters.limits import MAX_NAME, MAX_NOTES
from characters.models import Campaign
from characters.models.campaign import new_key
from combat.models.encounters import Encounter
from combat.models.pictures import MapPicture, release_picture

MAX_HANDOUTS = 1000
MAX_IN_A_SCENE = 50


class Handout(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    key = models.CharField(max_length=12, default=new_key, editable=False)
    # None if it was made with no scene open, or has outlived its scene in someone's hands.
    encounter = models.ForeignKey(
        Encounter, models.SET_NULL, null=True, blank=True, related_name="handouts"
    )
    title = models.CharField(max_length=MAX_NAME)
    text = models.TextField(blank=True, validators=(MaxLengthValidator(MAX_NOTES),))
    picture = models.ForeignKey(
        MapPicture, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # Rises with each edit, so that a screen which has it open fetches it again.
    revision = models.PositiveIntegerField(default=0)
    # When it was last shown to everyone, in milliseconds since 1970, or 0.
    for_all = models.PositiveBigIntegerField(default=0)
    # The key of each seat that it was shown to, and likewise when. A later arrival is not here.
    readers = models.JSONField(default=dict, blank=True)
    # The table's version when it was last shown or taken back.
    version = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("campaign", "key"), name="handout_key"),)

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        readers = self.readers.items()
        sound = all(seat.isalnum() and type(when) is int for seat, when in readers)
        if not (sound and self.title and (self.text or self.picture_id)):
            raise ValidationError(_("A handout is damaged."))

    def shown_to(self, seat: str) -> int:
        """When that seat was last shown it, or 0 if it does not have it. A watcher has no seat."""
        return int(self.readers.get(seat, self.for_all))


@receiver(post_delete, sender=Handout)
def _on_deleted(instance: Handout, **_signal: object) -> None:
    release_picture(instance.picture_id)
