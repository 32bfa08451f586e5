import pytest

from combat.rules.cast import Side
from combat.rules.commands import Refused
from combat.rules.liminal.commands import (
    CallSave,
    Declare,
    End,
    Overrule,
    Start,
    Swap,
    Withdraw,
)
from combat.rules.liminal.saves import passes
from combat.rules.liminal.sheet import Ability
from combat.rules.liminal.state import Action, Status
from combat.rules.rulings import AddCondition, EditSheet, Enter, Join, Recast, Remove
from tests.rules.liminal.stage import Stage, brave, pc, someone, weapon


@pytest.mark.parametrize(
    ("face", "score", "passed"), [(9, 9, True), (10, 9, False), (1, 0, True), (20, 25, False)]
)
def test_l1_at_or_under_passes_and_1_and_20_always_decide(face, score, passed):
    assert passes(face, score) is passed


def test_l1_saves_against_the_current_score_even_between_fights():
    table = Stage(pc(strength=5, max_strength=11))
    table.do(CallSave(members=("Ada",), ability=Ability.STR), 6)
    assert table.told("save")[0].public["passed"] is False


def test_l2_who_fails_the_opening_save_first_acts_in_round_2():
    table = Stage(pc(), pc("Bo"), brave())
    table.do(Start(), 10, 9)
    assert table.awaited() == ["Bo"]
    with pytest.raises(Refused):
        table.attack("Ada", "Thug")
    table.resolve()
    table.resolve(1)
    assert (table.state.round, table.awaited()) == (2, ["Ada", "Bo"])


def test_l2_the_foes_open_when_the_whole_party_fails():
    table = Stage(pc(), brave())
    table.do(Start(), 10)
    assert (table.state.round, table.state.phase) == (1, Side.FOES)


def test_l2_allies_save_too_and_the_gm_can_waive_or_fail_anyone():
    table = Stage(pc(), pc("Bo"), someone("Dog", side=Side.PARTY), brave())
    table.do(Start(waived=("Ada",), surprised=("Bo", "Thug")), 11)
    assert [name for name, each in table.state.members.items() if not each.late] == ["Ada"]


def test_l3_the_party_acts_then_the_foes_and_a_round_is_ten_seconds():
    table = Stage(pc(), brave()).start()
    table.do(AddCondition(member="Ada", name="Dazed", rounds=1))
    table.resolve()
    assert (table.state.round, table.state.phase, table.state.clock) == (1, Side.FOES, 0)
    table.resolve(1)
    assert (table.state.round, table.state.phase, table.state.clock) == (2, Side.PARTY, 10)
    assert table["Ada"].conditions == []


def test_l4_a_second_move_doubles_the_distance_and_a_manoeuvre_is_logged():
    table = Stage(pc(), pc("Bo"), brave()).start()
    table.do(Declare(actor="Ada", action=Action.MOVE))
    table.do(Declare(actor="Bo", action=Action.MANOEUVRE, text="Bars the door"))
    assert [figure.move for figure in table.view().figures] == [24, 12, 12]
    table.resolve()
    assert [event.public["text"] for event in table.told("acted")] == ["", "Bars the door"]


def test_l5_a_surplus_attack_is_not_redirected_and_the_fallen_do_not_act():
    table = Stage(pc("Ada", "d12"), pc("Bo", "d12"), brave("A"), brave("B")).start()
    table.attack("Ada", "A").attack("Bo", "A").resolve(12, 12)
    assert (table["A"].status, table.scores("B")) == (Status.DEAD, (3, 8, 10))
    table.resolve(1)
    assert [each["name"] for each in table.told("harm")[-1].facts["strikes"]] == ["B"]


def test_l5_a_declaration_can_be_revised_or_withdrawn():
    table = Stage(pc("Ada", "d6"), brave("A"), brave("B")).start()
    table.attack("Ada", "A").do(Withdraw(actor="Ada"))
    assert table.awaited() == ["Ada"]
    table.attack("Ada", "A").attack("Ada", "B").resolve(3)
    assert (table["A"].sheet.hp, table["B"].sheet.hp) == (3, 1)


def test_l5_the_last_weapon_is_preselected():
    table = Stage(pc("Ada", "d6", "d8"), brave()).start()
    table.attack("Ada", "Thug", attack=1).resolve(1)
    table.resolve(1)
    assert table.attack("Ada", "Thug")["Ada"].declaration.attack == 1


