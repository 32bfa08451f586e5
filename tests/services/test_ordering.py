"""Of two commands from one page that cross on their way, the older is refused."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from combat.maps import pictures
from combat.rules.commands import Refused
from combat.services.ordering import MAX_PAGES

pytestmark = pytest.mark.django_db(transaction=True)
LEFT_OUT = "A newer tap arrived first"


def test_the_older_of_two_declarations_that_cross_is_refused(liminal):
    liminal.gm.act("start", waived="party")
    player, (first, second, *_) = liminal.players[0], liminal.foes()
    tap = {"actor": player.character.key, "seen": liminal.version}
    player.act("declare", targets=second.id, _order="one-page.2", **tap)
    assert LEFT_OUT in player.refused("declare", targets=first.id, _order="one-page.1", **tap)
    assert liminal.state.members[tap["actor"]].declaration.targets == (second.id,)
    player.act("declare", targets=first.id, **tap)
    assert liminal.state.members[tap["actor"]].declaration.targets == (first.id,)


def test_a_late_retry_of_an_accepted_command_is_told_so(liminal):
    liminal.gm.act("say", text="Once", key="the-same-key", _order="one-page.1")
    liminal.gm.act("say", text="Later", _order="one-page.2")
    before = liminal.version
    liminal.gm.act("say", text="Once", key="the-same-key", _order="one-page.1")
    assert liminal.version == before


def test_a_newer_command_that_was_refused_still_stops_the_older(liminal):
    liminal.gm.refused("say", text="d0", _order="one-page.2")
    assert LEFT_OUT in liminal.gm.refused("start", _order="one-page.1")


def test_the_map_keeps_the_same_order(liminal):
    liminal.gm.act("", route="map/on/", _order="one-page.2")
    assert LEFT_OUT in liminal.gm.refused("", route="map/off/", _order="one-page.1")


def test_each_person_and_page_counts_apart_and_only_the_latest_pages_are_kept(liminal):
    gm, player = liminal.gm, liminal.players[0]
    gm.act("say", text="Hello", _order="one-page.9")
    player.act("say", text="Hello", _order="one-page.1")
    for page in range(MAX_PAGES):
        assert LEFT_OUT in gm.refused("say", text="Hello", _order="one-page.1")
        gm.act("say", text="Hello", _order=f"other-page-{page}.1")
    gm.act("say", text="Hello", _order="one-page.1")


@pytest.mark.parametrize("order", ["", "7", "one-page.", "one-page.-1", "one page.1", "x" * 99])
def test_a_malformed_order_is_refused(liminal, order):
    assert "incomplete" in liminal.gm.refused("start", _order=order)


def test_a_picture_is_read_outside_the_lock(liminal, monkeypatch):
    def encode(upload):
        raise Refused(f"Locked: {connection.in_atomic_block}")

    monkeypatch.setattr(pictures, "encode", encode)
    form = {"map": "any", "width": 30, "grid": 1, "picture": SimpleUploadedFile("a.png", b"a")}
    reason = liminal.gm.refused("", route="map/setup/", _order="one-page.1", **form)
    assert reason == "Locked: False"


def test_every_reply_is_marked_as_ours(liminal):
    replies = [liminal.gm.get(route) for route in ("screen/", "nowhere/", "act/")]
    assert [each.status_code for each in replies] == [200, 404, 405]
    assert all("X-Fray" in each.headers for each in replies)
