"""A command acts once, in its own round, and only for its own character."""

import pytest

from combat.models import Step
from tests.tables import Group


def declaration(group, player=0):
    return {"actor": group.players[player].character.key, "targets": group.foes()[0].id}


def test_players_who_saw_the_same_version_all_declare(fight):
    seen = fight.version
    for place, player in enumerate(fight.players):
        player.act("declare", seen=seen, **declaration(fight, place))
    assert Step.objects.filter(verb="declare").count() == 2


def test_a_retry_acts_once_even_when_it_is_stale(fight):
    seen = fight.version
    fight.gm.act("resolve", seen=seen, key="the-same-key")
    version = fight.version
    fight.gm.act("resolve", seen=seen, key="the-same-key")
    assert fight.version == version


def test_one_senders_key_does_not_swallow_anothers_command(fight):
    for place, player in enumerate(fight.players):
        player.act("declare", key="the-same-key", **declaration(fight, place))
    assert Step.objects.filter(verb="declare").count() == 2


def test_a_second_resolve_from_the_same_screen_is_refused(fight):
    seen = fight.version
    fight.gm.act("resolve", seen=seen)
    assert "changed" in fight.gm.refused("resolve", seen=seen)


def test_last_rounds_form_is_refused(fight):
    for player in fight.players:
        fight.gm.act("overrule", member=player.character.key, max_hp=99, hp=99)
    seen, form = fight.version, declaration(fight)
    fight.gm.act("resolve")
    fight.gm.act("resolve")
    assert "changed" in fight.players[0].refused("declare", seen=seen, **form)
    fight.players[0].act("declare", **form)


def test_a_form_from_before_an_undo_is_refused(fight):
    seen = fight.version
    fight.gm.act("resolve")
    fight.gm.act("undo")
    fight.players[0].refused("declare", seen=seen, **declaration(fight))


def test_a_form_from_the_future_is_refused(fight):
    fight.gm.refused("resolve", seen=fight.version + 1)


def test_a_player_commands_only_their_own_character(fight):
    assert "not your character" in fight.players[1].refused("declare", **declaration(fight, 0))


@pytest.mark.parametrize("verb", ["resolve", "undo", "redo", "end", "roll_again", "roll_missing"])
def test_a_player_cannot_send_the_gms_commands(fight, verb):
    assert "Only the GM" in fight.players[0].refused(verb)


@pytest.mark.parametrize("verb", ["enter", "join", "edit_sheet", "configure", "nonsense", ""])
def test_frays_own_commands_cannot_be_posted(group, verb):
    assert group.gm.refused(verb, arrivals="x", changes="x", record="x", member="x", name="x")


def test_a_hidden_target_is_refused_in_the_words_of_an_unknown_one(fight):
    player, actor = fight.players[0], fight.players[0].character.key
    hidden = player.refused("declare", actor=actor, targets=fight.foes(hidden=True)[0].id)
    assert hidden == player.refused("declare", actor=actor, targets="nobody")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": "x" * 10_000}, "too long"),
        ({"name": "a\0b"}, "not allowed"),
        ({"side": "both"}, "not allowed"),
        ({"member": ""}, "missing"),
        ({"controller": "nobody"}, "not at the table"),
    ],
)
def test_a_bad_field_is_refused_with_its_cause(group, fields, reason):
    assert reason in group.gm.refused("recast", **{"member": group.foes()[0].id, **fields})


def test_a_form_without_its_ticket_is_refused(group):
    assert "incomplete" in group.gm.refused("start", key="!")
    assert "incomplete" in group.gm.refused("start", seen="9" * 40)


def test_commands_are_throttled(group, settings):
    settings.FRAY_COMMANDS_PER_MINUTE = 2
    statuses = [group.players[0].send("say", text="hello").status_code for _ in range(6)]
    assert statuses[:2] == [200, 200]
    assert 429 in statuses
    group.players[1].act("say", text="me too")


def test_an_archived_table_takes_no_command(group):
    group.campaign.archived = True
    group.campaign.save()
    assert "archived" in group.gm.refused("start")


def test_a_fight_started_with_no_party_takes_the_free_characters(db, rules):
    group = Group(rules, players=())
    group.gm.act("start")
    assert group.state.fighting
    assert sum(member.character for member in group.state.members.values()) == 4