def test_l5_a_declaration_follows_its_weapon_through_a_sheet_edit():
    table = Stage(pc("Ada", "d6", "d8"), brave()).start().attack("Ada", "Thug", attack=1)
    table.send(EditSheet(member="Ada", name="Ada", record={"attacks": [weapon("d8")]}))
    assert table["Ada"].declaration.attack == 0
    table.send(EditSheet(member="Ada", name="Ada", record={}))
    assert table.awaited() == ["Ada"]


def test_l5_whoever_aimed_at_a_removed_foe_declares_again():
    table = Stage(pc(), brave()).start().attack("Ada", "Thug")
    table.do(Remove(member="Thug"))
    assert table.awaited() == ["Ada"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "Pick a target"),
        ({"targets": ("Nobody",)}, "not at the table"),
        ({"targets": ("Lurker",)}, "not at the table"),
        ({"targets": ("A", "B")}, "Only a blast"),
        ({"targets": ("Ada",)}, "Only a blast"),
        ({"targets": ("A",), "attack": 7}, "not on the sheet"),
        ({"targets": ("A",), "action": Action.AID}, "one ally"),
        ({"action": Action.MANOEUVRE}, "Say what"),
    ],
)
def test_l5_a_bad_declaration_is_refused_with_its_reason(fields, reason):
    table = Stage(pc("Ada", "d6"), brave("A"), brave("B"), brave("Lurker", hidden=True)).start()
    with pytest.raises(Refused, match=reason):
        table.do(Declare(actor="Ada", **fields), by_gm=False)


def test_l5_nobody_away_is_awaited_or_suggested_and_hidden_foes_hold_still():
    table = Stage(pc(), pc("Bo"), brave("A"), brave("B"), brave("Lurker", hidden=True))
    table.do(Recast(member="Ada", away=True))
    assert table.start().awaited() == ["Bo"]
    plans = [row.plan and row.plan.targets for row in table.view(gm=True).foes]
    assert plans == [("Bo",), ("Bo",), None]


@pytest.mark.parametrize(("face", "status"), [(9, Status.RETREATED), (10, Status.STANDING)])
def test_l13_retreat_takes_a_passed_dex_save(face, status):
    table = Stage(pc(), brave()).start()
    table.do(Declare(actor="Ada", action=Action.RETREAT))
    table.resolve(face)
    assert (table["Ada"].status, table["Ada"].casualty) == (status, False)
    table.do(End())
    assert table["Ada"].standing


def test_l13_the_gm_can_deny_a_safe_destination():
    table = Stage(pc(), brave()).start()
    table.do(Declare(actor="Ada", action=Action.RETREAT))
    table.do(Overrule(member="Ada", cornered=True))
    table.resolve()
    assert table["Ada"].standing
    assert table.told("cornered")


def test_l18_a_new_character_joins_the_running_fight_at_the_next_declaration():
    table = Stage(pc(), pc("Bo"), brave()).foes_phase()
    table.harm("Ada", 99)
    table.send(Join(arrivals=[pc("Cy")]))
    assert table.awaited() == []
    table.resolve(1)
    assert table.awaited() == ["Bo", "Cy"]


def test_l18_a_companion_who_is_taken_over_keeps_their_place():
    table = Stage(pc(), someone("Dog", side=Side.PARTY), brave()).start()
    assert table.awaited() == ["Ada"]
    table.send(Join(arrivals=[pc("Dog")]))
    assert (table["Dog"].character, table.awaited()) == (True, ["Ada", "Dog"])


def test_l23_a_new_character_swaps_two_abilities_once():
    table = Stage(pc())
    swap = Swap(actor="Ada", first=Ability.STR, second=Ability.DEX)
    table.do(swap)
    sheet = table["Ada"].sheet
    assert (sheet.strength, sheet.max_strength, sheet.dexterity) == (9, 9, 11)
    with pytest.raises(Refused):
        table.do(swap)


def test_l23_unlisted_abilities_are_10_and_nothing_is_capped():
    sheet = Stage(someone("Giant", strength=24, armour=5))["Giant"].sheet
    assert (sheet.max_strength, sheet.armour, sheet.dexterity, sheet.control) == (24, 5, 10, 10)


def test_l1_a_whole_side_leaves_out_the_hidden_and_the_dead():
    table = Stage(pc(), brave("A"), brave("B"), brave("C", hidden=True))
    table.harm("A", 99)
    table.do(CallSave(members=("foes",)), 5)
    assert [event.facts["name"] for event in table.told("save")] == ["B"]
    table.harm("Ada", 99)
    with pytest.raises(Refused, match="Nobody on that side"):
        table.do(CallSave(members=("party",)))


