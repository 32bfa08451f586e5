"""A player's own roll waits for them alone."""

import pytest

from tests.web.importing import upload
from tests.web.npq_scenes import begin, named
from tests.web.pressing import Screen


@pytest.fixture
def owing(fight):
    """The first player rolls real dice, and has pressed Roll for Fallout."""
    pia = fight.players[0]
    fight.campaign.seats.filter(name="Pia").update(real_dice=True)
    fight.gm.act("overrule", member=pia.character.key, owed=1)
    Screen(pia).press("Roll for Fallout")
    return fight


def taken(player):
    return [each.number for each in player.character.fallout.all()]


def test_l21_the_table_plays_on_while_fallout_waits_for_its_die(owing):
    pia, quin = owing.players
    assert not Screen(pia).offers("Roll for Fallout")
    assert not Screen(quin).offers("Enter dice")
    for player in owing.players:
        Screen(player).press("Usher 1")
    assert Screen(owing.gm).primary.startswith("Resolve")
    owing.gm.act("save", members=quin.character.key)
    quin.refused("answer", question=owing.now.table.questions(None)[0].key, faces=4)
    assert "1 to 20" in Screen(pia).press("Enter dice", faces=21, refused=True)
    assert "entered by hand" in Screen(pia).press("Enter dice", faces=4).text
    assert (taken(pia), owing.now.table.asides) == ([4], {})


def test_l21_a_second_roll_is_asked_and_outlasts_other_rolls_and_a_second_tap(owing):
    pia, quin = owing.players
    Screen(pia).press("Enter dice", faces=17)
    owing.gm.act("save", members=quin.character.key)
    pia.act("fallout", actor=pia.character.key)
    screen = Screen(pia).press("Enter dice", faces=[1, 2])
    assert (taken(pia), pia.character.max_hp) == ([17], 3)
    assert screen.html.partition('id="log"')[2].count("entered by hand)") == 3


def test_an_aside_waits_out_a_pause(owing):
    pia = owing.players[0]
    owing.gm.act("save", members=pia.character.key)
    assert pia.screen().count('name="faces"') == 1
    Screen(pia).press("Enter dice", faces=9)
    assert taken(pia) == []
    Screen(pia).press("Enter dice", faces=4)
    assert taken(pia) == [4]


def test_undo_takes_back_a_finished_aside_and_keeps_its_face(owing):
    pia = owing.players[0]
    Screen(pia).press("Enter dice", faces=4)
    owing.gm.act("undo")
    assert taken(pia) == []
    Screen(pia).press("Roll for Fallout")
    owing.gm.act("roll_missing")
    assert taken(pia) == [4]


def test_an_aside_lapses_with_its_cause(owing):
    owing.gm.act("undo")
    assert not Screen(owing.players[0]).offers("Enter dice")


def test_the_gm_can_roll_an_aside_that_came_in_an_export(owing):
    _, gm = upload(owing.gm.get("export/").content)
    assert not Screen(gm).press("Let Fray roll").offers("Enter dice")


def test_n3_a_players_own_test_stops_nobodys_turn(npq):
    pia, quin = npq.players
    begin(npq, "Maren Holt")
    npq.campaign.seats.filter(name="Quin").update(real_dice=True)
    quin.act("own_test", actor=quin.character.key, attribute="will")
    pia.act("attack", actor=pia.character.key, target=named(npq, "Toll bandit 1").id)
    effort = named(npq, "Ysolde Varn").part.effort
    screen = Screen(quin).press("costs 1", within="answer")
    screen.press("Let Fray roll")
    assert named(npq, "Ysolde Varn").part.effort == effort - 1
    assert npq.now.table.asides == {}
