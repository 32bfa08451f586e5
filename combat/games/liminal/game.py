"""What Liminal Horror gives to the `combat` app."""

from typing import Any

from django.utils.functional import SimpleLazyObject

from characters.games.liminal.models import fallout_table
from characters.models import Campaign
from combat.games import Game
from combat.games.liminal.forms import SettingsForm
from combat.rules.liminal import RULES
from combat.rules.liminal.tactics import TACTICS


def extra(campaign: Campaign) -> dict[str, Any]:
    """Most screens show no Fallout, so the table is read only when one does."""
    return {"fallout": SimpleLazyObject(lambda: fallout_table(campaign))}


GAME = Game(
    rules=RULES,
    tactics=TACTICS,
    settings_form=SettingsForm,
    extra=extra,
    groups=True,
    aim_panel="declare",
)
