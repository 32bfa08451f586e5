"""What NPQ gives to the `combat` app."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from combat.games.npq.beats import direct
from combat.games.npq.forms import SettingsForm, StakeForm
from combat.games.npq.words import FIELD_NAMES
from combat.registry import TableKit
from combat.rules.commands import Command
from combat.rules.npq import RULES
from combat.rules.npq.commands import Bid, LateBid
from combat.rules.npq.gm_commands import DropStake
from combat.rules.npq.prompts import TURN
from combat.rules.npq.sheet import Sheet
from combat.rules.npq.state import State
from combat.rules.npq.tactics import TACTICS


def demo_scene() -> list[dict[str, object]]:
    blank: dict[str, object] = {"skill": "", "attribute": "", "difficulty": None, "hidden": False}
    rows: list[dict[str, object]] = [
        {"kind": "constraint", "text": _("Keep your footing on the wet planks"), "cost": 1},
        {
            "kind": "opportunity",
            "text": _("Drop the toll gate on them"),
            "cost": 2,
            "skill": "Athletics",
            "attribute": "strength",
            "difficulty": 15,
        },
        {"kind": "risk", "text": _("The middle span is rotten"), "cost": 2, "hidden": True},
    ]
    return [blank | row for row in rows]


def withdraw(state: State, rows: Sequence[Mapping[str, object]]) -> list[Command]:
    wanted = [(row.get("kind"), row.get("text"), row.get("cost")) for row in rows]
    commands: list[Command] = []
    for stake in state.stakes:
        if (stake.kind, stake.text, stake.cost) in wanted:
            wanted.remove((stake.kind, stake.text, stake.cost))
            commands.append(DropStake(stake=stake.id))
    return commands


KIT = TableKit(
    rules=RULES,
    sheet=Sheet,
    tactics=TACTICS,
    settings_form=SettingsForm,
    field_names=FIELD_NAMES,
    director=direct,
    alternatives=(TURN, (Bid, LateBid)),
    scene_form=StakeForm,
    withdraw=withdraw,
    demo_scene=demo_scene,
    aim_panel="held",
)
