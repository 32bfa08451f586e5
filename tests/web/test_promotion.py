"""Characters made of pasted blocks, and of bestiary entries."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from characters.models import Campaign
from characters.services import storing
from tests.web.importing import upload
from tests.web.prepared import PASTED, Draft, creature
from tests.web.sheet_forms import admin_url, fields_of

IMPORT = "bestiary/import/"
SECRET = "Serves the thing in the cellar"


def characters(group, name):
    found = group.campaign.blocks.filter(is_character=True, name__startswith=name)
    return [block.specific() for block in found]


def kinds(group):
    """Of the blocks whose names start with Mo: whether each is a character."""
    found = group.campaign.blocks.filter(name__startswith="Mo")
    return dict(found.values_list("name", "is_character"))


def press(group, page, route=IMPORT, **typed):
    return group.gm.post(route, **fields_of(page) | typed)


def entry(group):
    block = creature(group, "Verger")
    block.write({"notes": SECRET})
    return block, f"bestiary/character/?block={block.key}"


def test_a_paste_from_the_characters_page_is_free_to_take(group):
    route = f"{IMPORT}?as=character"
    assert route in group.gm.get("party/").text
    assert route not in group.players[0].get("party/").text
    preview, version = group.gm.post(route, source=PASTED[group.campaign.rules]), group.version
    for _double_tap in range(2):
        assert press(group, preview, route, save="").url.endswith("/party/")
    [made] = characters(group, "Lamplighter")
    assert group.version == version + 1
    assert "Lamplighter" in group.gm.screen()
    group.players[0].post(f"sheets/{made.key}/take/")
    assert group.state.members[made.key].character


def test_rows_are_switched_all_at_once_or_one_by_one(liminal):
    wren = {"name": "Moira", "willpower": 9, "hp": 2, "hp_max": 5}
    page = liminal.gm.post(IMPORT, source=json.dumps(wren))
    press(liminal, page, save="", **{"kind-0": "creature"})
    page = liminal.gm.post(IMPORT, source="Moth: 3/6 HP\nMole: 2 HP\nMoss: 4 HP")
    page = press(liminal, page, every="character")
    page = press(liminal, page, check="", **{"kind-1": "creature", "text-2": "Moss: 5 HP"})
    press(liminal, page, save="")
    assert kinds(liminal) == {"Moira": False, "Moth": True, "Mole": False, "Moss": True}
    assert [(each.hp, each.max_hp) for each in characters(liminal, "Mo")] == [(3, 6), (5, 5)]


def test_a_replace_meant_for_a_creature_spares_a_character(liminal):
    hero = liminal.players[0].character
    creature(liminal, hero.name)
    page = liminal.gm.post(IMPORT, source=f"{hero.name}: 77 HP")
    page = press(liminal, page, save="", clash="replace", **{"kind-0": "character"})
    assert "a block that you switched" in page.text
    assert liminal.players[0].character.hp == hero.hp
    press(liminal, page, save="")
    assert liminal.state.members[hero.key].sheet.hp == 77
    liminal.gm.act("undo")
    assert liminal.players[0].character.record() == hero.record()


def test_an_extra_becomes_a_full_character(npq):
    source = "Toll Keeper: Endurance 3, Threshold 7, extra"
    page = npq.gm.post(f"{IMPORT}?as=character", source=source)
    assert "has no “extra”" in page.text
    press(npq, page, save="")
    [made] = characters(npq, "Toll Keeper")
    assert (made.extra, made.endurance, made.threshold) == (False, 3, 7)


def test_the_command_imports_characters(liminal, tmp_path):
    (tmp_path / "a").write_text("Moth: 1 HP")
    flags = ("--campaign", liminal.campaign.key, "--as", "character")
    call_command("statblocks", str(tmp_path / "a"), *flags, stdout=StringIO())
    assert kinds(liminal) == {"Moth": True}


def test_an_entry_becomes_a_character_without_its_notes(group):
    block, route = entry(group)
    assert route in group.gm.get("bestiary/").text
    assert group.players[0].post(route, name="Verger").status_code == 403
    group.gm.post("foes/", block=block.key, count=1, hidden="on")
    before, page = group.state, group.gm.client.get(group.gm.url + route)
    assert press(group, page, route).url == press(group, page, route).url
    [made] = characters(group, "Verger")
    assert {**made.record(), "extra": None} == {**block.record(), "extra": None}
    assert (made.notes, made.seat, made.in_party) == ("", None, False)
    assert group.state == before
    group.players[0].post(f"sheets/{made.key}/take/")
    group.gm.act("undo")
    assert [m.character for m in group.state.members.values() if m.name == "Verger"] == [True]
    assert SECRET not in group.players[0].get(f"sheets/{made.key}/").text
    _reply, gm = upload(b"".join(group.gm.get("export/")))
    copies = gm.visitor.campaign.blocks.filter(name="Verger")
    assert list(copies.values_list("is_character", "notes")) == [(False, SECRET), (True, "")]


def test_an_entry_that_leaves_the_bestiary_stays_in_its_encounters(group):
    block, route = entry(group)
    record, draft = block.record(), Draft(group).add("2 x Verger")
    page = group.gm.client.get(group.gm.url + route)
    for _double_tap in range(2):
        assert (
            press(group, page, route, name="Ada", with_notes="on", remove="on").status_code == 302
        )
    assert [each.notes for each in characters(group, "Ada")] == [SECRET]
    line = draft.encounter.foes.get()
    assert (line.block, line.name, line.record, line.notes) == (None, "Verger", record, SECRET)
    assert "is not in this campaign" in press(group, page, route, name="Bea").text
    draft.play("place")


def test_a_paused_action_does_not_hold_it_up(liminal):
    Campaign.objects.update(real_dice=True)
    liminal.gm.act("start")
    liminal.gm.post(entry(liminal)[1], name="Ada")
    assert liminal.now.position.pause
    assert len(characters(liminal, "Ada")) == 1


def test_a_full_party_leaves_the_entry_where_it_is(liminal, monkeypatch):
    monkeypatch.setattr(storing, "MAX_CHARACTERS", 4)
    reply = liminal.gm.post(entry(liminal)[1], name="Verger", remove="on")
    assert "at most 4 characters" in reply.text
    assert liminal.campaign.blocks.get(name="Verger").notes == SECRET


def test_the_admin_hands_over_several(liminal):
    blocks = [creature(liminal, name) for name in ("Moth", "Moth")]
    ticked = {"action": "make_character", "_selected_action": [each.pk for each in blocks]}
    url = liminal.gm.client.post(admin_url(blocks[0], "changelist"), ticked).url
    reply = liminal.gm.client.post(url, fields_of(liminal.gm.client.get(url)), follow=True)
    assert "2 characters are ready" in reply.text
    assert [each.name for each in characters(liminal, "Moth")] == ["Moth", "Moth (2)"]


@pytest.mark.parametrize("query", ["", "?block=%00", "?block=0123456789ab"])
def test_an_unknown_entry_is_explained(liminal, query):
    assert "is not in this campaign" in liminal.gm.post(f"bestiary/character/{query}").text
