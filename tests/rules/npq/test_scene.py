import pytest

from combat.rules.commands import Refused
from combat.rules.npq import commands as c
from combat.rules.npq import gm_commands as gm
from combat.rules.rulings import AddCondition, Enter, Join, Recast, Remove
from tests.rules.npq.cast import Scene, arrival, fight

GATE = gm.AddStake(kind="opportunity", text="The gate", cost=2, skill="Athletics", difficulty=15)


def order(scene):
    return [member.id for member in scene.state.order()]


def test_n4_a_hidden_stake_is_unknown_to_players_until_revealed():
    scene = fight("bran", "guard")
    row = {"kind": "risk", "text": "Rot", "cost": 1, "attribute": "", "hidden": True}
    scene.send(Enter(arrivals=[], scene={"rows": [row]}))
    assert scene.view("bran").stakes == []
    with pytest.raises(Refused, match="not at stake"):
        scene.do(c.Act(actor="bran", stake="h1"), by_gm=False)
    scene.do(gm.RevealStake(stake="h1"))
    assert [(each.id, each.text) for each in scene.view("bran").stakes] == [("s1", "Rot")]


def test_n4_the_end_clears_the_scene_and_keeps_wounds_and_cracks():
    scene = fight("bran", "isa", "guard")
    scene.do(c.Defend(actor="bran", points=2))
    scene.do(c.CastSpell(actor="isa", effort=2))
    scene.do(gm.Overrule(member="bran", wounds=2))
    scene.do(gm.Repair(member="bran", weapon=0, cracks=1))
    scene.do(c.End())
    bran = scene["bran"]
    assert list(scene.state.members) == ["bran", "isa"]
    assert (bran.part.effort, bran.part.initiative, bran.part.full_parry) == (0, None, None)
    assert scene["isa"].part.concentration is None
    assert (bran.sheet.wounds, bran.sheet.weapons[0].cracks) == (2, 1)


def test_n4_the_gm_is_offered_the_end_when_one_side_is_out():
    scene = fight("bran", "guard")
    assert not scene.view(gm=True).decided
    scene.do(gm.Harm(members=["guard"], damage="21"))
    assert scene.view(gm=True).decided


def test_n4_the_end_is_offered_when_the_last_foe_has_left_the_table():
    scene = fight("bran", "guard")
    scene.do(Remove(member="guard"))
    assert scene.view(gm=True).decided
    assert not fight("bran", "isa").view(gm=True).decided


def test_n6_what_the_gm_allowed_goes_with_the_old_approach():
    scene = fight("bran", "guard")
    scene.do(gm.Allow(member="bran", skills=["Bows"]))
    scene.do(c.Reroll(actor="bran", dice=0, attribute="strength", second="Athletics"))
    assert scene["bran"].part.allowed == ["Bows"]
    scene.do(c.Pass(actor="guard"))
    assert scene["bran"].part.allowed == []


def test_n4_a_hidden_foe_is_offered_for_revealing_when_no_other_is_left():
    scene = fight("bran", "guard", arrival("ogre", hidden=True))
    assert scene.view(gm=True).lurker is None
    scene.do(gm.Harm(members=["guard"], damage="21"))
    assert (scene.view(gm=True).decided, scene.view(gm=True).lurker.id) == (False, "ogre")


@pytest.mark.parametrize(("second", "pool"), [("Swords", 6), ("strength", 6), ("Bows", 3)])
def test_n5_the_pool_is_an_attribute_plus_a_skill_or_another_attribute(second, pool):
    scene = Scene("bran")
    scene.do(c.Start())
    scene.do(c.Bid(actor="bran", attribute="agility", second=second))
    assert scene["bran"].part.pool == pool


def test_n5_an_attribute_does_not_count_twice():
    scene = Scene("bran")
    scene.do(c.Start())
    with pytest.raises(Refused, match="different attribute"):
        scene.do(c.Bid(actor="bran", attribute="agility", second="agility"))


