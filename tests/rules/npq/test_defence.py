"""Where the ways of meeting an attack combine."""

import pytest

from combat.rules.commands import Refused
from combat.rules.npq import commands as c
from combat.rules.npq import gm_commands as gm
from combat.rules.npq.defence import Reaction, foreseen
from combat.rules.npq.wounds import TREE
from combat.rules.rulings import Configure
from tests.rules.npq.cast import Scene, arrival, fight

SWING = c.Attack(actor="ogre", target="bran")
THROW = c.Attack(actor="ogre", target="bran", weapon=1)


def test_n2_a_stated_threshold_is_not_rolled_and_is_at_least_1():
    scene = Scene(arrival("bran", record={"threshold": 0}), rolled_threshold=True)
    scene.do(gm.Harm(members=["bran"], damage="2"))
    assert (scene.last("harm")["threshold"], scene["bran"].sheet.wounds) == (1, 2)


def test_n15_the_tree_has_the_boxes_of_the_table():
    light, serious, critical = zip(*(TREE[boxes] for boxes in range(2, 11)), strict=True)
    assert light == (0, 1, 2, 3, 3, 4, 4, 4, 5)
    assert serious == (1, 1, 1, 1, 2, 2, 3, 3, 3)
    assert critical == (1, 1, 1, 1, 1, 1, 1, 2, 2)


def test_n15_a_full_tree_loses_the_parry_the_concentration_and_the_turn():
    scene = fight("bran", "isa", "guard", "ogre")
    scene.do(c.Defend(actor="bran", points=2))
    scene.do(c.CastSpell(actor="isa", effort=2))
    scene.do(gm.Harm(members=["bran", "isa", "guard"], damage="99"))
    assert (scene["bran"].part.full_parry, scene["isa"].part.concentration) == (None, None)
    assert scene.state.turn == "ogre"


def test_n16_a_parry_pays_the_surcharge_when_no_sound_weapon_fits():
    scene = fight("ogre", "bran")
    scene.do(gm.Repair(member="bran", weapon=0, broken=True))
    scene.do(SWING)
    scene.answer("parry:1", 1, 1)
    assert scene.last("attack")["defence"] == "parry"
    assert scene["bran"].part.effort == 4


def test_n16_a_standing_order_spends_no_more_than_is_left():
    scene = fight("ogre", "bran")
    scene.do(c.SetOrder(actor="bran", defence=c.Defence.DODGE, points=9))
    scene.do(SWING, 1, *[1] * 5)
    assert (scene.last("attack")["threshold"], scene["bran"].part.effort) == (14, 0)


def test_n17_a_full_dodge_pays_the_surcharge_once_and_meets_a_ranged_attack():
    scene = fight("bran", "ogre", "guard")
    scene.do(c.Defend(actor="bran", points=2, dodge=True))
    scene.do(THROW, 1, 2, 3)
    assert (scene.last("attack")["threshold"], scene["bran"].part.effort) == (14, 3)


def test_n17_a_setting_changed_in_mid_fight_counts_from_the_next_attack():
    scene = fight("bran", "ogre", "guard")
    scene.do(c.Defend(actor="bran", points=3))
    scene.send(Configure(changes={"flat_defence": True}))
    scene.do(SWING, 1)
    assert scene.last("attack")["threshold"] == 12


def test_n17_once_it_is_spent_the_character_is_asked_again():
    scene = fight("bran", "ogre", "guard")
    scene.do(c.Defend(actor="bran", points=1))
    scene.do(SWING, 1, 1)
    scene.do(c.Attack(actor="guard", target="bran"))
    assert "parry:5" in scene.options


def test_n17_a_full_parry_needs_a_sound_weapon_when_raised_and_when_used():
    with pytest.raises(Refused, match="sound weapon"):
        fight("isa", "ogre").do(c.Defend(actor="isa", points=1))
    scene = fight("bran", "ogre", "guard")
    scene.do(c.Defend(actor="bran", points=6))
    for weapon in (0, 1):
        scene.do(gm.Repair(member="bran", weapon=weapon, broken=True))
    scene.do(SWING, 1)
    assert scene["bran"].part.full_parry.points == 6


def test_n17_the_reflex_parry_is_chosen_for_one_attack_only():
    scene = fight("ogre", "bran", "ogre2")
    scene.do(c.Pass(actor="ogre"))
    scene.do(c.Defend(actor="bran", points=2))
    scene.do(c.ChooseReflex(actor="bran", how="reflex"))
    scene.do(c.Attack(actor="ogre2", target="bran"), 1)
    scene.do(SWING, 1, 1, 1)
    assert scene.last("attack")["threshold"] == 11


def test_n18_with_no_effort_left_only_the_test_is_offered():
    scene = fight("ogre", "bran")
    scene.do(gm.Overrule(member="bran", effort=0))
    scene.do(SWING)
    # With the bow it would be 3d6 against 20.
    assert scene.options == ("take", "reflex_test:0")


def test_n18_an_order_to_test_takes_a_weapon_that_can_pass_or_else_the_blow():
    scene = fight("ogre", "bran")
    bran = scene["bran"]
    bran.sheet.weapons[1].resistance = 30
    bran.order = c.Defence.REFLEX_TEST
    assert foreseen(bran, True, scene.state.settings) == Reaction(c.Defence.REFLEX_TEST, 0)
    bran.sheet.weapons[0].broken = True
    scene.do(SWING, 1)
    assert not scene.told("test")


def test_n16_nobody_is_asked_whose_only_way_is_a_test_that_cannot_be_passed():
    scene = fight("ogre", "bran", reflex_difficulty=37)
    scene.do(gm.Overrule(member="bran", effort=0))
    scene.do(SWING, 1)
    assert (scene.pause, scene.last("attack")["defence"]) == (None, "take")


def test_n18_the_weapon_chosen_takes_the_blow_and_pays_no_surcharge():
    scene = fight("ogre", "bran")
    scene.do(gm.Overrule(member="bran", effort=1))
    scene.do(SWING)
    scene.answer("reflex:1", 10, 2)
    assert [each.cracks for each in scene["bran"].sheet.weapons] == [0, 1]
    assert (scene["bran"].sheet.wounds, scene["bran"].part.effort) == (1, 0)


def test_n18_a_failed_test_cracks_nothing_and_rolls_agility_not_strength():
    scene = fight("ogre", "bran")
    scene.do(gm.Overrule(member="bran", agility=1))
    scene.do(SWING)
    scene.answer("reflex_test:0", 4, 4, 4, 4, 18)
    assert (scene["bran"].sheet.wounds, scene["bran"].sheet.weapons[0].cracks) == (2, 0)


def test_n16_the_question_shows_only_the_points_that_can_be_paid():
    scene = fight("ogre", "bran")
    scene.do(gm.Overrule(member="bran", effort=2))
    scene.do(SWING)
    efforts = scene.pause.questions[0].facts["efforts"]
    assert {each["defence"]: each["points"] for each in efforts} == {"parry": [1, 2], "dodge": [1]}


def test_n17_the_odds_foresee_a_full_parry():
    scene = fight("bran", "ogre")
    scene.do(c.Defend(actor="bran", points=2))
    assert foreseen(scene["bran"], True, scene.state.settings) == Reaction(
        c.Defence.PARRY, 2, full=True
    )


def test_n16_a_standing_order_wastes_no_surcharge_on_0_points():
    scene = fight("ogre", "bran")
    scene.do(c.SetOrder(actor="bran", defence=c.Defence.DODGE))
    scene.do(gm.Overrule(member="bran", effort=1))
    scene.do(SWING, 1)
    assert scene["bran"].part.effort == 1
