"""A campaign's export, and its import."""

import json
import random
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from characters.limits import MB
from combat.selectors import situation
from combat.services.transfer import contents
from tests.web.importing import upload
from tests.web.maps import prepare

STEPS = "rows/combat.step.jsonl"


def members(file):
    with ZipFile(BytesIO(file)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def zipped(files):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as out:
        for name, content in files.items():
            out.writestr(name, content)
    return file.getvalue()


def refusal(file):
    before = {section.name: section.model._base_manager.count() for section in contents.sections()}
    reply, gm = upload(file)
    assert (reply.status_code, gm) == (200, None)
    assert before == {each.name: each.model._base_manager.count() for each in contents.sections()}
    return reply.context["form"].errors["file"][0]


@pytest.fixture
def played(group):
    """In a fight, with a whisper, a foe run by a player and something to redo."""
    foe, seat = group.foes()[0], group.players[0].visitor.seat
    group.gm.act("recast", member=foe.id, controller=seat.key)
    group.gm.act("start")
    group.players[0].act("say", text="Psst", to="gm")
    group.gm.act("recast", member=foe.id, name="Renamed")
    group.gm.act("undo")
    return group


def test_export_then_import_gives_an_equal_campaign(played):
    file, state = played.gm.get("export/").content, played.state
    played.campaign.delete()
    _, gm = upload(file)
    assert members(gm.get("export/").content) == members(file)
    assert situation.current(gm.visitor.campaign.pk).position.state == state
    assert "Renamed" in gm.act("redo")
    gm.act("undo")
    gm.act("undo")
    assert not situation.current(gm.visitor.campaign.pk).position.state.fighting


def test_a_copy_beside_the_original_has_seats_of_its_own(played):
    _, gm = upload(played.gm.get("export/").content)
    copy = situation.current(gm.visitor.campaign.pk)
    seats, players = copy.seating.seats, copy.seating.controllers(copy.position.state)
    assert not seats.keys() & played.now.seating.seats.keys()
    assert seats[players[played.foes()[0].id]].name == "Pia"
    assert seats[copy.table.steps.exclude(whisper="").get().whisper].name == "Pia"


def test_an_export_holds_no_secret_of_access(played):
    campaign = played.campaign
    text = b"".join(members(played.gm.get("export/").content).values()).decode()
    secrets = [campaign.invite_secret, campaign.watch_secret, played.user.password]
    assert not [
        each for each in secrets + [seat.secret for seat in campaign.seats.all()] if each in text
    ]


def test_every_model_of_ours_is_exported_but_for_links():
    ours = {
        model
        for app in ("characters", "combat")
        for model in apps.get_app_config(app).get_models()
        if not model._meta.proxy
    }
    left = ours - {section.model for section in contents.sections()}
    assert [model.__name__ for model in left] == ["OneTimeLink"]


def test_a_foreign_newer_or_cut_file_is_refused_with_the_cause(liminal):
    file = liminal.gm.get("export/").content
    files = members(file)
    newer = json.dumps(json.loads(files["manifest.json"]) | {"format": 99})
    assert "not a campaign" in refusal(b"Usher: 3 HP")
    assert "not a campaign" in refusal(zipped({"a": "b"}))
    assert "cut short" in refusal(file[:-50])
    assert "newer" in refusal(zipped(files | {"manifest.json": newer}))
    assert "newer" in refusal(
        zipped(files | {STEPS: files[STEPS].replace(b'"format":2', b'"format":99')})
    )
    assert "nested too deeply" in refusal(zipped(files | {STEPS: b"[" * 100_000}))
    assert "number of rows" in refusal(zipped(files | {STEPS: files[STEPS].split(b"\n", 1)[1]}))


def test_a_manifest_is_read_up_to_one_megabyte(liminal):
    files = members(liminal.gm.get("export/").content)

    def padded(size):
        return zipped(files | {"manifest.json": files["manifest.json"].rjust(size)})

    assert upload(padded(MB))[0].status_code == 302
    assert "manifest.json" in refusal(padded(MB + 100))


def test_damage_anywhere_is_refused_or_harmless(played):
    file = played.gm.get("export/").content
    files, chance = members(file), random.Random(1)
    for _ in range(8):
        flipped = bytearray(file)
        flipped[chance.randrange(len(file))] ^= 0x55
        assert upload(bytes(flipped))[0].status_code in (200, 302)
    tables = sorted(name for name, content in files.items() if content and name.endswith("l"))
    for _ in range(25):
        name = chance.choice(tables)
        rows = [json.loads(line) for line in files[name].splitlines()]
        row = chance.choice(rows)
        row[chance.choice(sorted(row))] = chance.choice([None, -1, 10**30, "x" * 999, [1], {}])
        reply, gm = upload(zipped(files | {name: "\n".join(map(json.dumps, rows))}))
        assert reply.status_code == (302 if gm else 200)
        assert not gm or gm.get().status_code == 200


def test_what_is_too_large_to_import_is_not_exported(liminal, monkeypatch):
    file = liminal.gm.get("export/").content
    size = sum(map(len, members(file).values()))
    monkeypatch.setattr(contents, "max_unpacked_bytes", lambda: size - 1)
    assert "too large" in refusal(file)
    reply = liminal.gm.client.get(f"{liminal.gm.url}export/", follow=True)
    assert "too large to import again" in reply.text
    monkeypatch.setattr(contents, "max_unpacked_bytes", lambda: size)
    assert upload(liminal.gm.get("export/").content)[1]


def test_only_a_gm_imports(db):
    assert Client().post("/import/").url.startswith("/signin/")


def test_encounters_maps_and_pictures_travel_too(group):
    prepare(group)
    file = group.gm.get("export/").content
    group.campaign.delete()
    _, gm = upload(file)
    assert members(gm.get("export/").content) == members(file)
    encounter = gm.visitor.campaign.encounters.get()
    gm.act("", route=f"encounters/{encounter.key}/play/", cue="start")
    picture = gm.get(f"map/picture/{gm.visitor.campaign.map_pictures.get().key}/")
    assert picture["Content-Type"].startswith("image/")


def test_the_home_page_tells_a_copy_from_its_original(liminal):
    client, mark = liminal.gm.client, "same name, added later"
    assert mark not in client.get("/").text
    file = SimpleUploadedFile("a.zip", liminal.gm.get("export/").content)
    copy = client.post("/import/", {"file": file}).url
    [marked] = [tile for tile in client.get("/").text.split("<li>") if mark in tile]
    assert copy in marked
