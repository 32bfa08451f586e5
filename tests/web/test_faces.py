"""Choosing a face, and where it goes from there."""

import io
import re
from base64 import b64decode, b64encode

import pytest
from PIL import Image

from characters.models import ChosenFace
from characters.services import bulk, campaigns, copying, promotion
from characters.services import faces as storing
from characters.services.transactions import writing
from combat.services import encounters, faces
from tests.pictures.files import halves, saved
from tests.tables import notice
from tests.web import importing
from tests.web.faces import WEBP, choose, fetches, paint, seen, sources, upload, url_of
from tests.web.prepared import PASTED, Draft, forget_scenes


def test_a_player_uploads_a_portrait_and_every_screen_has_its_address(liminal):
    pia, version = liminal.players[0], liminal.version
    key = pia.character.key
    assert upload(pia, key, saved(halves((2000, 1000)), "PNG")).status_code == 200
    assert liminal.version > version
    for person in (liminal.gm, *liminal.players, liminal.watcher):
        reply = person.client.get(seen(liminal, person)[key].src)
        assert reply["Cache-Control"].startswith("private, max-age")
        assert Image.open(io.BytesIO(reply.content)).size == (512, 256)
        assert b64encode(reply.content[:30]).decode() not in person.screen()


def test_undo_and_redo_leave_a_face_alone(group):
    pia = group.players[0]
    key = pia.character.key
    group.gm.act("start")
    choose(pia, key, "owl")
    for verb in ("undo", "redo"):
        group.gm.act(verb)
        assert seen(group, group.watcher)[key].src == url_of("owl")


def test_a_face_changes_while_an_action_is_paused(liminal):
    liminal.campaign.seats.update(real_dice=True)
    liminal.gm.act("start")
    assert liminal.now.position.pause
    key = liminal.players[0].character.key
    choose(liminal.players[0], key, "owl")
    assert seen(liminal, liminal.gm)[key].src == url_of("owl")
    assert liminal.now.position.pause


def test_a_player_changes_only_their_own(liminal):
    pia, quin = liminal.players
    foe, before = liminal.foes(hidden=True)[0], list(ChosenFace.objects.values())
    replies = set()
    for key in (quin.character.key, foe.id, foe.source, liminal.foes()[0].id, "0" * 12):
        for reply in (
            pia.get(f"faces/{key}/"),
            pia.send("", route=f"faces/{key}/emblem/"),
            upload(pia, key, WEBP),
        ):
            assert reply.status_code == 403
            replies.add(reply.text)
    assert len(replies) == 2
    assert liminal.watcher.get(f"faces/{pia.character.key}/").status_code == 403
    assert list(ChosenFace.objects.values()) == before


def test_a_refusal_names_its_cause_and_keeps_the_face(liminal, monkeypatch):
    gm, key = liminal.gm, liminal.players[0].character.key
    other, old = liminal.foes()[0].id, paint(liminal, key)
    assert "Emblem" in gm.refused("", route=f"faces/{key}/emblem/", emblem="wolf")
    assert "Portrait" in gm.refused("", route=f"faces/{key}/portrait/")
    assert "not at the table" in gm.refused("", route=f"faces/{'0' * 12}/emblem/")
    assert "SVG" in notice(upload(gm, key, b'<svg xmlns="http://www.w3.org/2000/svg"/>'))
    choose(gm, other, "owl")
    monkeypatch.setattr(storing, "MAX_PORTRAITS", 1)
    assert "at most 1 portraits" in notice(upload(gm, other, WEBP))
    monkeypatch.setattr(faces, "UPLOADS_A_MINUTE", 0)
    monkeypatch.setattr(faces.throttle, "allow", lambda who, limit: bool(limit))
    assert "a minute" in notice(upload(gm, key, WEBP))
    assert fetches(gm, old)
    assert seen(liminal, gm)[other].src == url_of("owl")


def test_a_foe_wears_its_own_face_or_else_its_kins(liminal):
    gm = liminal.gm
    gm.act("", route="foes/", text="2 x Giant rat: 2 HP")
    one, other = (each.id for each in liminal.foes()[-2:])

    def worn():
        return [seen(liminal, liminal.watcher)[key].src for key in (one, other)]

    assert worn() == [url_of("rat")] * 2
    choose(gm, one, "cat", kin="on")
    assert worn() == [url_of("cat")] * 2
    choose(gm, one, "owl")
    assert worn() == [url_of("owl"), url_of("cat")]
    choose(gm, other)
    assert worn() == [url_of("owl"), url_of("rat")]
    choose(gm, one, kin="on")
    assert worn() == [url_of("rat")] * 2


