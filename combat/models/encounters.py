"""Scenes, which the code calls encounters, and the record of each time one came to the table."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from characters.limits import MAX_NAME, MAX_NOTES
from characters.models import Campaign, StatBlock
from characters.models.campaign import new_key
from combat.models.pictures import MapPicture, release_picture
from combat.rules.cast import MAX_MEMBERS, place_of_fight

MAX_ENCOUNTERS = 500
MAX_FOE_LINES = 40
MAX_SCENE_ROWS = 30
MAX_GROUP = 40
MAX_PLACE = 20


class Encounter(models.Model):
    """A scene as prepared. The table gets copies of its foes and its map, so it can be reset."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    key = models.CharField(max_length=12, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME)
    # What players read in place of the name, which could give the plot away.
    title = models.CharField(_("title for the players"), max_length=MAX_NAME, blank=True)
    notes = models.TextField(_("private notes"), max_length=MAX_NOTES, blank=True)
    backdrop = models.ForeignKey(
        MapPicture, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    position = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("position", "pk")
        constraints = (models.UniqueConstraint(fields=("campaign", "key"), name="encounter_key"),)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.campaign.address, self.key])


@receiver(post_delete, sender=Encounter)
def _on_deleted(instance: Encounter, **_signal: object) -> None:
    release_picture(instance.backdrop_id)


class EncounterFoe(models.Model):
    """A line of an encounter: so many of one creature.

    It follows its bestiary entry. Without one, it has its own `name`, `record` and `notes`.
    """

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="foes")
    block = models.ForeignKey(StatBlock, models.SET_NULL, null=True, related_name="+")
    # The key that its bestiary entry has, had, or will get.
    source = models.CharField(max_length=12, default=new_key)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    record = models.JSONField(default=dict, blank=True)
    notes = models.TextField(max_length=MAX_NOTES, blank=True)
    # Its entry was deleted, where any other line without one was pasted.
    orphaned = models.BooleanField(default=False)
    count = models.PositiveSmallIntegerField(
        _("how many"), default=1, validators=(MinValueValidator(1), MaxValueValidator(MAX_MEMBERS))
    )
    hidden = models.BooleanField(_("hidden"), default=False)
    group = models.CharField(_("morale group"), max_length=MAX_GROUP, blank=True)
    # The first of the line leads its group.
    leader = models.BooleanField(_("leader"), default=False)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.count} x {self.shown_name}"

    def save(self, **options: Any) -> None:
        if self.block:
            self.source = self.block.key
        super().save(**options)

    @property
    def shown_name(self) -> str:
        return self.block.name if self.block else self.name

    @property
    def shown_notes(self) -> str:
        return self.block.notes if self.block else self.notes


@receiver(pre_delete, sender=StatBlock)
def keep_a_copy(instance: StatBlock, origin: object, **_: Any) -> None:
    if not isinstance(origin, Campaign):
        keep_copies(instance.campaign.sheet_kit.block._base_manager.filter(pk=instance.pk))


def keep_copies(blocks: models.QuerySet[StatBlock]) -> None:
    """An encounter stays playable when an entry leaves the bestiary."""
    used = blocks.filter(models.Exists(EncounterFoe.objects.filter(block=models.OuterRef("pk"))))
    for block in used.prefetch_related(*blocks.model.PARTS):
        EncounterFoe.objects.filter(block=block.pk).update(
            block=None, name=block.name, record=block.record(), notes=block.notes, orphaned=True
        )


class SceneRow(models.Model):
    """What the rule set's `scene_form` made of one row."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="scene_rows")
    values = models.JSONField(default=dict)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return str(self.values)


class Appearance(models.Model):
    """An encounter came to the table. It counts while the step of that `version` is not undone.

    One that stays after a fight appears again, for the next.
    A fight with no encounter gets a nameless one, at its first step, to hold its recap's title.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="appearances")
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="appearances")
    version = models.PositiveBigIntegerField()
    # The fight that ran then, or else the next one.
    fight = models.PositiveIntegerField()
    # Empty in those that release 1 stored. Read it as `where`.
    place = models.CharField(max_length=MAX_PLACE, blank=True)
    # It only sent its foes into another scene.
    reinforcement = models.BooleanField(default=False)
    # What the encounter asked for then, which tells what has changed in it since.
    plan = models.JSONField(default=dict, blank=True)
    # They follow the encounter until the fight ends: a recap outlives its encounter.
    name = models.CharField(max_length=MAX_NAME)
    title = models.CharField(max_length=MAX_NAME, blank=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    @property
    def where(self) -> str:
        return self.place or place_of_fight(self.fight)
