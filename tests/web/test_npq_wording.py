"""NPQ's screens name what happened, and offer only what can work."""

import pytest
from django.utils.html import strip_tags

from combat.rules.ask import Event
from combat.rules.cast import Side
from combat.rules.npq import commands as c
from combat.rules.npq import gm_commands as gm
from tests.rules.npq.cast import arrival, fight
from tests.tables import worded
from tests.web.npq_scenes import begin, named
from tests.web.pressing import Screen

MAREN, CAPTAIN = "Maren Holt", "Bandit captain"


def read(event, *, gm):
    [entry] = worded([event], "npq", gm=gm)
    return " ".join(strip_tags(entry.html).split())


@pytest.mark.parametrize(
    ("dodge", "right", "wrong"), [(1, "dodge", "parry"), (0, "parry", "dodge")]
)
def test_a_full_dodge_is_never_called_a_full_parry(npq, dodge, right, wrong):
    begin(npq, MAREN, CAPTAIN)
    pia, maren = npq.players[0], named(npq, MAREN).id
    pia.act("defend", actor=maren, points=2, dodge=dodge)
    assert Screen(npq.gm).find("Undo").text.endswith("full defence")
    seen = [pia.get("panel/defence/", member=maren), npq.gm.get("panel/member/", member=maren)]
    seen = [reply.text for reply in seen] + [npq.watcher.screen()]
    assert all(f"Full {right}" in html and f"Full {wrong}" not in html for html in seen)
    npq.gm.act("overrule", member=maren, full_parry=3)
    npq.gm.act("attack", actor=named(npq, CAPTAIN).id, target=maren)
    log = Screen(npq.watcher).text
    assert f"Full {right} 2 → 3" in log
    assert f"Full {right}. Threshold" in log
    assert f"Full {wrong}" not in log


def test_a_failed_early_cast_names_its_spell_and_cost_to_those_who_may_know():
    def failure(caster):
        scene = fight(caster, "bran")
        scene["isa"].sheet.will = 5
        scene["isa"].part.pool = 4
        scene.do(gm.Overrule(member="isa", effort=3))
        scene.do(c.CastSpell(actor="isa", spell=0, early=True), 1, 1)
        return scene.told("early")[-1]

    ours, theirs = failure("isa"), failure(arrival("isa", side=Side.FOES, character=False))
    for text in (read(ours, gm=False), read(theirs, gm=True)):
        assert "Isa casts Ward early, and it fails: 3 of 5 points are lost. 3 effort" in text
    assert theirs.public == {"id": "isa", "name": "Isa", "passed": False}
    # As it was stored before it had those facts.
    bare = Event("early", "N20", theirs.public, theirs.public)
    assert "Isa casts early, and the spell fails." in read(bare, gm=True)


def test_a_reflex_test_is_offered_only_if_its_dice_can_pass(npq):
    begin(npq, CAPTAIN, MAREN)
    pia, maren = npq.players[0], named(npq, MAREN)
    weapon = maren.sheet.weapons[0]
    best = 6 * (maren.sheet.agility + maren.sheet.score(weapon.skill))
    for difficulty, offered in ((best, True), (best + 1, False)):
        npq.gm.post("settings/", reflex_difficulty=difficulty)
        assert npq.state.settings.reflex_difficulty == difficulty
        npq.gm.act("overrule", member=maren.id, full_parry=1)
        panel = pia.get("panel/defence/", member=maren.id).text
        assert panel.count('value="reflex_test"') == (2 if offered else 0)
        npq.gm.act("undo")
        npq.gm.act("attack", actor=named(npq, CAPTAIN).id, target=maren.id)
        assert Screen(pia).offers("For 1 effort")
        assert Screen(pia).offers("Free, if") is offered
        npq.gm.act("undo")
    pia.act("set_order", actor=maren.id, defence="reflex_test")
    assert "cannot pass" in pia.screen()
