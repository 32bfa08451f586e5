"""Random tables. They are called oracles in the code, where a `Table` is where people play."""

from django.core.exceptions import ValidationError
from django.db import models

from characters import dice
from characters.errors import explain
from characters.limits import MAX_NAME
from characters.models import Campaign
from characters.models.campaign import new_key
from characters.untranslated import UntranslatedError
from combat.models.encounters import Encounter
from combat.oracles.reading import MAX_SOURCE, Reading, read

MAX_ORACLES = 1000
# Of one scene, or of the campaign as a whole.
MAX_LISTED = 100


class Oracle(models.Model):
    """Keeps the text as it was pasted, and reads it at each roll.

    With the key of one of the kit's `oracles` it replaces that one, or without a text deletes it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="oracles")
    # None for a table of the whole campaign.
    encounter = models.ForeignKey(Encounter, models.CASCADE, null=True, related_name="oracles")
    key = models.CharField(max_length=12, default=new_key, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    source = models.TextField(max_length=MAX_SOURCE, blank=True)
    # The GM's correction, if any, and the die that is rolled.
    chosen_die = models.CharField(max_length=dice.MAX_LENGTH, blank=True)
    die = models.CharField(max_length=dice.MAX_LENGTH, blank=True)
    by_column = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("campaign", "key"), name="oracle_key"),)

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        try:
            self.die = self.read().die.notation if self.source else ""
        except UntranslatedError as error:
            raise ValidationError(explain(error)) from None

    def read(self) -> Reading:
        return read(self.source, self.chosen_die)
