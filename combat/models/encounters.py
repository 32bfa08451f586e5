"""Encounters prepared ahead, and the record of each time one came to the table."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from characters.models import Campaign, StatBlock
from characters.models.campaign import MAX_NAME, new_key
from characters.models.statblock import MAX_NOTES
from combat.rules.cast import MAX_MEMBERS

MAX_ENCOUNTERS = 500
MAX_FOE_LINES = 40
MAX_SCENE_ROWS = 30
MAX_GROUP = 40


class Encounter(models.Model):
    """A draft that only GMs see. Playing it copies it, so it can be played again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    key = models.CharField(max_length=12, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME)
    # All that players ever read of it.
    title = models.CharField(_("title for the players"), max_length=MAX_NAME, blank=True)
    notes = models.TextField(_("private notes"), max_length=MAX_NOTES, blank=True)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("campaign", "key"), name="encounter_key"),)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{self.campaign.get_absolute_url()}encounters/{self.key}/"


class EncounterFoe(models.Model):
    """A line of an encounter: so many of one bestiary entry."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="foes")
    block = models.ForeignKey(StatBlock, models.CASCADE, related_name="+")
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
        return f"{self.count} x {self.block}"


class SceneRow(models.Model):
    """What the rule set's `scene_form` made of one row."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="scene_rows")
    values = models.JSONField(default=dict)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return str(self.values)


class Appearance(models.Model):
    """An encounter came to the table. It counts while the step of that `version` is not undone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="appearances")
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="appearances")
    version = models.PositiveBigIntegerField()
    # The fight that ran then, or else the next one.
    fight = models.PositiveIntegerField()
    reinforcement = models.BooleanField(default=False)
    # As they were that day: a recap outlives its encounter.
    name = models.CharField(max_length=MAX_NAME)
    title = models.CharField(max_length=MAX_NAME, blank=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name
