import pytest
from django.contrib.auth.models import User
from django.test import Client

from characters.models import OneTimeLink
from characters.services import people
from characters.services.signals import table_changed
from tests.web.club import PASSWORD, Club, browser_of, make_gm, opens, shown_link

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club()


def fresh(row):
    row.refresh_from_db()
    return row


@pytest.mark.parametrize("route", ["people/", "people/{seat}/", "campaign/", "seat/"])
def test_each_page_lets_in_one_role(club, route):
    route = route.format(seat=club.seat.key)
    seat_url, rival = club.seat.get_absolute_url(), browser_of(club.rival)
    for_player = route == "seat/"
    visits = [
        (club.gm, club.url, 403 if for_player else 200),
        (club.player, seat_url, 200 if for_player else 403),
        (Client(), f"/watch/{club.campaign.watch_secret}/", 403),
        (club.player, club.url, 404),
        (club.gm, seat_url, 404),
        *((client, url, 404) for client in (rival, Client()) for url in (club.url, seat_url)),
    ]
    for client, url, status in visits:
        assert client.get(url + route).status_code == status
        reply = client.post(url + route, {"action": "rename", "name": "Renamed"})
        assert reply.status_code == (302 if status == 200 else status)


def test_another_campaigns_seats_and_characters_are_out_of_reach(club):
    rival, page = browser_of(club.rival), f"{club.elsewhere.get_absolute_url()}people/"
    stranger = club.elsewhere.seats.create(name="Stranger")
    assert rival.post(f"{page}{club.seat.key}/", {"action": "link"}).status_code == 404
    form = {"action": "hand-over", "character": club.character.key, "seat": stranger.key}
    for client, url in ((rival, page), (club.gm, club.people)):
        assert "no longer at this table" in client.post(url, form, follow=True).text
    assert fresh(club.character).seat == club.seat


def test_a_get_or_an_unknown_action_changes_nothing(club):
    club.gm.get(club.player_page, {"action": "remove"})
    for form in ({}, {"action": "remove"}, {"action": "remove-gm", "gm": "9" * 30}):
        assert "Nothing was changed" in club.gm.post(club.people, form, follow=True).text
    assert not fresh(club.seat).removed


def test_every_change_tells_the_table(club):
    heard = []

    def listen(campaign, **_):
        heard.append(campaign.key)

    table_changed.connect(listen)
    simple = ("close", "open", "real-dice", "fray-dice", "replace-invite", "replace-watch")
    settings_page = f"{club.url}campaign/"
    for url, form in [
        *((club.people, {"action": action}) for action in simple),
        (club.people, {"action": "hand-over", "character": club.character.key}),
        (club.people, {"action": "add-gm", "gm": "Rival"}),
        (club.people, {"action": "remove-gm", "gm": club.rival.pk}),
        (club.player_page, {"action": "rename", "name": "Sal"}),
        (club.player_page, {"action": "link", "sign_out": "on"}),
        (club.player_page, {"action": "remove"}),
        (settings_page, {"action": "archive"}),
        (settings_page, {"action": "delete", "confirm": "Night Shift"}),
    ]:
        heard.clear()
        club.gm.post(url, form)
        assert heard == [club.campaign.key], form
    table_changed.disconnect(listen)


@pytest.mark.parametrize(
    ("field", "on", "off"), [("closed", "close", "open"), ("real_dice", "real-dice", "fray-dice")]
)
def test_a_switch_sent_twice_stays_switched(club, field, on, off):
    for action, expected in ((on, True), (on, True), (off, False)):
        club.gm.post(club.people, {"action": action})
        assert getattr(fresh(club.campaign), field) is expected


def test_replaced_links_stop_working_and_players_stay(club, client):
    def paths():
        campaign = fresh(club.campaign)
        return [f"/join/{campaign.invite_secret}/", f"/watch/{campaign.watch_secret}/"]

    old = paths()
    club.gm.post(club.people, {"action": "replace-invite"})
    assert [opens(client, path) for path in old] == [False, True]
    club.gm.post(club.people, {"action": "replace-watch"})
    assert [opens(client, path) for path in old + paths()] == [False, False, True, True]
    assert opens(club.player, club.seat_page)


@pytest.mark.parametrize("by_gm", [False, True])
def test_a_seats_name_and_dice(club, by_gm):
    client, page = (club.gm, club.player_page) if by_gm else (club.player, club.seat_page)
    club.campaign.seats.create(name="Jo")
    for name, reason in (("jo", "has that name"), ("x" * 10_000, "at most 80"), (" ", "required")):
        assert reason in client.post(page, {"action": "rename", "name": name}).text
    client.post(page, {"action": "rename", "name": "<i>Sal"})
    text = client.post(page, {"action": "real-dice"}, follow=True).text
    assert "&lt;i&gt;Sal now rolls real dice" in text
    assert (fresh(club.seat).name, club.seat.real_dice) == ("<i>Sal", True)


