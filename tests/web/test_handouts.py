"""Handouts: who gets them, and what they outlast."""

import re

import pytest

from characters.access import as_player
from characters.limits import MAX_NOTES
from characters.services import people
from combat.models import Table
from combat.selectors import scenes
from combat.services import encounters, handouts
from tests.web.handouts import change, has, make, show
from tests.web.importing import upload as import_file
from tests.web.maps import picture, upload
from tests.web.prepared import Draft

PAGES = ("", "screen/", "handouts/", "recaps/", "recaps/log/", "recaps/log/markdown/")


def everything(person):
    return "".join(person.get(page).text for page in PAGES)


def picture_route(handout):
    return f"handouts/{handout.key}/picture/{handout.picture.key}/"


def on_tv(group):
    found = re.search(r'data-on-tv="(\w*)', group.watcher.screen())
    return found[1] if found else ""


def test_one_not_shown_to_me_leaves_no_trace(group):
    pia, quin = group.players
    known = make(group, "Poster", show=1)

    def seen():
        return [re.sub(r'data-version="\d+"', "", each.screen()) for each in (quin, group.watcher)]

    before = seen()
    secret = make(group, "Zebra", "Quagga", picture=True)
    assert "The GM shows <b>Zebra</b> to Pia." in show(group, secret, pia)
    change(group, secret, "edit", title="Zebra", text="Quagga **again**")
    assert seen() == before
    for person in (quin, group.watcher):
        assert not re.search(f"Zebra|Quagga|{secret.key}|{secret.picture.key}", everything(person))
        assert not has(person, secret)
        for route in (
            picture_route(secret),
            f"handouts/{known.key}/picture/{secret.picture.key}/",
            f"map/picture/{secret.picture.key}/",
        ):
            assert person.get(route).status_code == 404
    assert "<strong>again</strong>" in pia.get(f"handouts/{secret.key}/").text
    assert pia.get(picture_route(secret)).content == bytes(secret.picture.content)
    assert "shows you <b>Zebra</b>" in pia.screen()
    assert "Quagga" not in pia.screen() + group.gm.screen()


@pytest.mark.exhaustive
def test_several_chosen_players_share_one_line_and_do_not_learn_of_each_other(liminal):
    chosen = [*liminal.players, liminal.join("Rex")]
    handout = make(liminal)
    assert "Pia, Quin, Rex </small>" in show(liminal, handout, *chosen)
    for player in chosen:
        assert has(player, handout)
        assert player.get("recaps/log/").text.count("shows you <b>Letter</b>, in private.") == 1
    assert not has(liminal.watcher, handout)


@pytest.mark.exhaustive
def test_a_newcomer_gets_what_everyone_has_and_nothing_of_a_removed_seat(liminal):
    pia = liminal.players[0]
    public, private = make(liminal, show=1), make(liminal, show=1, to=pia.visitor.key)
    people.remove_player(pia.visitor.seat)
    rex = liminal.join("Rex")
    assert (has(rex, public), has(rex, private)) == (True, False)
    assert 'data-showings=""' in rex.screen()
    assert pia.get(f"handouts/{private.key}/").status_code == 404
    route = f"handouts/{private.key}/show/"
    assert "not at the table" in liminal.gm.refused("", route=route, to=pia.visitor.key)
    assert "at least one player" in liminal.gm.refused("", route=route, chosen=1)


def test_taking_back_leaves_nothing_and_a_late_show_does_not_return_it(liminal):
    handout = make(liminal, "Zebra", show=1)
    seen = liminal.version
    assert "takes back <b>Zebra</b>" in change(liminal, handout, "take-back")
    route = f"handouts/{handout.key}/show/"
    assert "table changed" in liminal.gm.refused("", route=route, seen=seen)
    for person in (*liminal.players, liminal.watcher):
        assert not has(person, handout)
        assert "Zebra" not in everything(person)


def test_a_retry_or_a_double_tap_acts_once(liminal):
    before = liminal.campaign.handouts.count()
    for _ in range(2):
        handout = make(liminal, key="same-request", show=0)
    assert (liminal.campaign.handouts.count(), handout.for_all) == (before + 1, 0)
    seen = liminal.version
    for _ in range(2):
        screen = show(liminal, handout, seen=seen)
    assert screen.count("The GM shows") == 1
    assert show(liminal, handout).count("The GM shows") == 2


