"""Maps. They lie outside the history: no rule reads one, and Undo moves no token."""

from typing import Any

import pydantic
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _

from characters.models import Campaign
from characters.models.campaign import new_key
from combat import pictures
from combat.layout import Layout
from combat.models.encounters import Encounter
from combat.rules import formats


class Battlefield(models.Model):
    """Either an encounter's prepared map, or the map of one `fight` at the table."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battlefields")
    key = models.CharField(max_length=12, default=new_key, editable=False)
    encounter = models.OneToOneField(Encounter, models.CASCADE, null=True, blank=True)
    fight = models.PositiveIntegerField(null=True, blank=True)
    # The step that brought its encounter to the table, or 0. Undoing that takes the map away.
    version = models.PositiveBigIntegerField(default=0)
    on = models.BooleanField(default=True)
    contents = models.JSONField(default=dict, blank=True)
    # A file in MEDIA_ROOT, which copies of the map share, and its height over its width.
    picture = models.CharField(
        max_length=50, blank=True, validators=(RegexValidator(pictures.NAME),)
    )
    aspect = models.FloatField(
        default=1,
        validators=(
            MinValueValidator(1 / (pictures.MAX_ASPECT + 1)),
            MaxValueValidator(pictures.MAX_ASPECT + 1),
        ),
    )

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.key

    def clean(self) -> None:
        try:
            self.layout()
        except pydantic.ValidationError:
            raise ValidationError(_("A map is damaged.")) from None

    def layout(self) -> Layout:
        return formats.load(Layout, self.contents)


def release_picture(name: str) -> None:
    """Delete a file once the transaction has committed, unless a map still shows it."""
    if name:
        transaction.on_commit(lambda: _discard_unused(name), robust=True)


def _discard_unused(name: str) -> None:
    if not Battlefield.objects.filter(picture=name).exists():
        pictures.discard(name)


@receiver(post_delete, sender=Battlefield)
def _on_deleted(instance: Battlefield, **_signal: Any) -> None:
    release_picture(instance.picture)
