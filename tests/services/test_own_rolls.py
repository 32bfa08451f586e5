"""A player's own save or test, and one that the GM calls and that waits for their tap."""

import pytest

from combat import services
from combat.models import Step
from combat.rules.rulings import Configure
from tests.web.importing import upload
from tests.web.npq_scenes import begin, named
from tests.web.pressing import Screen

ASKED = "The GM asks you to roll"


def results(group, public=True):
    """The saves and tests that stand in the log."""
    steps = Step.objects.filter(table=group.campaign.pk, undone=False).order_by("version")
    events = [each for step in steps for each in step.events if each["kind"] in ("save", "test")]
    return list(filter(None, (each["public" if public else "facts"] for each in events)))


def names(group, public=True):
    return [each["name"] for each in results(group, public)]


def roll_own(group, player):
    if group.campaign.rules == "npq":
        return player.act("own_test", actor=player.character.key, attribute="will")
    return Screen(player).press("DEX save")


def call(group, *members):
    if group.campaign.rules == "npq":
        return group.gm.act("call_test", members=members, attribute="will", difficulty=12)
    return group.gm.act("save", members=members, ability="control", reason="The stare")


@pytest.fixture
def waiting(group):
    """The GM has called on both players, a foe and a hidden foe."""
    services.perform(group.gm.visitor, Configure(changes={"players_roll": True}))
    foes = group.foes()[0], group.foes(hidden=True)[0]
    group.called = [*(each.character.key for each in group.players), *(each.id for each in foes)]
    call(group, *group.called)
    return group


def test_l1_one_tap_saves_against_the_current_score(liminal):
    pia, quin = liminal.players
    liminal.gm.act("overrule", member=pia.character.key, dexterity=2)
    roll_own(liminal, pia)
    [told] = results(liminal)
    face = told["save"]["dice"][0][1]
    assert (told["ability"], told["save"]["score"], told["passed"]) == ("dexterity", 2, face <= 2)
    assert "a DEX save" in Screen(liminal.watcher).text
    assert "not your" in quin.refused("own_save", actor=pia.character.key, ability="control")
    assert "Ability" in pia.refused("own_save", actor=pia.character.key, ability="luck")
    liminal.gm.act("overrule", member=pia.character.key, status="dead")
    assert not Screen(pia).offers("DEX save")


def test_an_own_roll_is_in_the_way_of_neither_undo_nor_redo(group):
    pia, foe = group.players[0], group.foes()[0].id
    group.gm.act("remove", member=foe)
    roll_own(group, pia)
    group.gm.act("undo")
    assert foe in group.state.members
    roll_own(group, pia)
    group.gm.act("redo")
    assert foe not in group.state.members
    assert names(group) == [pia.character.name] * 2
    assert pia.character.name in Screen(upload(group.gm.get("export/").content)[1]).text


def test_l1_a_real_die_holds_nobody_up_and_outlasts_the_start_of_a_fight(liminal):
    pia, quin = liminal.players
    liminal.campaign.seats.filter(name="Pia").update(real_dice=True)
    roll_own(liminal, pia)
    roll_own(liminal, quin)
    liminal.gm.act("start", waived=[each.character.key for each in liminal.players])
    assert not Screen(quin).offers("DEX save")
    Screen(pia).press("Enter dice", faces=20)
    assert results(liminal)[-1]["save"]["dice"] == [[20, 20, True]]
    liminal.gm.act("undo")
    assert (liminal.state.fighting, len(results(liminal))) == (False, 2)


def test_l21_a_save_does_not_drop_a_fallout_half_rolled(liminal):
    pia = liminal.players[0]
    liminal.campaign.seats.filter(name="Pia").update(real_dice=True)
    liminal.gm.act("overrule", member=pia.character.key, owed=1)
    Screen(pia).press("Roll for Fallout").press("Enter dice", faces=17)
    assert "Finish that one" in Screen(pia).press("DEX save", refused=True)


def test_by_default_a_called_roll_waits_for_nobody(group):
    call(group, *(each.character.key for each in group.players))
    assert (group.now.position.pause, len(results(group))) == (None, 2)


def test_each_result_is_logged_once_as_its_player_taps(waiting):
    pia, quin = waiting.players
    foe, hidden = waiting.foes()[0].name, waiting.foes(hidden=True)[0].name
    assert sorted(names(waiting, public=False)) == sorted([foe, hidden])
    first, second = Screen(quin), Screen(pia)
    assert ASKED in first.text
    assert ("The stare" if waiting.campaign.rules == "liminal" else "12 or more") in first.text
    assert all(hidden not in each.screen() for each in (pia, quin, waiting.watcher))
    seen = waiting.version
    assert f"Waiting for {pia.character.name}" in first.press("Roll", within="answer").text
    assert "answered already" in first.press("Roll", within="answer", refused=True)
    assert names(waiting) == [foe, quin.character.name]
    [question] = waiting.now.position.pause.questions
    assert "not your" in quin.refused("answer", question=question.key, roll=1)
    assert ASKED in second.text
    pia.act("answer", question=question.key, faces=1, seen=seen)
    assert names(waiting) == [foe, quin.character.name, pia.character.name]
    assert waiting.now.position.pause is None
    assert "entered by hand" not in pia.screen()


def test_the_gm_rolls_for_one_or_for_all_also_after_an_export(waiting):
    pia, quin = waiting.players
    Screen(waiting.gm).press(f"Roll for {quin.character.name}")
    _, gm = upload(waiting.gm.get("export/").content)
    Screen(gm).press_next()
    waiting.campaign = gm.visitor.campaign
    assert names(waiting)[1:] == [quin.character.name, pia.character.name]


def test_undo_takes_back_the_whole_call_and_keeps_the_faces(waiting):
    pia, quin = waiting.players
    Screen(quin).press("Roll", within="answer")
    before = results(waiting)
    waiting.gm.act("undo")
    assert (results(waiting), ASKED in pia.screen()) == ([], False)
    waiting.gm.act("redo")
    assert (ASKED in pia.screen(), ASKED in quin.screen()) == (True, False)
    waiting.gm.act("undo")
    call(waiting, *waiting.called)
    Screen(quin).press("Roll", within="answer")
    assert results(waiting) == before


def test_real_dice_are_entered_while_others_tap(waiting):
    pia, quin = waiting.players
    waiting.gm.act("undo")
    waiting.campaign.seats.filter(name="Quin").update(real_dice=True)
    call(waiting, *waiting.called)
    dice = quin.screen().count('name="faces"')
    assert "entered by hand" in Screen(quin).press("Enter dice", faces=[1] * dice).text
    Screen(pia).press("Roll", within="answer")
    assert names(waiting)[1:] == [quin.character.name, pia.character.name]


def test_n3_choosing_effort_is_the_tap_and_an_opposed_test_waits_for_both(npq):
    pia, quin = npq.players
    services.perform(npq.gm.visitor, Configure(changes={"players_roll": True}))
    rival = quin.character.key
    npq.gm.act("call_test", members=pia.character.key, attribute="will", opponent=rival)
    assert "Waiting for" in Screen(quin).press("Roll", within="answer").text
    Screen(pia).press("Roll", within="answer")
    begin(npq, "Maren Holt")
    call(npq, named(npq, "Maren Holt").id)
    Screen(pia).press("1", within="answer")
    assert (npq.now.position.pause, names(npq)) == (None, ["Maren Holt"])