def test_l5_an_attack_stands_when_its_hidden_target_is_removed():
    table = Stage(pc(), brave(), brave("Lurker", hidden=True)).start().attack("Ada", "Lurker")
    before = table.view("Ada")
    table.do(Remove(member="Lurker"))
    assert table.view("Ada") == before


@pytest.mark.parametrize("status", [Status.RETREATED, Status.FLED, Status.SURRENDERED])
def test_l13_whoever_left_the_fight_is_back_when_it_ends(status):
    table = Stage(pc(), brave()).start()
    table.do(Overrule(member="Ada", status=status))
    table.do(End())
    assert table["Ada"].standing


def test_l2_a_surprised_foe_misses_round_1_only():
    table = Stage(pc(), brave())
    table.do(Start(waived=("Ada",), surprised=("Thug",)))
    for faces in ([], [], [], [3]):
        table.resolve(*faces)
    assert table["Ada"].sheet.hp == 2


def test_l3_a_declaration_lasts_one_round_and_the_party_cannot_declare_in_the_foes_phase():
    table = Stage(pc(), brave()).start().attack("Ada", "Thug")
    table.resolve(1)
    with pytest.raises(Refused):
        table.attack("Ada", "Thug")
    table.resolve(1)
    assert table.awaited() == ["Ada"]


def test_l5_someone_felled_by_a_friends_blast_still_strikes():
    table = Stage(pc("Ada", weapon("d20", blast=True)), pc("Bo", "d6"), brave()).start()
    table.attack("Ada", "Bo").attack("Bo", "Thug").resolve(20, 3)
    assert (table["Bo"].status, table["Thug"].sheet.hp) == (Status.DEAD, 1)


def test_l5_an_attack_on_someone_who_has_retreated_is_not_redirected():
    table = Stage(pc(), pc("Bo"), brave()).start().attack("Thug", "Ada")
    table.do(Declare(actor="Ada", action=Action.RETREAT))
    table.resolve(1)
    table.resolve()
    assert table.told("harm") == []


def test_l5_a_foe_that_arrives_in_the_partys_phase_acts_in_that_round():
    table = Stage(pc()).start()
    table.send(Enter(arrivals=[brave()]))
    table.resolve()
    table.resolve(3)
    assert table["Ada"].sheet.hp == 2


def test_l13_nobody_felled_in_the_same_phase_gets_away():
    table = Stage(pc("Ada", weapon("d8", blast=True)), pc("Bo"), brave()).start()
    table.do(Declare(actor="Bo", action=Action.RETREAT))
    table.attack("Ada", "Bo").resolve(8, 20)
    assert table["Bo"].status is Status.DOWN


def test_l20_a_side_is_beaten_once_its_last_member_surrenders_whatever_their_hp():
    table = Stage(pc(), brave(hp=0)).start()
    assert table.view().beaten is None
    table.do(Overrule(member="Thug", status=Status.SURRENDERED))
    assert table.view().beaten is Side.FOES


def test_l2_nobody_away_or_down_rolls_the_opening_save():
    table = Stage(pc(), pc("Bo"), pc("Cy", critical=True), brave())
    table.do(Recast(member="Bo", away=True))
    table.do(Start(), 1)
    assert [line["name"] for line in table.told("opening")[0].facts["lines"]] == ["Ada"]


def test_l2_someone_ruled_late_loses_their_declaration_and_is_not_logged_as_idle():
    table = Stage(pc(), brave()).start().attack("Ada", "Thug")
    table.do(Overrule(member="Ada", late=True))
    assert table["Ada"].declaration is None
    table.resolve()
    assert table.told("idle") == []


@pytest.mark.parametrize(
    ("aim", "faces", "hp"),
    [({"targets": ("Thug",)}, [3], 1), ({"attack": 0}, [], 3), ({"unseen": ()}, [], 3)],
)
def test_l4_a_spell_is_an_attack_only_when_it_is_aimed(aim, faces, hp):
    table = Stage(pc("Ada", "d8"), brave()).start()
    table.do(Declare(actor="Ada", action=Action.SPELL, **aim))
    table.resolve(*faces)
    assert (table["Thug"].sheet.hp, table.told("acted")[0].facts["action"]) == (hp, "spell")


def test_l4_the_words_that_go_with_an_attack_are_logged():
    table = Stage(pc(), brave()).start().attack("Ada", "Thug", text="From the stairs")
    table.resolve(1)
    assert table.told("acted")[0].public["text"] == "From the stairs"
