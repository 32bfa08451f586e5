"""While an NPQ action waits, every screen says what is under way and what it has done."""

import pytest

from combat.services import history
from tests.web.npq_scenes import begin, named
from tests.web.pressing import Screen
from tests.web.test_npq_stage import attack, staged, stamps
from tests.web.test_npq_waiting import deciding

MAREN, YSOLDE, CAPTAIN, STALKER = "Maren Holt", "Ysolde Varn", "Bandit captain", "Reed stalker"


@pytest.fixture(autouse=True)
def _every_die_shows_3(monkeypatch):
    monkeypatch.setattr(history, "throw", lambda sides: 3)


def enter(npq, person, face):
    [question] = npq.now.position.pause.questions
    person.act("answer", question=question.key, faces=[face] * len(question.sides))


@pytest.mark.parametrize(
    ("face", "weapon", "spell", "stamped"),
    [
        (1, "Your weapon breaks", "You lose your spell", [["weapon broken"], ["spell lost"]]),
        (6, "Your weapon cracks, but holds", "You keep your spell", [[], []]),
    ],
)
def test_with_real_dice_each_later_roll_is_a_beat(npq, face, weapon, spell, stamped):
    begin(npq, YSOLDE, CAPTAIN)
    quin = npq.players[1]
    quin.act("cast", actor=named(npq, YSOLDE).id, spell=2, effort=2)
    npq.campaign.seats.update(real_dice=True)
    attack(npq, CAPTAIN, YSOLDE, 5)
    Screen(quin).press("For 1 effort")
    assert "Wounds 1/4 You can still act. 3 more wounds" in staged(quin)
    assert "1<small>/4</small>" in npq.gm.screen()
    assert 'id="impending"' not in npq.watcher.screen()
    for words, expected in zip((weapon, spell), stamped, strict=True):
        enter(npq, quin, face)
        assert words in staged(quin)
        assert stamps(npq.watcher) == expected
    assert named(npq, YSOLDE).sheet.wounds == 1
    npq.gm.act("undo")
    assert "1<small>/4</small>" not in npq.gm.screen()


@pytest.mark.parametrize(("attacker", "seen"), [(CAPTAIN, CAPTAIN), (STALKER, "Something unseen")])
def test_the_tv_and_undo_name_an_attack_that_waits(npq, attacker, seen):
    begin(npq, attacker)
    attack(npq, attacker, MAREN, 0)
    assert f"{seen} attacks {MAREN}" in Screen(npq.watcher).text
    assert STALKER not in npq.watcher.screen()
    assert "Undone: attack under way." in Screen(npq.gm).press("Undo attack under way").text
    assert "Redone: attack under way." in Screen(npq.gm).press("Redo").text
    Screen(npq.players[0]).press("Take the blow")
    assert "Undone: last attack." in Screen(npq.gm).press("Undo last attack").text


def test_a_called_test_waits_for_everyone_and_counts_their_dice(npq):
    begin(npq, MAREN, YSOLDE)
    members = [named(npq, each).id for each in (MAREN, YSOLDE)]
    npq.gm.act("call_test", members=members, attribute="strength", difficulty=15)
    assert deciding(npq) == ["Pia", "Quin"]
    asked = Screen(npq.players[0])
    assert "Tap to roll" in asked.text
    assert asked.offers("3d6 costs 0")
    asked.press("5d6 costs 2")
    assert deciding(npq) == ["Quin"]
    Screen(npq.players[1]).press("costs 0")
    assert "15 against 15" in staged(npq.watcher)
