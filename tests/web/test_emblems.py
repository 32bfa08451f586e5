"""The emblem that a name gets, and the search."""

from pathlib import Path

import pytest
from django.conf import settings
from django.utils import translation

from characters.faces import emblems
from characters.faces.gallery import Gallery
from characters.services import accounts, campaigns
from combat.selectors.faces import automatic
from tests.web.faces import url_of

NAMES = {
    "rat": ("Giant rat", "Swarm of rats", "Ratto gigante", "Rat géant", "RATTI", "Rat king"),
    "giant": ("Hill giant", "Fire giant", "Gigante di fuoco", "Géants des collines"),
    "wolf-head": ("Lupo", "Lupi", "Dire wolves", "Loups", "Wolf 2"),
    "werewolf": ("Loup-garou", "Loups-garous", "Lupi mannari", "Werewolves"),
    "spider-alt": ("Wolf spider", "Ragno lupo", "Araignee"),
    "bat": ("Chauves-souris", "Vampire bat"),
    "goblin-head": ("Goblin archer", "Archer gobelin"),
    "witch-face": ("Streghe", "Sorcières", "Witches"),
    "horse-head": ("Chevaux",),
}


@pytest.mark.parametrize("icon", NAMES)
def test_a_name_gets_a_fitting_emblem(icon):
    assert {name: automatic(name, "foes").src for name in NAMES[icon]} == dict.fromkeys(
        NAMES[icon], url_of(icon)
    )


def test_part_of_a_word_finds_nothing_and_still_has_a_face():
    for name in ("Ratcliffe", "Catherine", "???", "龍"):
        assert emblems.fitting(name) is None
        assert automatic(name, "party").src != automatic(name, "foes").src


def test_foes_of_a_kind_differ_only_by_their_mark():
    one, other = automatic("Xorn 12", "foes"), automatic("Xorn (B)", "foes")
    assert (one.mark, other.mark) == ("12", "B")
    assert one._replace(mark="") == other._replace(mark="") == automatic("Xorn", "foes")


@pytest.mark.parametrize("language", ["en", "it", "fr"])
def test_every_starter_creature_has_its_own_emblem(db, rules, language):
    with translation.override(language):
        campaign, _ = campaigns.create(accounts.demo_gm(), "Saga", rules, party=False)
    found = [emblems.fitting(block.name) for block in campaign.blocks.all()]
    assert None not in found
    assert len(set(found)) == len(found)


def test_characters_differ_in_emblem_and_tint(liminal):
    blocks = liminal.campaign.blocks
    keys = [blocks.create(name="Noor Lind", is_character=True).key for _ in range(4)]
    gallery = Gallery(liminal.campaign.pk)
    faces = {
        each.key: gallery.face(each.key, each.name, party=True)
        for each in blocks.filter(is_character=True)
    }
    assert len({each.tint for each in faces.values()}) == 8
    assert len({faces[key].src for key in keys}) == 4


def test_a_search_is_in_the_readers_language():
    def icons(query, language):
        return [each.icon for each in emblems.search(query, language)]

    assert icons("sorci", "fr") == ["witch-face", "warlock-hood"]
    assert icons("sorci", "en") == []
    assert icons("lupi", "it") == ["wolf-head"]
    assert icons("FANTÔ", "fr") == ["ghost"]


def test_each_emblem_is_one_file_that_names_nothing():
    files = {path.stem: path for path in Path(settings.STATICFILES_DIRS[0]).glob("emblems/*.svg")}
    assert files.keys() == emblems.catalogue().keys()
    for key, emblem in emblems.catalogue().items():
        assert emblem.icon not in files[key].read_text().partition("<path")[0]