@pytest.mark.parametrize("sign_out", [{}, {"sign_out": "on"}])
def test_the_gm_gives_a_seat_back(club, client, sign_out):
    made_on_old_phone = shown_link(club.player.post(club.seat_page, {"action": "link"}))
    link = shown_link(club.gm.post(club.player_page, {"action": "link", **sign_out}))
    assert client.post(link).url == club.seat.get_absolute_url()
    assert opens(client, club.seat_page)
    assert Client().post(link).status_code == 404
    assert opens(club.player, club.seat_page) == (not sign_out)
    assert opens(Client(), made_on_old_phone) == (not sign_out)


def test_a_player_moves_their_seat_and_signs_the_old_device_out(club, client):
    client.post(shown_link(club.player.post(club.seat_page, {"action": "link"})))
    assert opens(club.player, club.seat_page)
    client.post(club.seat_page, {"action": "sign-out"})
    assert opens(client, club.seat_page)
    assert not opens(club.player, club.seat_page)


def test_links_carry_the_address_that_phones_reach(club, settings):
    settings.FRAY_LAN_URL = "http://192.0.2.7:8000"
    assert "http://192.0.2.7:8000/link/" in club.gm.post(club.player_page, {"action": "link"}).text


def test_a_removed_player_loses_seat_and_links_but_the_party_keeps_the_character(club, client):
    link = shown_link(club.player.post(club.seat_page, {"action": "link"}))
    assert club.gm.post(club.player_page, {"action": "remove"}).url == club.people
    assert not opens(club.player, club.seat_page)
    assert not opens(client, link)
    assert (fresh(club.character).seat, club.character.in_party) == (None, True)


def test_handing_over_a_character(club):
    spare = club.campaign.sheet_kit.character.objects.create(
        campaign=club.campaign, name="Jun", is_character=True
    )
    form = {"action": "hand-over", "character": spare.key}
    club.gm.post(club.people, form | {"seat": club.seat.key})
    assert (fresh(spare).seat, spare.in_party) == (club.seat, True)
    club.gm.post(club.people, form | {"seat": ""})
    assert (fresh(spare).seat, spare.in_party) == (None, True)


def test_adding_and_removing_a_co_gm_by_name(club):
    rival = browser_of(club.rival)
    assert "No GM here" in club.gm.post(club.people, {"action": "add-gm", "gm": "Nobody"}).text
    club.gm.post(club.people, {"action": "add-gm", "gm": "rival"})
    assert opens(rival, club.people)
    club.gm.post(club.people, {"action": "remove-gm", "gm": club.rival.pk})
    assert not opens(rival, club.people)


def test_a_co_gm_may_leave_but_not_choose_gms(club):
    co_gm = club.co_gm()
    for action in ("add-gm", "invite-gm", "withdraw", "remove-gm"):
        assert co_gm.post(club.people, {"action": action, "gm": club.owner.pk}).status_code == 403
    assert "cannot lose" in club.gm.post(club.people, {"action": "leave"}, follow=True).text
    co_gm.post(club.people, {"action": "leave"})
    assert list(club.campaign.gms.all()) == [club.owner]


def test_a_co_gm_link_survives_its_maker_and_a_full_table(club, monkeypatch):
    link = shown_link(club.gm.post(club.people, {"action": "invite-gm"}))
    assert "still good" in club.gm.post(link).text
    rival = browser_of(club.rival)
    with monkeypatch.context() as patch:
        patch.setattr(people, "MAX_GMS", 1)
        assert "at most" in rival.post(link, follow=True).text
    assert rival.post(link).url == club.url
    assert browser_of(make_gm("Third")).post(link).status_code == 404


def test_only_the_servers_owner_invites_a_co_gm_who_has_no_account(club, client):
    form = {"username": "New", "password": PASSWORD}
    assert "Sign in to accept" in client.post(people.co_gm_link(club.elsewhere), form).text
    assert not User.objects.filter(username="New").exists()
    assert client.post(people.co_gm_link(club.campaign), form).url == club.url
    assert opens(client, club.people)


def test_withdrawing_invitations_touches_one_campaign(club):
    people.co_gm_link(club.campaign)
    people.co_gm_link(club.elsewhere)
    club.gm.post(club.people, {"action": "withdraw"})
    assert OneTimeLink.objects.get().campaign == club.elsewhere
