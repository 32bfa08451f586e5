"""Dice rolled by hand pause an action, as a reaction does."""

import pytest

from characters.services.signals import sheet_edited
from characters.services.transactions import writing
from combat.models import Step
from combat.rules import formats
from combat.rules.commands import Refused
from combat.services import renew_epochs


@pytest.fixture
def asked(liminal):
    """The first player must roll a save by hand."""
    liminal.campaign.seats.filter(name="Pia").update(real_dice=True)
    liminal.gm.act("save", members=[player.character.key for player in liminal.players])
    return liminal


def question(group):
    (only,) = group.now.position.pause.questions
    return only.key


def test_only_the_roller_is_asked_and_others_see_who(asked):
    assert 'name="faces"' in asked.players[0].screen()
    assert 'name="faces"' not in asked.players[1].screen()
    assert f"Waiting for {asked.players[0].character.name}" in asked.watcher.screen()
    asked.players[1].refused("answer", question=question(asked), faces=1)


def test_faces_are_checked_and_marked(asked):
    assert "1 to 20" in asked.players[0].refused("answer", question=question(asked), faces=21)
    assert "entered by hand" in asked.players[0].act("answer", question=question(asked), faces=4)
    assert asked.now.position.pause is None


def test_the_gm_rolls_all_missing_dice(asked):
    assert "entered by hand" not in asked.gm.act("roll_missing")
    assert asked.now.position.pause is None


def test_a_face_is_asked_again_after_undo_and_prefilled(asked):
    asked.gm.act("answer", question=question(asked), faces=17)
    asked.gm.act("undo")
    asked.gm.act("save", members=asked.players[0].character.key)
    assert 'value="17"' in asked.players[0].screen()


def test_undo_backs_out_of_a_pause(asked):
    asked.gm.act("undo")
    assert asked.now.position.pause is None


def test_during_a_pause_chat_goes_on_and_other_commands_name_who_is_awaited(asked):
    asked.players[1].act("say", text="hurry")
    block = asked.players[1].character
    awaited = asked.players[0].character.name
    assert awaited in asked.gm.refused("start")
    block.write({"hp": 0})
    with pytest.raises(Refused, match=awaited), writing(asked.campaign):
        sheet_edited.send(None, block=block, by="Quin")


def test_a_newcomer_enters_when_the_action_ends(asked):
    key = asked.join("Rue").character.key
    assert key not in asked.state.members
    asked.gm.act("roll_missing")
    assert key in asked.state.members


@pytest.mark.parametrize("change", [{"verb": "gone"}, {"answers": 3}])
def test_a_pause_that_cannot_be_resumed_is_cancelled_with_a_log_line(asked, change):
    key, head = question(asked), Step.objects.latest("version")
    snapshot = formats.unpack(bytes(head.snapshot))
    snapshot["pause"] |= change
    head.snapshot = formats.pack(snapshot)
    head.save()
    renew_epochs()
    if "verb" in change:
        asked.gm.act("answer", question=key, faces=1)
    assert "was cancelled" in asked.gm.act("start", waived=asked.players[0].character.key)
