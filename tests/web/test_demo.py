"""Each rule set's demo is an adventure that opens on its first fight."""

import pytest
from django.utils import translation

from characters.pictures import converting
from combat.registry import TABLE_KITS
from tests.tables import Group
from tests.web.maps import drawing

FIRST_FOES = {
    "liminal": (["The Projectionist", "Usher 1", "Usher 2"], ["Lamp Eater"]),
    "npq": (["Bandit captain", "Toll bandit 1", "Toll bandit 2"], ["Reed stalker"]),
}


def names(members):
    return [each.name for each in members]


def test_it_opens_on_foes_before_a_backdrop_and_undo_clears_the_table(group, rules):
    first = group.campaign.encounters.first()
    assert (names(group.foes()), group.hidden) == FIRST_FOES[rules]
    assert "Start the fight" in group.gm.screen()
    assert not drawing(group.gm)
    watching = group.watcher.screen()
    assert first.title in watching
    assert first.backdrop.key in watching
    assert first.handouts.get().title not in watching
    group.gm.act("undo")
    assert group.foes() + group.foes(hidden=True) == []
    assert first.title not in group.watcher.screen()
    group.gm.act("redo")
    assert (names(group.foes()), names(group.foes(hidden=True))) == FIRST_FOES[rules]


def test_the_next_scene_has_the_party_in_sight_and_every_foe_under_fog(group):
    second = group.campaign.encounters.last()
    group.gm.act("", route=f"encounters/{second.key}/play/", cue="open")
    loaded, lurking = group.now.battlefield, {each.id for each in group.foes(hidden=True)}
    covered = {key for key, spot in loaded.spots.items() if loaded.layout.covers(spot.at)}
    assert covered == lurking != set()
    assert len(loaded.spots) == len(lurking) + len(group.players)
    group.gm.act("", route="map/show/", map=loaded.battlefield.key)
    seen = drawing(group.players[0])
    assert group.players[0].character.name in seen
    assert not any(key in seen for key in lurking)


@pytest.mark.parametrize("language", ["en", "it", "fr"])
def test_the_notes_call_handouts_tables_and_the_next_scene_by_their_names(rules, language):
    with translation.override(language):
        scenes = TABLE_KITS[rules].demo()
    for scene, following in zip(scenes, [*scenes[1:], None], strict=True):
        named = [each.title for each in scene.handouts] + [each.name for each in scene.tables]
        for name in [*named, following.name] if following else named:
            assert f"*{name}*" in " ".join(scene.notes)


@pytest.mark.parametrize(
    "language", ["en", *(pytest.param(each, marks=pytest.mark.exhaustive) for each in ("it", "fr"))]
)
def test_it_is_made_whole_without_the_converter(db, rules, language, monkeypatch):
    monkeypatch.setattr(converting, "convert", lambda *_: pytest.fail("A picture was converted."))
    with translation.override(language):
        campaign = Group(rules, players=()).campaign
    assert (campaign.map_pictures.count(), campaign.handouts.count()) == (3, 2)
    assert [each.die for each in campaign.oracles.all()] == ["d6", "d6"]
    for oracle in campaign.oracles.all():
        reading = oracle.read()
        assert [*reading.gaps, *reading.overlaps, *reading.unread] == []
