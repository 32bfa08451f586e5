"""Encounters, made and played through the GM's pages."""

from combat.rules.npq.gm_commands import DropStake
from combat.rules.rulings import Remove
from combat.services import encounters
from combat.services.history import changing
from tests.web.sheet_forms import fields_of

PASTED = {
    "liminal": "Lamplighter: 7 HP, 9 STR, 11 DEX, 8 CTRL, pole (d6)",
    "npq": "Lamplighter: Strength 3, Agility 2, Endurance 2; Weapons: pole (d8)",
}


def clear(group):
    """Send the demo's foes and stakes away, without a fight."""
    with changing(group.campaign) as history:
        for foe in history.state.members.values():
            if foe.side == "foes":
                history.run(Remove(member=foe.id))
        for stake in getattr(history.state, "stakes", ()):
            history.run(DropStake(stake=stake.id))


def forget_scenes(group):
    """Delete the demo's scenes and their pictures. Its foes stay at the table."""
    for scene in group.campaign.encounters.all():
        encounters.delete(scene)


def creature(group, name):
    game = group.campaign.sheet_kit
    model = game.block._base_manager.filter(campaign=group.campaign, is_character=False).first()
    return game.block.from_record(group.campaign, model.record(), name=name)


class Draft:
    def __init__(self, group, name="The cellar", encounter=None):
        self.group, self.client = group, group.gm.client
        if encounter is None:
            assert group.gm.post("encounters/", name=name).status_code == 302
        self.encounter = encounter or group.campaign.encounters.last()
        self.url = self.encounter.get_absolute_url()
        self.route = f"encounters/{self.encounter.key}/"

    def fields(self):
        return fields_of(self.client.get(self.url))

    def post(self, typed, fields=None):
        return self.client.post(self.url, (fields or self.fields()) | typed)

    def save(self, typed, fields=None):
        reply = self.post(typed, fields)
        assert reply.status_code == 302, reply.text
        self.encounter.refresh_from_db()
        return self

    def add(self, text, **more):
        return self.save({"text": text, "add_foes": "", **more})

    def line(self, place=0):
        return f"foe-{self.encounter.foes.all()[place].pk}"

    def lines(self):
        return [(each.count, each.shown_name) for each in self.encounter.foes.all()]

    def play(self, cue="start", **how):
        return self.group.gm.act("", route=f"{self.route}play/", cue=cue, **how)

    def refused(self, cue="start"):
        return self.group.gm.refused("", route=f"{self.route}play/", cue=cue)
