"""What a co-GM made or saw lets nobody in once they are gone."""

import pytest
from django.test import Client

from characters.models import OneTimeLink
from characters.models.links import Purpose
from tests.web.club import Club, opens, shown_link
from tests.web.sheet_forms import fields_of


@pytest.fixture
def club(db):
    return Club()


def remove(club, **ticked):
    club.gm.post(club.people, {"action": "remove-gm", "gm": club.rival.pk, **ticked})


@pytest.mark.parametrize("leaves", [False, True])
def test_their_one_time_links_end_and_other_peoples_do_not(club, leaves):
    co_gm, link = club.co_gm(), {"action": "link"}
    elsewhere = club.elsewhere.seats.create(name="Eve")
    ended = [
        shown_link(co_gm.post(club.player_page, link)),
        shown_link(club.gm.post(club.people, {"action": "invite-gm"})),
        # As release 1 stored it, with no maker.
        OneTimeLink.issue(Purpose.SEAT_BACK, seat=club.seat),
    ]
    kept = [
        shown_link(club.gm.post(club.player_page, link)),
        shown_link(club.player.post(club.seat_page, link)),
        shown_link(co_gm.post(f"{club.elsewhere.get_absolute_url()}people/{elsewhere.key}/", link)),
    ]
    if leaves:
        co_gm.post(club.people, {"action": "leave"})
    else:
        remove(club)
    assert [opens(Client(), each) for each in ended + kept] == [False] * 3 + [True] * 3


def test_the_page_replaces_the_links_they_saw_unless_told_not_to(club, client):
    seen = [f"/join/{club.campaign.invite_secret}/", f"/watch/{club.campaign.watch_secret}/"]
    club.co_gm()
    remove(club)
    assert all(opens(client, each) for each in seen)
    club.co_gm()
    remove(club, replace_links=fields_of(club.gm.get(club.people))["replace_links"])
    assert not any(opens(client, each) for each in seen)
    assert opens(club.player, club.seat_page)


def test_a_seat_that_they_took_can_be_signed_out(club, client):
    client.post(shown_link(club.co_gm().post(club.player_page, {"action": "link"})))
    spare = shown_link(client.post(club.seat_page, {"action": "link"}))
    remove(club, sign_out="on")
    assert not opens(client, club.seat_page)
    assert not opens(client, spare)
