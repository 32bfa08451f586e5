"""Who may move a token, and which moves are flagged."""

import pytest

from tests.web.maps import do, drawing, place, refusal, turn_on


@pytest.fixture
def fight(group):
    group.gm.act("start", **({"waived": "party"} if group.campaign.rules == "liminal" else {}))
    turn_on(group)
    return group


def test_someone_out_of_action_is_moved_only_by_the_gm(fight):
    player, own = fight.players[0], fight.players[0].character.key
    x, y = place(fight, own)
    do(fight, player, "move", token=own, x=x + 1, y=y)
    if fight.campaign.rules == "liminal":
        fight.gm.act("overrule", member=own, status="down")
    else:
        fight.gm.act("overrule", member=own, wounds=fight.state.members[own].sheet.boxes)
    assert "may move" not in drawing(fight.gm)
    assert "data-turn" not in drawing(player)
    for change in ("move", "back", "blast"):
        reason = refusal(fight, player, change, token=own, x=1, y=1, radius=1)
        assert reason.endswith("is out of the fight.")
    do(fight, fight.gm, "move", token=own, x=1, y=1)
    assert place(fight, own) == (1, 1)
    fight.gm.act("undo")
    do(fight, player, "move", token=own, x=2, y=1)


def test_the_gm_places_a_token_and_its_player_moves_from_there(fight):
    player, own, foe = fight.players[0], fight.players[0].character.key, fight.foes()[0].id
    for token, x in ((own, 30), (foe, 0)):
        do(fight, fight.gm, "move", token=token, x=x, y=20)
    do(fight, player, "move", token=own, x=28, y=20)
    assert "may move" not in drawing(fight.gm)
    do(fight, player, "move", token=own, x=10, y=20)
    assert "moved 20 m, and may move" in drawing(fight.gm)

    # A foe's move within its reach is still measured, and can be taken back.
    do(fight, fight.gm, "move", token=foe, x=1, y=20)
    do(fight, fight.gm, "back", token=foe)
    assert place(fight, foe) == (0, 20)
