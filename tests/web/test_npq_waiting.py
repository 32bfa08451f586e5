"""Whose choice the GM's primary button would make. The page waits for those who are here."""

import re

from tests.web.npq_scenes import begin, named

MAREN, YSOLDE, CAPTAIN = "Maren Holt", "Ysolde Varn", "Bandit captain"


def deciding(group):
    return re.findall(r'data-player="([^"]*)"', group.gm.screen())


def test_bids_are_the_players_until_they_are_ready_or_away(npq):
    assert deciding(npq) == []
    npq.gm.act("start")
    assert deciding(npq) == ["Pia", "Quin"]
    npq.players[0].act("bid", actor=named(npq, MAREN).id)
    assert deciding(npq) == ["Quin"]
    npq.gm.act("recast", member=named(npq, YSOLDE).id, away=1)
    assert deciding(npq) == []


def test_so_are_a_turn_a_reaction_and_real_dice_but_not_a_ruling(npq):
    begin(npq, MAREN, CAPTAIN)
    pia, maren = npq.players[0], named(npq, MAREN).id
    assert deciding(npq) == ["Pia"]
    pia.act("run", actor=maren)
    assert deciding(npq) == []
    npq.gm.act("confirm")
    assert deciding(npq) == []
    npq.campaign.seats.update(real_dice=True)
    npq.gm.act("attack", actor=named(npq, CAPTAIN).id, target=maren)
    assert deciding(npq) == ["Pia"]
    pia.act("answer", question=npq.now.position.pause.questions[0].key, option="dodge:1")
    assert "Roll the missing dice" in npq.gm.screen()
    assert deciding(npq) == ["Pia"]
