import pytest

from combat.rules.cast import Side
from combat.rules.liminal.commands import End, Harm, Overrule
from combat.rules.liminal.state import Status
from combat.rules.rulings import Enter, Recast, Remove
from tests.rules.liminal.stage import Stage, brave, pc, thug

KILL = 99


def fled(table):
    return "".join(key for key, each in table.state.members.items() if each.status is Status.FLED)


def test_l20_five_save_after_the_first_and_the_third_only():
    table = Stage(*map(thug, "ABCDE"))
    for name, faces in zip("ABCD", ([5], [], [5], []), strict=True):
        table.harm(name, KILL, *faces)
    table.harm("E", 4)
    assert [event.facts["trigger"] for event in table.told("morale")] == ["first", "half"]
    assert (table["E"].sheet.hp, table["E"].standing) == (0, True)


def test_l20_a_lone_foe_saves_at_0_hp():
    table = Stage(thug(armour=0))
    table.harm("Thug", 3, 11)
    assert (table.scores("Thug"), table["Thug"].status) == ((0, 8, 10), Status.FLED)


def test_l20_a_lone_foe_already_at_0_hp_does_not_save():
    table = Stage(thug(hp=0))
    table.harm("Thug", 2, 1)
    assert (table.scores("Thug"), table.told("morale")) == ((0, 7, 10), [])


def test_l20_a_lone_foe_saves_after_overflow_if_it_stands_and_only_once():
    table = Stage(thug())
    table.harm("Thug", 5, 1, 10)
    table.do(Overrule(member="Thug", hp=3))
    table.harm("Thug", 4)
    assert len(table.told("morale")) == 1


@pytest.mark.parametrize(("leader", "gone"), [(False, "C"), (True, "")])
def test_l20_one_die_is_held_against_each_control_or_the_leaders(leader, gone):
    table = Stage(*map(thug, "ABC"), thug("D", control=14, leader=leader))
    table.harm(("A", "B"), KILL, 11)
    assert fled(table) == gone


def test_l20_two_of_four_falling_together_make_one_save():
    table = Stage(*map(thug, "ABCD"))
    table.harm(("A", "B"), KILL, 11)
    assert fled(table) == "CD"


def test_l20_a_fallen_leader_lends_nothing():
    table = Stage(thug("A", control=18, leader=True), thug("B"))
    table.harm("A", KILL, 11)
    assert fled(table) == "B"


def test_l20_a_die_each_is_a_setting():
    table = Stage(*map(thug, "ABC"), morale_die_each=True)
    table.harm("A", KILL, 11, 10)
    assert fled(table) == "B"


def test_l20_the_immune_stay_and_allies_never_check():
    allies = [thug(name, side=Side.PARTY) for name in "XY"]
    table = Stage(thug("A"), thug("B"), brave("C"), thug("D", control=0), *allies)
    table.harm(("A", "X"), KILL, 20)
    assert fled(table) == "B"


def test_l20_who_fled_is_no_casualty():
    table = Stage(thug("A"), thug("B", control=3), *map(thug, "CDEF"))
    table.harm("A", KILL, 5)
    table.harm("C", KILL)
    table.harm("D", KILL, 5)
    assert fled(table) == "B"


def test_l20_a_hidden_foe_joins_its_group_when_revealed():
    table = Stage(thug("A"), thug("B"), thug("C", hidden=True))
    assert table.state.groups[""].joined == ["A", "B"]
    table.do(Recast(member="C", hidden=False))
    table.harm("A", KILL, 5)
    table.harm("B", KILL, 11)
    assert fled(table) == "C"


def test_l20_split_groups_save_apart():
    table = Stage(*map(thug, "ABC"))
    table.do(Overrule(member="C", group="Cellar"))
    table.harm("A", KILL, 20)
    assert fled(table) == "B"


def test_l20_a_body_cleared_away_still_counts():
    table = Stage(*map(thug, "ABCD"))
    table.harm("A", KILL, 1)
    table.do(Remove(member="A"))
    table.harm("B", KILL, 20)
    assert fled(table) == "CD"


def test_l20_comes_after_the_whole_sides_harm_and_who_flees_does_not_attack():
    table = Stage(pc("Ada", "d12"), pc("Bo", "d6"), thug("A"), thug("B")).start()
    table.attack("Ada", "A").attack("Bo", "B").resolve(12, 5, 7, 11)
    table.resolve()
    assert (fled(table), table.view().beaten) == ("B", Side.FOES)


