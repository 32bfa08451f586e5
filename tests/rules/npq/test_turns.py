"""Initiative and turns where rulings, newcomers and held actions meet."""

import pytest

from combat.rules.commands import Refused
from combat.rules.npq import commands as c
from combat.rules.npq import gm_commands as gm
from combat.rules.rulings import Enter, Remove
from tests.rules.npq.cast import BRAN, Scene, arrival, fight


def test_n5_a_newcomer_given_an_initiative_by_the_gm_first_acts_next_round():
    scene = fight("bran", "guard")
    scene.send(Enter(arrivals=[arrival("ogre")]))
    scene.do(gm.Overrule(member="ogre", initiative=20))
    scene.do(c.Pass(actor="bran"))
    assert scene.state.turn == "guard"
    scene.do(c.Pass(actor="guard"))
    assert (scene.state.round, scene.state.turn) == (2, "ogre")


def test_n5_the_approach_cannot_be_picked_again_once_initiative_is_rolled():
    with pytest.raises(Refused):
        fight("bran", "guard").do(c.LateBid(actor="bran", attribute="will"))


def test_n6_what_the_gm_allows_fits_whatever_its_case():
    scene = fight("bran", "guard")
    scene.do(gm.Allow(member="bran", skills=["bows"]))
    scene.do(c.Attack(actor="bran", target="guard", weapon=1), 1)
    assert scene["bran"].part.effort == 6


def test_n6_everything_fits_an_extra_and_an_action_that_names_no_skill_fits_anyone():
    scene = fight("guard", "bran", "ogre")
    scene.do(c.Act(actor="guard", text="Climbs", skill="Climbing"))
    scene.do(c.Confirm())
    scene.do(c.Act(actor="bran", text="Shouts"))
    scene.do(c.Confirm())
    assert (scene["guard"].part.effort, scene["bran"].part.effort) == (4, 6)


def test_n7_no_dice_is_0_and_effort_left_beats_being_a_character():
    scene = Scene("isa", "guard", "bran")
    scene.do(c.Start())
    scene.do(c.Bid(actor="isa", dice=2))
    scene.do(c.Bid(actor="bran", dice=0))
    scene.do(c.RollInitiative(), 2, 2, 4)
    order = [(each.id, each.part.initiative) for each in scene.state.order()]
    assert order == [("guard", 4), ("isa", 4), ("bran", 0)]


def test_n7_a_tie_is_settled_by_the_effort_left_just_after_buying():
    scene = Scene("isa", "bran")
    scene.do(c.Start())
    scene.do(c.RollInitiative(), 4, 4)
    scene.do(gm.Overrule(member="bran", effort=0))
    assert [each.id for each in scene.state.order()] == ["bran", "isa"]


def test_n7_only_extras_share_a_roll():
    scene = Scene(arrival("ogre", record=BRAN), arrival("ogre2", record=BRAN))
    scene.do(c.Start())
    scene.do(c.RollInitiative(), 2, 5)
    assert scene.state.turn == "ogre2"


def test_n9_all_the_effort_left_can_be_spent_and_no_more():
    scene = fight("guard", "ogre", "bran")
    with pytest.raises(Refused, match="only 4 left"):
        scene.do(c.Attack(actor="guard", target="ogre", effort=5))
    scene.do(c.Attack(actor="guard", target="ogre", effort=4), *[1] * 5)
    assert scene["guard"].part.effort == 0


def test_n9_the_gm_can_give_a_turn_back_while_the_next_round_waits():
    scene = fight("guard", "bran")
    scene.do(c.Pass(actor="guard"))
    scene.do(c.Hold(actor="bran"))
    scene.do(gm.Overrule(member="guard", acted=False))
    assert (scene.state.round, scene.state.turn) == (1, "guard")


def test_n10_a_test_that_reaches_the_difficulty_uses_the_stakes_attribute():
    scene = fight("bran", "guard")
    scene.do(gm.AddStake(kind="risk", text="Dread", attribute="will", difficulty=7))
    scene.do(c.Act(actor="bran", stake="s1"))
    scene.do(c.Confirm(), 3, 4)
    assert (scene.last("act")["passed"], scene["bran"].part.effort) == (True, 5)


def test_n11_a_hold_taken_after_the_refill_is_paid_from_it_and_leaves_the_turn():
    scene = fight("guard", "bran")
    scene.do(c.Pass(actor="guard"))
    scene.do(c.Hold(actor="bran"))
    scene.do(c.NextRound())
    scene.do(c.Attack(actor="bran", target="guard", effort=1), 1, 1)
    scene.do(c.Pass(actor="guard"))
    assert (scene.state.round, scene.state.turn, scene["bran"].part.effort) == (2, "bran", 5)


def test_n12_an_initiative_that_the_gm_sets_outlasts_the_reroll():
    scene = fight("bran", "guard")
    scene.do(c.Reroll(actor="bran"), 1)
    scene.do(gm.Overrule(member="bran", initiative=20))
    scene.do(c.Pass(actor="guard"))
    assert (scene.state.round, scene["bran"].part.initiative) == (2, 20)


def test_n12_a_reroll_breaks_ties_by_the_effort_left_after_its_dice():
    scene = fight("bran", "guard")
    scene.do(c.Reroll(actor="bran", dice=2), 5, 6)
    scene.do(c.Pass(actor="guard"))
    assert [each.id for each in scene.state.order()] == ["guard", "bran"]


def test_n13_the_doubled_move_lasts_one_turn():
    scene = fight("bran", "guard")
    scene.do(c.Run(actor="bran"))
    scene.do(c.Confirm())
    scene.do(c.Pass(actor="guard"))
    assert scene.view("bran").figures[0].move == 4


def test_n4_an_arrival_on_the_only_side_does_not_decide_the_scene():
    scene = fight("bran")
    scene.send(Enter(arrivals=[arrival("isa")]))
    assert not scene.view(gm=True).decided


def test_n12_the_log_gives_the_price_of_a_reroll():
    scene = fight("bran", "guard")
    scene.do(c.Reroll(actor="bran", dice=2), 1, 1)
    assert scene.last("reroll")["price"] == 3


def test_n10_an_attempt_lapses_when_whoever_made_it_falls():
    scene = fight("bran", "guard", "isa")
    scene.do(c.Run(actor="bran"))
    scene.do(gm.Harm(members=["bran"], damage="99"))
    assert (scene.state.attempt, scene.state.turn) == (None, "guard")


def test_n4_the_end_is_offered_when_foes_who_came_late_have_left():
    scene = fight("bran")
    scene.send(Enter(arrivals=[arrival("guard")]))
    scene.do(Remove(member="guard"))
    assert scene.view(gm=True).decided


def test_n9_someone_healed_after_their_place_in_the_order_waits_for_the_next_round():
    scene = fight("guard", "bran", "isa", "ogre")
    scene.do(gm.Harm(members=["bran"], damage="99"))
    scene.do(c.Pass(actor="guard"))
    scene.do(gm.Heal(member="bran"))
    scene.do(c.Pass(actor="isa"))
    assert scene.state.turn == "ogre"


def test_n10_the_gm_may_change_the_attribute_of_the_test():
    scene = fight("bran", "guard")
    scene.do(c.Act(actor="bran", text="Stares"))
    scene.do(c.Confirm(attribute="will", difficulty=10), 6, 6)
    assert scene.last("act")["total"] == 12
