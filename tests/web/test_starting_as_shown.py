"""The builder's buttons bring to the table what the builder shows."""

import pytest

from combat.services import battlefield
from tests.web.prepared import PASTED, Draft, clear, creature


@pytest.fixture
def draft(group):
    clear(group)
    creature(group, "Ghoul")
    creature(group, "Hound")
    return Draft(group).add("3 Ghoul")


def kinds(members):
    return [each.kind for each in members]


@pytest.mark.parametrize("count", [1, 5])
def test_a_changed_count_reaches_the_table_as_part_of_one_undo(group, draft, count):
    battlefield.turn_on(group.gm.visitor, draft.encounter)
    draft.play("place")
    assert "Update the table" in group.gm.get(draft.route).text
    placed, first = group.state, group.foes()[0]
    draft.post({f"{draft.line()}-count": count, "cue": "start"})
    assert (group.state.fighting, len(group.foes()), group.foes()[0].id) == (True, count, first.id)
    assert group.now.head.stop_verb == "start"
    group.gm.act("undo")
    assert group.state == placed
    draft.play()
    assert len(group.foes()) == count
    assert "The cellar" in group.gm.get("recaps/1/").text


def test_what_was_done_at_the_table_stays_unless_that_line_changed(group, draft):
    draft.add("2 Hound").play("place")
    foes = group.foes()
    for gone in (foes[0], foes[3]):
        group.gm.act("remove", member=gone.id)
    group.gm.act("recast", member=foes[1].id, hidden="true")
    draft.post({f"{draft.line(1)}-count": 3, "cue": "start"})
    assert kinds(group.foes()) == ["Ghoul", "Hound", "Hound", "Hound"]
    assert kinds(group.foes(hidden=True)) == ["Ghoul"]


def test_lines_that_were_hidden_removed_or_added(group, draft):
    draft.add("Hound").play("place")
    ghouls = [each.id for each in group.foes()[:3]]
    draft.save({"remove": draft.line(1)})
    typed = {"text": PASTED[group.campaign.rules], f"{draft.line()}-hidden": "on"}
    draft.post(typed | {"cue": "start"})
    assert kinds(group.foes()) == ["Lamplighter"]
    assert [each.id for each in group.foes(hidden=True)] == ghouls


@pytest.mark.parametrize("rules", ["liminal"])
def test_l20_a_changed_group_and_leader(group, draft):
    draft.play("place")
    draft.post({f"{draft.line()}-group": "Pack", f"{draft.line()}-leader": "on", "cue": "start"})
    ranks = [(each.name, each.group, each.leader) for each in group.foes()]
    assert ranks == [(f"Ghoul {number}", "Pack", number == 1) for number in (1, 2, 3)]


@pytest.mark.parametrize("rules", ["npq"])
def test_n4_changed_stakes(group, draft):
    draft.save({"new-text": "Ice"}).save({"new-text": "Fog"}).play("place")
    ice = draft.encounter.scene_rows.first()
    draft.post({f"row-{ice.pk}-cost": 3, "new-text": "Rain", "cue": "start"})
    stakes = [(each.text, each.cost) for each in group.state.stakes]
    assert stakes == [("Fog", 1), ("Ice", 3), ("Rain", 1)]


@pytest.mark.parametrize("rules", ["liminal"])
@pytest.mark.parametrize("cue", ["start", "place", "reinforce"])
def test_text_left_in_the_box_comes_too(group, draft, cue):
    if cue == "reinforce":
        group.gm.act("start")
    assert "Pick a creature" in draft.post({"text": "Nobody", "cue": cue}).text
    assert group.foes() == []
    assert draft.post({"text": "Hound", "count": 2, "cue": cue}).url == group.gm.url
    assert kinds(group.foes()) == ["Ghoul"] * 3 + ["Hound"] * 2


@pytest.mark.parametrize("rules", ["liminal"])
def test_text_that_is_read_with_a_remark_waits_for_a_look(group, draft):
    text = f"{PASTED['liminal']}\n\nWisp: 9999 HP"
    assert draft.post({"text": text, "cue": "start"}).url == draft.url
    assert "not yet played" in group.gm.get(draft.route).text
    assert (group.foes(), draft.lines()[1]) == ([], (1, "Lamplighter"))


def test_a_reveal_among_the_changes_leaves_the_players_log_with_undo(group, draft):
    draft.add("Hound")
    draft.post({f"{draft.line(1)}-hidden": "on", "cue": "place"})
    draft.post({f"{draft.line()}-count": 1, f"{draft.line(1)}-hidden": "", "cue": "start"})
    assert "Hound" in group.watcher.screen()
    group.gm.act("undo")
    assert "Hound" not in group.watcher.get("recaps/log/").text
