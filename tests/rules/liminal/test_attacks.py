import pytest

from combat.rules.commands import Refused
from combat.rules.liminal.commands import Harm
from combat.rules.liminal.state import Status
from combat.rules.rulings import Configure, EditSheet
from tests.rules.liminal.stage import Stage, ada_attacked_by, brave, pc, weapon

STRESS = weapon("d6", stress=True)


@pytest.mark.parametrize(("face", "hp"), [(1, 4), (3, 2)])
def test_l6_damage_less_armour_comes_off_hp(face, hp):
    table = ada_attacked_by("d6")
    table.resolve(face)
    assert table.scores("Ada") == (hp, 11, 12)


def test_l7_stability_meets_stress_and_armour_meets_damage():
    table = Stage(pc(hp=20, armour=1, stability=3))
    table.harm("Ada", 5, kind=Harm.STRESS)
    assert table["Ada"].sheet.hp == 18
    table.harm("Ada", "d6", 5)
    assert table["Ada"].sheet.hp == 14


def test_l7_direct_loss_passes_hp_by_and_calls_for_no_save():
    table = Stage(pc())
    table.harm("Ada", "d4", 3, kind=Harm.STR)
    assert table.scores("Ada") == (4, 8, 12)


def test_l8_only_the_highest_die_counts_with_armour_once_and_one_save():
    table = Stage(pc("A", "d6"), pc("B", "d6"), pc("C", "d8"), brave()).start()
    table.attack("A", "Thug").attack("B", "Thug").attack("C", "Thug").resolve(2, 5, 3, 7)
    assert (table.scores("Thug"), table["Thug"].standing) == ((0, 7, 10), True)


def test_l8_keeps_what_hurts_most_after_bonuses_and_armour():
    needle = weapon("d4+1", ignores_armour=True)
    table = ada_attacked_by("d8", needle, ada=pc(armour=3))
    table.resolve(5, 2)
    assert table["Ada"].sheet.hp == 1


def test_l8_ignoring_armour_does_not_ignore_stability():
    table = ada_attacked_by(weapon("d6", stress=True, ignores_armour=True), ada=pc(stability=2))
    table.resolve(3)
    assert table["Ada"].sheet.hp == 3


def test_l8_damage_and_stress_are_separate_pools():
    table = ada_attacked_by("d6", weapon("d4", stress=True))
    table.resolve(4, 3, 11)
    assert (table.scores("Ada"), table["Ada"].owed) == ((0, 11, 10), 1)


def test_l8_stress_reaches_someone_just_put_down_but_not_the_dead():
    table = ada_attacked_by(STRESS, "d20")
    table.resolve(3, 8, 20, 1)
    assert (table["Ada"].status, table.scores("Ada")) == (Status.DOWN, (0, 8, 9))
    table = ada_attacked_by(STRESS, "d20")
    table.resolve(3, 20)
    assert (table["Ada"].status, table.scores("Ada")) == (Status.DEAD, (0, 0, 12))


def test_l9_enhanced_replaces_all_the_dice_with_one_d12():
    table = ada_attacked_by("d6+d6").attack("Thug 1", "Ada", enhanced=True)
    table.resolve(3)
    assert (table.rolled(), table["Ada"].sheet.hp) == ([[12]], 2)


def test_l9_impaired_drops_the_bonus_for_stress_too():
    table = ada_attacked_by(weapon("d8+2", stress=True)).attack("Thug 1", "Ada", impaired=True)
    table.resolve(3)
    assert (table.rolled(), table["Ada"].sheet.hp) == ([[4]], 1)


@pytest.mark.parametrize(("impaired_wins", "sides"), [(False, 8), (True, 4)])
def test_l9_both_at_once_cancel(impaired_wins, sides):
    table = ada_attacked_by("d8", impaired_wins=impaired_wins)
    table.attack("Thug 1", "Ada", impaired=True, enhanced=True).resolve(1)
    assert table.rolled() == [[sides]]


@pytest.mark.parametrize(
    ("attacks", "setting", "sides"), [((), False, 4), ((), True, 12), (("d6",), False, 12)]
)
def test_l10_unarmed_is_a_d4_even_when_enhanced(attacks, setting, sides):
    table = Stage(pc("Ada", *attacks), brave(), enhanced_unarmed=setting).start()
    table.attack("Ada", "Thug", enhanced=True).resolve(1)
    assert table.rolled() == [[sides]]


def test_l11_two_weapons_keep_the_higher_and_never_add_up():
    table = ada_attacked_by("d6+d6")
    table.resolve(3, 4)
    assert table["Ada"].sheet.hp == 1


def test_l12_a_blast_is_rolled_for_each_target():
    table = Stage(pc("Ada", weapon("d6", blast=True)), brave("A"), brave("B")).start()
    table.attack("Ada", "A", "B").resolve(2, 4)
    assert (table.scores("A"), table.scores("B")) == ((2, 8, 10), (0, 8, 10))


def test_l12_a_blast_catches_friends_and_joins_each_pool():
    table = Stage(pc("Ada", weapon("d6", blast=True)), pc("Bo", "d6"), brave()).start()
    table.attack("Ada", "Thug", "Bo").attack("Bo", "Thug").resolve(3, 2, 3)
    assert (table["Bo"].sheet.hp, table["Thug"].sheet.hp) == (2, 1)


@pytest.mark.parametrize(("face", "hit"), [(2, ["C", "A"]), (6, ["C", "A", "B"])])
def test_l12_an_unclear_area_rolls_for_the_number_of_targets(face, hit):
    table = Stage(pc("Ada", weapon("d6", blast=True)), *map(brave, "ABC")).start()
    table.attack("Ada", "C", unclear=True).resolve(face, *[1] * len(hit))
    assert [event.facts["name"] for event in table.told("harm")] == hit