def test_l20_a_ruling_triggers_no_morale_and_can_turn_flight_into_surrender():
    table = Stage(pc(), *map(thug, "ABC"))
    table.do(Overrule(member="A", status=Status.DEAD))
    table.harm("B", 2)
    table.harm("B", KILL, 20)
    table.do(Overrule(member="C", status=Status.SURRENDERED))
    assert table.view().member("C").evident == "surrendered"


@pytest.mark.parametrize("ruling", [Remove(member="B"), Recast(member="B", side=Side.PARTY)])
def test_l20_a_foe_whose_fellow_goes_in_mid_fight_is_not_lone(ruling):
    table = Stage(pc(), thug("A"), thug("B")).start()
    table.do(ruling)
    table.harm("A", 4)
    assert (table["A"].sheet.hp, table.told("morale")) == (0, [])


def test_l20_half_is_of_all_who_joined_the_fight():
    table = Stage(pc(), *map(thug, "ABCDE")).start()
    table.do(Remove(member="E"))
    for name, faces in zip("ABC", ([1], [], [11]), strict=True):
        table.harm(name, KILL, *faces)
    assert fled(table) == "D"


def test_l20_a_foe_is_lone_if_the_other_was_removed_before_the_fight_or_split_off():
    table = Stage(pc(), *map(thug, "ABC"))
    table.do(Remove(member="B"))
    table.start().do(Overrule(member="C", group="Cellar"))
    table.harm(("A", "C"), 4, 11, 11)
    assert fled(table) == "AC"


def test_l20_a_lone_foe_that_fell_was_the_first_casualty_of_those_who_come_after():
    table = Stage(pc(), thug("A")).start()
    table.harm("A", KILL)
    table.send(Enter(arrivals=list(map(thug, "BCDE"))))
    table.harm("B", KILL)
    table.harm("C", KILL, 11)
    assert fled(table) == "DE"


def test_l20_reinforcements_move_the_half_and_each_trigger_fires_once():
    table = Stage(pc(), *map(thug, "ABC")).start()
    table.harm("A", KILL, 1)
    table.send(Enter(arrivals=list(map(thug, "DE"))))
    for name, faces in zip("BCD", ([], [1], []), strict=True):
        table.harm(name, KILL, *faces)
    assert [event.facts["trigger"] for event in table.told("morale")] == ["first", "half"]


def test_l20_a_lone_foe_saves_when_stress_empties_its_hp_but_not_short_of_that():
    table = Stage(thug())
    table.harm("Thug", 2, kind=Harm.STRESS)
    table.harm("Thug", 1, 11, kind=Harm.STRESS)
    assert fled(table) == "Thug"


def test_l20_a_lone_foe_put_down_does_not_save():
    table = Stage(thug())
    table.harm("Thug", 5, 20)
    assert (table["Thug"].status, table.told("morale")) == (Status.DOWN, [])


def test_l20_the_die_meets_current_control_and_the_down_are_casualties():
    table = Stage(thug("A"), thug("B", control=5, max_control=15))
    table.harm("A", 5, 20, 6)
    assert fled(table) == "B"


@pytest.mark.parametrize(("control", "gone"), [(4, "BC"), (0, "")])
def test_l20_a_timid_leader_counts_too_but_not_one_written_with_0(control, gone):
    table = Stage(thug("A"), thug("B"), thug("C", control=control, leader=True))
    table.harm("A", KILL, 5)
    assert fled(table) == gone


def test_l20_a_group_has_one_leader_and_other_groups_keep_theirs():
    table = Stage(thug("A", leader=True), thug("B"), thug("C", leader=True, group="Cellar"))
    table.do(Overrule(member="B", leader=True))
    assert [table[name].leader for name in "ABC"] == [False, True, True]


def test_l20_a_character_on_the_foes_side_is_immune():
    table = Stage(thug("A"), thug("B"), pc(side=Side.FOES))
    table.harm("A", KILL, 20)
    assert fled(table) == "B"


def test_l20_a_routed_detachment_is_one_casualty():
    table = Stage(thug("Mob", detachment=True), *map(thug, "AB"))
    table.harm("Mob", 5, 20, 11)
    assert (table.told("morale")[0].facts["trigger"], fled(table)) == ("first", "AB")


def test_l20_the_next_fight_has_fresh_triggers():
    table = Stage(pc(), thug("A"), thug("B")).start()
    table.harm("A", KILL, 1)
    table.do(End())
    table.send(Enter(arrivals=[thug("C"), thug("D")]))
    table.harm("C", KILL, 11)
    assert fled(table) == "D"


def test_l20_players_are_told_when_flight_turns_into_surrender():
    table = Stage(thug())
    table.harm("Thug", 4, 20)
    table.do(Overrule(member="Thug", status=Status.SURRENDERED))
    assert table.told("overruled")[0].public["surrenders"]