def test_showing_is_talk(liminal):
    liminal.campaign.real_dice = True
    liminal.campaign.save()
    liminal.gm.act("start")
    assert liminal.now.position.pause
    handout = make(liminal, show=1)
    for verb in ("undo", "redo"):
        liminal.gm.act(verb)
        assert has(liminal.players[0], handout)
        assert "shows <b>Letter</b> to everyone" in liminal.players[0].screen()


@pytest.mark.exhaustive
def test_the_tv_keeps_one_up_until_it_is_put_away_or_play_moves_on(group):
    handout = make(group, show=1)
    group.players[0].act("say", text="d6")
    make(group, show=1, to=group.players[0].visitor.key)
    assert on_tv(group) == handout.key
    for move_on in (
        lambda: change(group, handout, "put-away"),
        lambda: Draft(group).play("open"),
        lambda: group.gm.act("undo"),
        lambda: group.gm.act("start"),
    ):
        show(group, handout)
        assert on_tv(group) == handout.key
        move_on()
        assert not on_tv(group)
    assert has(group.watcher, handout)


@pytest.mark.exhaustive
def test_a_scene_prepares_copies_and_discards_its_own(liminal):
    draft, pictures = Draft(liminal), liminal.campaign.map_pictures
    before, route = pictures.count(), f"{draft.route}handouts/"
    liminal.gm.act("", route=route, text="# The *will*\nAll to the cat.")
    liminal.gm.act("", route=route, title="Photo", picture=upload(picture()))
    will, photo = draft.encounter.handouts.all()
    assert will.title == "The will"
    assert "All to the cat." in liminal.gm.get(draft.route).text
    assert photo.key not in liminal.gm.screen()
    liminal.gm.act("", route=route, handout=photo.key, title="Photo", picture=upload(picture()))
    assert pictures.count() == before + 1
    assert not pictures.filter(pk=photo.picture_id)
    assert photo.key in draft.play("open")
    show(liminal, will)

    copy = encounters.duplicate(draft.encounter)
    assert list(copy.handouts.values_list("title", "for_all")) == [("The will", 0), ("Photo", 0)]
    encounters.delete(draft.encounter)
    assert has(liminal.players[0], will)
    assert not has(liminal.gm, photo)
    assert pictures.count() == before + 1
    liminal.gm.act(
        "", route=f"encounters/{copy.key}/handouts/", handout=copy.handouts.last().key, delete=1
    )
    assert pictures.count() == before

    assert scenes.open_scene(liminal.campaign, liminal.state) is None
    assert make(liminal).key in liminal.gm.screen()


def test_bad_input_is_refused_and_loses_nothing(liminal, monkeypatch):
    def refusal(route="add", **fields):
        return liminal.gm.refused("", route=f"handouts/{route}/", **fields)

    Draft(liminal).play("open")
    handout = make(liminal, text="", picture=True)
    assert "a picture or a text" in refusal(title="Empty")
    assert "a picture or a text" in refusal(f"{handout.key}/edit", remove="on")
    assert liminal.gm.get(picture_route(handout)).status_code == 200
    assert "at most 10000" in refusal(text="x" * (MAX_NOTES + 1))
    assert "at most 80" in refusal(title="x" * 81, text="x")
    assert "picture" in refusal(picture=upload(b"not one"))
    assert "deleted" in refusal("nothing/show")
    assert len(make(liminal, text="x\r\n" * (MAX_NOTES // 2)).text) == MAX_NOTES - 1
    for limit, words in (("MAX_IN_A_SCENE", "A scene"), ("MAX_HANDOUTS", "A campaign")):
        monkeypatch.setattr(handouts, limit, 2)
        assert f"{words} holds at most 2 handouts" in refusal(text="x")


@pytest.mark.exhaustive
def test_an_export_keeps_who_has_what(liminal):
    public = make(liminal, show=1)
    private = make(liminal, picture=True, show=1, to=liminal.players[0].visitor.key)
    _reply, gm = import_file(liminal.gm.get("export/").content)
    campaign = gm.visitor.campaign
    pia, quin = (as_player(seat) for seat in campaign.seats.all())
    copy = campaign.handouts.get(key=private.key)
    assert (bool(copy.shown_to(pia.key)), copy.shown_to(quin.key)) == (True, 0)
    assert gm.get(picture_route(copy)).content == bytes(private.picture.content)
    assert Table.objects.get(campaign=campaign).on_tv == public.key