@pytest.mark.parametrize(
    ("attack", "enhanced", "sides"),
    [("d8", False, 4), (weapon("d8", blast=True), False, 8), ("d8", True, 8)],
)
def test_l19_an_individual_is_impaired_against_a_detachment(attack, enhanced, sides):
    table = Stage(pc("Ada", attack), brave("Mob", detachment=True)).start()
    table.attack("Ada", "Mob", enhanced=enhanced).resolve(1)
    assert table.rolled() == [[sides]]


def test_l19_a_detachment_blasts_individuals_enhanced():
    table = Stage(*map(pc, "ABC"), brave("Mob", "d6", detachment=True)).foes_phase()
    table.resolve(1, 2, 3)
    assert table.rolled() == [[12], [12], [12]]


def test_l19_detachments_roll_plain_dice_at_each_other():
    table = Stage(pc(detachment=True), brave("Mob", "d6", detachment=True)).foes_phase()
    table.resolve(1)
    assert table.rolled() == [[6]]


@pytest.mark.parametrize(
    ("amount", "faces", "status"), [(5, [20], Status.ROUTED), (12, [], Status.DESTROYED)]
)
def test_l19_a_detachment_is_routed_or_destroyed(amount, faces, status):
    table = Stage(brave("Mob", detachment=True))
    table.harm("Mob", amount, *faces)
    assert table["Mob"].status is status


def test_l19_a_weakened_detachment_is_routed_by_the_next_critical_damage():
    table = Stage(brave("Mob", detachment=True), weaken_detachments=True)
    table.harm("Mob", 5, 20)
    table.harm("Mob", 2, 20)
    assert table["Mob"].status is Status.ROUTED


def test_l19_a_weakened_detachment_fights_on_impaired():
    mob = brave("Mob", "d6", detachment=True)
    table = Stage(pc(detachment=True), mob, weaken_detachments=True).foes_phase()
    table.harm("Mob", 5, 20)
    table.resolve(1)
    assert table.rolled()[-1] == [4]


def test_l6_armour_above_the_die_heals_nothing():
    table = ada_attacked_by("d6", ada=pc(hp=2, max_hp=4, armour=3))
    table.resolve(1)
    assert table.scores("Ada") == (2, 11, 12)


def test_l8_a_flat_bonus_counts_when_the_result_is_kept():
    table = ada_attacked_by("d8", "d4+3", ada=pc(hp=9))
    table.resolve(4, 2)
    assert table["Ada"].sheet.hp == 5


def test_l9_enhanced_drops_the_bonus():
    table = ada_attacked_by("d8+2").attack("Thug 1", "Ada", enhanced=True)
    table.resolve(3)
    assert table["Ada"].sheet.hp == 2


def test_l9_a_setting_changed_after_the_declaration_counts():
    table = ada_attacked_by("d8").attack("Thug 1", "Ada", impaired=True, enhanced=True)
    table.send(Configure(changes={"impaired_wins": True}))
    table.resolve(1)
    assert table.rolled() == [[4]]


def test_l10_a_listed_d4_is_not_unarmed():
    table = ada_attacked_by({"dice": "d4"}).attack("Thug 1", "Ada", enhanced=True)
    table.resolve(1)
    assert table.rolled() == [[12]]


def test_l12_an_unclear_area_catches_no_friend_and_nobody_hidden_or_down():
    foes = brave("A"), brave("B", hidden=True), brave("C", critical=True)
    table = Stage(pc("Ada", weapon("d8", blast=True)), pc("Bo"), *foes).start()
    table.attack("Ada", "A", unclear=True).resolve(8, 1)
    assert [event.facts["name"] for event in table.told("harm")] == ["A"]


def test_l12_a_blast_catches_the_hidden_in_its_circle():
    table = Stage(pc("Ada", weapon("d6", blast=True)), brave("A"), brave("B", hidden=True)).start()
    table.attack("Ada", "A", unseen=("B",)).resolve(2, 3)
    assert (table["A"].sheet.hp, table["B"].sheet.hp) == (2, 1)


def test_l19_a_detachments_blast_is_enhanced_target_by_target():
    mob = brave("Mob", "d6", detachment=True)
    table = Stage(pc(), pc("Crowd", detachment=True), mob).foes_phase()
    table.attack("Mob", "Ada", "Crowd").resolve(1, 1)
    assert table.rolled() == [[12], [6]]


def test_l19_a_detachments_attack_on_detachments_is_no_blast():
    crowds = [pc(name, detachment=True) for name in "AB"]
    table = Stage(*crowds, brave("Mob", "d6", detachment=True)).foes_phase()
    with pytest.raises(Refused, match="Only a blast"):
        table.attack("Mob", "A", "B")


def test_l19_only_a_detachment_is_weakened():
    table = Stage(brave(), weaken_detachments=True)
    table.harm("Thug", 5, 20)
    assert table["Thug"].status is Status.DOWN


def test_l12_only_a_blast_catches_the_hidden():
    table = Stage(pc("Ada", "d6"), brave("A"), brave("B", hidden=True)).start()
    table.attack("Ada", "A", unseen=("B",)).resolve(2)
    assert table["B"].sheet.hp == 3


def test_l12_a_declared_blast_lapses_when_the_weapon_stops_being_one():
    table = Stage(pc("Ada", weapon("d6", blast=True)), brave("A"), brave("B")).start()
    table.attack("Ada", "A", "B")
    table.send(EditSheet(member="Ada", name="Ada", record={"attacks": [weapon("d6")]}))
    assert table.awaited() == ["Ada"]