def test_portraits_do_not_pile_up(liminal, monkeypatch):
    gm, campaign = liminal.gm, liminal.campaign
    portraits = campaign.faces.exclude(portrait="")
    key = liminal.players[0].character.key
    old = paint(liminal, key)
    choose(gm, key)
    assert not fetches(gm, old)
    monkeypatch.setattr(faces, "SPARE_FACES", 1)
    for foe in liminal.foes():
        last = paint(liminal, foe.id)
        gm.act("remove", member=foe.id)
    choose(gm, key, "owl")
    gm.act("undo")
    assert [each.portrait for each in portraits] == [last]
    assert fetches(liminal.watcher, last)


def test_a_deleted_entry_takes_its_face_unless_a_copy_wears_it(liminal):
    forget_scenes(liminal)
    campaign, source = liminal.campaign, liminal.foes()[0].source
    entries = campaign.blocks.filter(is_character=False)
    planned, unused = list(entries)[-2:]
    encounters.add_entry(encounters.create(campaign, "Attic"), planned, 1)
    keys = [paint(liminal, each) for each in (source, planned.key, unused.key)]
    with writing(campaign):
        bulk.remove(campaign.sheet_kit.creature, entries)
    assert [fetches(liminal.gm, key) for key in keys] == [True, True, False]


def test_a_face_goes_with_every_kind_of_copy(liminal):
    campaign = liminal.campaign
    other, _ = campaigns.create(liminal.user, "Sequel", "liminal", party=False)
    draft = Draft(liminal).add(PASTED["liminal"])
    line = draft.encounter.foes.get()
    key = paint(liminal, line.source)
    assert f"{liminal.gm.url}portraits/{key}/" in sources(draft.client.get(draft.url).text)
    encounters.shelve(line, "GM")
    block = campaign.blocks.latest("pk").specific()
    wanted = [copying.Copy(block, each, "Twin") for each in (campaign, other)]
    with copying.prepared(type(block), wanted) as make, writing():
        made = make()
    made += promotion.promote(campaign, [block.key], "GM", remove=True)
    assert len(made) == 3
    for each in made:
        assert bytes(each.campaign.faces.get(wearer=each.key).content) == WEBP


def test_faces_travel_in_an_export(group):
    foe = group.foes()[0]
    paint(group, foe.source)
    choose(group.gm, group.players[0].character.key, "owl")
    _, gm = importing.upload(group.gm.get("export/").content)
    before, after = (sources(each.get("bestiary/").text) for each in (group.gm, gm))
    assert [each.replace(group.gm.url, gm.url) for each in before] == after
    [portrait] = (each for each in after if "portraits" in each)
    assert gm.client.get(portrait).content == WEBP
    assert url_of("owl") in sources(gm.get("party/").text)


def test_every_page_that_names_someone_shows_their_face(group):
    gm, hero, foe = group.gm, group.players[0].character, group.foes()[0]
    kit, name = group.campaign.rules, group.campaign.blocks.get(key=foe.source).name
    gm.act("start")
    heros, foes = (f"{gm.url}portraits/{paint(group, key)}/" for key in (hero.key, foe.source))
    for wanted, page in (
        (heros, gm.get(f"sheets/{hero.key}/")),
        (heros, gm.get(f"sheets/{hero.key}/edit/")),
        (heros, gm.get(f"faces/{hero.key}/")),
        (heros, gm.get("recaps/1/")),
        (heros, gm.client.get(f"/admin/characters/{kit}character/{hero.pk}/change/")),
        (foes, gm.client.get(f"/admin/characters/{kit}creature/")),
        (foes, gm.get("bestiary/")),
        (foes, gm.get("foes/search/", text=name)),
        (foes, gm.get("recaps/")),
    ):
        assert wanted in sources(page.text), page.request["PATH_INFO"]


def test_a_download_with_faces_holds_each_picture_once(liminal):
    liminal.gm.act("start")
    paint(liminal, liminal.foes()[-1].source)
    assert "![" not in liminal.watcher.get("recaps/1/markdown/").text
    text = liminal.watcher.get("recaps/1/markdown/", faces=1).text
    used = dict(re.findall(r"^- !\[\]\[(.+?)\] \*\*(Usher \d)", text, re.MULTILINE))
    pictures = dict(re.findall(r"^\[(.+)\]: data:image/svg\+xml;base64,(.+)", text, re.MULTILINE))
    [label] = used
    assert b64encode(WEBP) in b64decode(pictures[label])
    assert "CC BY 3.0" in text


@pytest.mark.parametrize(("asked", "kept"), [("/admin/", True), ("//example.org/", False)])
def test_the_picker_goes_back_only_within_fray(liminal, asked, kept):
    page = liminal.gm.get(f"faces/{liminal.foes()[0].source}/", next=asked).text
    assert (f'data-back="{asked}"' in page) is kept