def test_n5_a_newcomer_reacts_at_once_and_first_acts_next_round():
    scene = fight("ogre", "guard")
    scene.send(Join(arrivals=[arrival("bran")]))
    scene.do(c.Attack(actor="ogre", target="bran"))
    scene.answer("parry:2", 1, 1, 1)
    scene.do(c.LateBid(actor="bran", dice=3), 6, 6, 6)
    assert (scene.state.turn, scene["bran"].part.effort) == ("guard", 1)
    scene.do(c.Pass(actor="guard"))
    assert (scene.state.round, scene.state.turn) == (2, "bran")


def test_n5_a_newcomer_who_says_nothing_buys_one_die_as_the_round_ends():
    scene = fight("bran")
    scene.send(Enter(arrivals=[arrival("guard")]))
    scene.do(c.Pass(actor="bran"))
    scene.do(c.NextRound(), 4)
    assert (scene["guard"].part.initiative, scene["guard"].part.effort) == (4, 4)


def test_n6_a_bow_outside_the_approach_costs_3_for_2_dice():
    scene = fight("bran", "guard")
    scene.do(c.Attack(actor="bran", target="guard", weapon=1, effort=2), 1, 2, 3)
    assert (scene["bran"].part.effort, scene.last("attack")["damage"]) == (3, 6)


def test_n6_the_point_is_due_even_at_0_effort():
    scene = fight("bran", "guard")
    scene.do(gm.Overrule(member="bran", effort=0))
    with pytest.raises(Refused, match="costs 1 effort"):
        scene.do(c.Attack(actor="bran", target="guard", weapon=1))


def test_n6_the_price_is_shown_and_the_gm_may_say_that_a_skill_fits():
    scene = fight("bran", "guard")
    assert [each.surcharge for each in scene.view("bran").mine[0].offers.weapons] == [0, 1, 1]
    scene.do(gm.Allow(member="bran", skills=["Bows"]))
    assert [each.surcharge for each in scene.view("bran").mine[0].offers.weapons] == [0, 0, 1]


def test_n7_n8_two_dice_leave_4_effort_in_round_1_and_6_in_round_2():
    scene = Scene("bran")
    scene.do(c.Start())
    scene.do(c.Bid(actor="bran", dice=2))
    scene.do(c.RollInitiative(), 3, 5)
    assert (scene["bran"].part.initiative, scene["bran"].part.effort) == (8, 4)
    scene.do(c.Pass(actor="bran"))
    assert (scene["bran"].part.initiative, scene["bran"].part.effort) == (8, 6)


def test_n7_ties_go_to_effort_left_then_characters_then_arrival():
    scene = Scene("guard", "ogre", "isa", "bran")
    scene.do(c.Start())
    scene.do(c.RollInitiative(), 4, 4, 4, 4)
    assert order(scene) == ["bran", "isa", "guard", "ogre"]


def test_n7_extras_of_a_kind_share_a_bid_and_a_roll_but_not_a_pool():
    scene = Scene("guard", "guard2", "ogre")
    scene.do(c.Start())
    scene.do(c.Bid(actor="guard", dice=2))
    scene.do(c.RollInitiative(), 2, 3, 1)
    scene.do(c.Attack(actor="guard", target="ogre", effort=1), 1, 1)
    parts = [scene[who].part for who in ("guard", "guard2")]
    assert [(part.initiative, part.effort) for part in parts] == [(5, 1), (5, 2)]


def test_n7_nobody_bids_more_than_their_pool():
    scene = Scene("isa")
    scene.do(c.Start())
    with pytest.raises(Refused, match="only 4 left"):
        scene.do(c.Bid(actor="isa", dice=5))


def test_n8_conditions_count_down_as_the_round_ends():
    scene = fight("bran")
    scene.do(AddCondition(member="bran", name="Dazed", rounds=1))
    scene.do(c.Pass(actor="bran"))
    assert scene["bran"].conditions == []


def test_n9_there_is_one_action_a_turn():
    scene = fight("bran", "guard")
    scene.do(c.Attack(actor="bran", target="guard"), 1)
    with pytest.raises(Refused, match="moved on"):
        scene.do(c.Attack(actor="bran", target="guard"))


@pytest.mark.parametrize("ruling", [Remove(member="guard"), Recast(member="guard", away=True)])
def test_n9_the_turn_passes_when_its_owner_leaves(ruling):
    scene = fight("guard", "bran", "ogre")
    scene.do(ruling)
    assert scene.state.turn == "bran"


