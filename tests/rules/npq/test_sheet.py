import pytest

from combat.rules import formats
from combat.rules.commands import Refused
from combat.rules.npq.commands import Attack, OwnTest
from combat.rules.npq.gm_commands import CallTest, Harm
from combat.rules.npq.sheet import Sheet, Skill, step_die
from tests.rules.npq.cast import BRAN, ISA, Scene, arrival, fight


def test_n1_scores_give_a_step_die_and_a_bonus():
    assert [step_die(score) for score in range(1, 6)] == [4, 6, 8, 10, 12]
    assert [Sheet(strength=score).strength_bonus for score in range(1, 6)] == [-1, 0, 1, 2, 3]


def test_n1_an_extra_has_no_strength_bonus():
    assert Sheet(extra=True, strength=5).strength_bonus == 0


def test_n1_an_unlisted_skill_is_0_and_case_is_ignored():
    sheet = Sheet(skills=[Skill(name="Sailing", score=2)])
    assert (sheet.score("sailing"), sheet.score("Bows")) == (2, 0)


def test_n2_bran_and_isa_have_the_numbers_of_the_examples():
    bran, isa = formats.load(Sheet, BRAN), formats.load(Sheet, ISA)
    assert (bran.plain_threshold, bran.boxes, bran.metres) == (9, 5, 4)
    assert (isa.plain_threshold, isa.mental_dice) == (7, (8, 6))


def test_n2_a_sheet_may_state_its_threshold():
    assert Sheet(threshold=12, armour=3).plain_threshold == 12


def test_n2_an_extra_that_states_no_threshold_does_not_roll_one():
    scene = Scene(arrival("guard", record={"extra": True}), rolled_threshold=True)
    scene.do(Harm(members=["guard"], damage="6"))
    assert scene.last("harm")["threshold"] == 7


def test_n2_the_setting_rolls_the_threshold_except_for_extras():
    scene = fight("ogre", "bran", rolled_threshold=True)
    scene.do(Attack(actor="ogre", target="bran"))
    scene.answer("take", 8, 1, 2)
    assert (scene.last("attack")["threshold"], scene["bran"].sheet.wounds) == (4, 2)
    scene.do(Attack(actor="bran", target="ogre"), 8)
    assert scene.last("attack")["threshold"] == 30


@pytest.mark.parametrize(("last", "passed"), [(3, True), (2, False)])
def test_n3_a_test_must_reach_the_difficulty_even_between_fights(last, passed):
    scene = Scene("bran")
    scene.do(OwnTest(actor="bran", attribute="agility", skill="Athletics"), 4, 4, 4, last)
    assert scene.last("test")["passed"] is passed


def test_n3_each_effort_spent_adds_a_die():
    scene = fight("guard", "bran")
    scene.do(CallTest(members=["bran"], attribute="will", difficulty=10))
    assert scene.options == tuple("0123456")
    scene.answer("2", 1, 2, 3, 4)
    assert scene.last("test")["passed"]
    assert scene["bran"].part.effort == 4


@pytest.mark.parametrize(("face", "won"), [(1, [True, False]), (2, [False, False])])
def test_n3_the_higher_wins_an_opposed_test_and_a_tie_changes_nothing(face, won):
    scene = Scene("bran", "isa")
    scene.do(CallTest(members=["bran"], attribute="presence", opponent="isa"), 3, 3, 4, face)
    assert [side["won"] for side in scene.last("opposed")["sides"]] == won


def test_n3_a_test_needs_someone_to_take_it():
    with pytest.raises(Refused, match="at least one"):
        Scene("bran").do(CallTest(attribute="will"))


def test_n9_mobility_counts_when_it_is_higher():
    skills = [Skill(name="Athletics", score=1), Skill(name="Mobility", score=3)]
    assert Sheet(agility=2, skills=skills).metres == 5
