"""A campaign that is ready to fight."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from characters.access import as_gm
from characters.models import Campaign
from characters.registry import SHEET_KITS
from characters.services import campaigns
from characters.services.transactions import writing
from combat.registry import TABLE_KITS
from combat.rules.rulings import Enter
from combat.services import sheets
from combat.services.play import perform


@dataclass(frozen=True)
class Demo:
    campaign: Campaign
    hidden: list[str]


def create(owner: User, rules: str) -> Demo:
    name = _("Demo: %(rules)s") % {"rules": SHEET_KITS[rules].title}
    with writing():
        campaign, foes = campaigns.create(owner, name, rules, party=True)
        arrivals = [
            arrival
            for block, number, hidden, leader in foes
            for arrival in sheets.copies(
                block.name,
                block.record(),
                number,
                block.notes,
                hidden=hidden,
                leader=leader,
                source=block.key,
            )
        ]
        scene = {"rows": TABLE_KITS[rules].demo_scene()}
        perform(as_gm(campaign, owner), Enter(arrivals=arrivals, scene=scene))
    return Demo(campaign, [foe.block.name for foe in foes if foe.hidden])


def create_all(owner: User) -> Campaign:
    """One for each rule set. Returns the first."""
    demos = [create(owner, name) for name in SHEET_KITS]
    return demos[0].campaign
