"""A campaign that is ready to fight."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from characters import campaigns, games
from characters.access import as_gm
from characters.models import Campaign
from characters.writing import writing
from combat.games import game
from combat.rules.rulings import Enter
from combat.services import sheets
from combat.services.play import perform


@dataclass(frozen=True)
class Demo:
    campaign: Campaign
    hidden: list[str]


def create(owner: User, rules: str) -> Demo:
    name = _("Demo: %(rules)s") % {"rules": games.game(rules).title}
    with writing():
        campaign, foes = campaigns.create(owner, name, rules, party=True)
        arrivals = [
            arrival
            for block, number, hidden, leader in foes
            for arrival in sheets.copies(
                block.name, block.record(), number, hidden=hidden, leader=leader, source=block.key
            )
        ]
        scene = {"rows": game(rules).demo_scene()}
        perform(as_gm(campaign, owner), Enter(arrivals=arrivals, scene=scene))
    return Demo(campaign, [foe.block.name for foe in foes if foe.hidden])
