"""What was shown by mistake leaves the players' logs when it is undone."""

from tests.web.maps import prepare
from tests.web.pressing import Screen

ROUTES = ("screen/", "recaps/", "recaps/log/", "recaps/log/markdown/", "recaps/1/")


def sent_to_players(group):
    readers = (group.players[0], group.watcher)
    return " ".join(reader.get(route).text for reader in readers for route in ROUTES)


def test_an_undone_reveal_leaves_with_the_steps_on_the_way_and_comes_back_with_redo(group):
    lurker = group.foes(hidden=True)[0]
    group.gm.act("start")
    group.gm.act("recast", member=lurker.id, hidden=0)
    group.gm.act("add_condition", member=lurker.id, name="Dripping")
    group.players[0].act("say", text="What is that?")
    group.gm.act("undo")
    assert "Dripping" in group.watcher.screen()
    group.gm.act("undo")
    sent = sent_to_players(group)
    assert lurker.name not in sent
    assert "Dripping" not in sent
    assert "What is that?" in sent
    assert "Dripping" in group.gm.screen()
    group.gm.act("redo")
    assert f"{lurker.name} appears" in Screen(group.watcher).text
    assert "Dripping" not in sent_to_players(group)


def test_an_encounter_that_was_only_tried_leaves_no_name(group):
    group.gm.act("undo")
    encounter = prepare(group)
    group.gm.act("", route=f"encounters/{encounter.key}/play/", cue="start")
    foes = [each.kind for each in group.foes()]
    group.gm.act("add_condition", member=group.foes()[0].id, name="Wet")
    assert foes[0] in sent_to_players(group)
    group.gm.act("undo")
    group.gm.act("undo")
    sent = sent_to_players(group)
    assert [name for name in foes if name in sent] == []


def test_a_true_name_that_was_given_by_mistake_leaves(group):
    group.gm.act("recast", member=group.foes()[0].id, name="The Doctor")
    group.gm.act("undo")
    assert "The Doctor" not in sent_to_players(group)


def test_an_undone_stake_leaves(npq):
    npq.gm.act("add_stake", kind="risk", text="The bridge is mined")
    npq.gm.act("undo")
    assert "mined" not in sent_to_players(npq)


def test_undoing_a_hidden_arrival_hides_no_roll(fight):
    fight.gm.act("", route="foes/", block=fight.foes()[0].source, hidden="on")
    fight.gm.act("save", members=fight.players[0].character.key, reason="Trapdoor")
    fight.gm.act("undo")
    fight.gm.act("undo")
    assert "Trapdoor" in fight.watcher.screen()


def test_a_roll_undone_before_an_arrival_stays_when_that_is_undone(fight):
    fight.gm.act("save", members=fight.players[0].character.key, reason="Trapdoor")
    fight.gm.act("undo")
    fight.gm.act("", route="foes/", block=fight.foes()[0].source)
    fight.gm.act("undo")
    assert "Trapdoor" in fight.watcher.screen()