def test_n10_the_gm_confirms_a_stake_with_its_cost_and_test():
    scene = fight("bran", "guard")
    scene.do(GATE)
    scene.do(c.Act(actor="bran", stake="s1", dice=1))
    assert scene.view(gm=True).pending.price == 4
    scene.do(c.Confirm(), 3, 3, 3, 3, 3)
    assert scene.last("act")["passed"]
    assert (scene["bran"].part.effort, scene.state.turn) == (2, "guard")


def test_n10_the_gm_may_change_the_cost_and_waive_the_test():
    scene = fight("bran", "guard")
    scene.do(GATE)
    scene.do(c.Act(actor="bran", stake="s1", dice=1))
    scene.do(c.Confirm(cost=1, difficulty=0, fits=True))
    assert scene["bran"].part.effort == 5


def test_n10_a_declined_action_costs_nothing():
    scene = fight("bran", "guard")
    scene.do(c.Act(actor="bran", text="Fly", cost=3))
    scene.do(c.Decline())
    assert (scene["bran"].part.effort, scene.state.turn) == (6, "bran")


def test_n11_a_held_action_is_taken_between_turns_and_only_once():
    scene = fight("bran", "guard", "ogre")
    scene.do(c.Hold(actor="bran"))
    scene.do(c.Attack(actor="bran", target="guard", effort=2), 1, 1, 1)
    assert (scene.state.turn, scene["bran"].part.effort) == ("guard", 4)
    assert order(scene) == ["bran", "guard", "ogre"]
    with pytest.raises(Refused):
        scene.do(c.Attack(actor="bran", target="guard"))


def test_n11_a_hold_crosses_the_round_and_is_lost_at_the_next_initiative():
    scene = fight("guard", "bran")
    scene.do(c.Pass(actor="guard"))
    scene.do(c.Hold(actor="bran"))
    assert (scene.state.round, scene.state.turn) == (1, "")
    scene.do(c.NextRound())
    assert scene.view("bran").member("bran").offers.held
    scene.do(c.Pass(actor="guard"))
    assert scene.told("hold_lost")
    assert not scene["bran"].part.holding


def test_n11_a_held_action_interrupts_no_action():
    scene = fight("bran", "guard")
    scene.do(c.Hold(actor="bran"))
    scene.do(c.Run(actor="guard"))
    with pytest.raises(Refused):
        scene.do(c.Attack(actor="bran", target="guard"))


def test_n12_rerolling_3_dice_costs_4_and_counts_from_the_next_round():
    scene = fight("guard", "bran", "ogre")
    scene.do(c.Pass(actor="guard"))
    with pytest.raises(Refused, match="costs 7"):
        scene.do(c.Reroll(actor="bran", dice=3, points=3))
    scene.do(c.Reroll(actor="bran", dice=3, points=2), 6, 6, 1)
    assert (scene["bran"].part.effort, scene["bran"].part.full_parry.points) == (0, 2)
    assert order(scene) == ["guard", "bran", "ogre"]
    scene.do(c.Pass(actor="ogre"))
    assert (scene.state.turn, scene["bran"].part.initiative) == ("bran", 13)


def test_n12_a_lower_value_stands_and_a_new_approach_waits_for_the_refill():
    scene = fight("bran", "guard")
    scene.do(c.Reroll(actor="bran", attribute="agility", second="Athletics"), 1)
    assert scene["bran"].part.pool == 6
    scene.do(c.Pass(actor="guard"))
    assert (order(scene), scene["bran"].part.pool) == (["guard", "bran"], 4)


def test_n13_running_doubles_the_move_and_pays_no_surcharge():
    scene = fight("bran", "guard")
    scene.do(c.Run(actor="bran"))
    scene.do(c.Confirm())
    assert (scene.view("bran").figures[0].move, scene["bran"].part.effort) == (8, 6)


def test_n13_the_gm_may_charge_effort_and_call_an_athletics_test():
    scene = fight("bran", "guard")
    scene.do(c.Run(actor="bran", gait="weave"))
    scene.do(c.Confirm(cost=2, difficulty=10), 1, 1, 1, 1)
    assert (scene.last("act")["passed"], scene["bran"].part.effort) == (False, 4)
