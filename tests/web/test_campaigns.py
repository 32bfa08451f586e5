import pytest
from django.test import Client

from characters.models import Campaign, Seat, StatBlock
from characters.registry import SHEET_KITS, default_rules
from characters.services import campaigns
from tests.web.club import Club, browser_of, opens

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club()


@pytest.mark.parametrize("rules", SHEET_KITS)
@pytest.mark.parametrize(("party", "characters"), [({"party": "on"}, 4), ({}, 0)])
def test_a_new_campaign_has_a_bestiary_and_maybe_a_party(club, rules, party, characters):
    reply = club.gm.post("/", {"name": "Fresh", "rules": rules, **party})
    campaign = club.owner.campaigns.get(name="Fresh", rules=rules)
    assert reply.url == campaign.get_absolute_url()
    assert campaign.blocks.filter(is_character=True).count() == characters
    assert campaign.blocks.filter(is_character=False).exists()


def test_a_refused_campaign_says_why_and_keeps_its_name(club, monkeypatch):
    form = {"name": "Fresh", "rules": default_rules()}
    assert "valid choice" in club.gm.post("/", form | {"rules": "chess"}).text
    assert "at most 80" in club.gm.post("/", form | {"name": "x" * 10_000}).text
    assert Client().post("/", form).url == "/signin/"
    monkeypatch.setattr(campaigns, "MAX_CAMPAIGNS", 1)
    text = club.gm.post("/", form).text
    assert "which is the limit" in text
    assert 'value="Fresh"' in text
    assert Campaign.objects.count() == 2


def test_home_shows_each_person_only_what_is_theirs(club):
    assert club.url in club.gm.get("/").text
    assert "Play as Sam" in club.player.get("/").text
    wrong_cookie = Client()
    wrong_cookie.cookies[f"seat-{club.seat.key}"] = "guess"
    for client in (browser_of(club.rival), wrong_cookie, Client()):
        assert "Night Shift" not in client.get("/").text


def test_a_name_stays_text(club):
    club.gm.post(f"{club.url}campaign/", {"action": "rename", "name": "<b>Bold</b>"})
    for text in (club.gm.get("/").text, club.gm.get(f"{club.url}campaign/").text):
        assert "&lt;b&gt;Bold" in text
        assert "<b>Bold" not in text


def test_an_archived_campaign_is_listed_apart_and_takes_no_newcomers(club, client):
    club.gm.post(f"{club.url}campaign/", {"action": "archive"})
    home = club.gm.get("/").context
    assert (home["running"], home["archived"]) == ([], [club.campaign])
    reply = client.post(f"/join/{club.campaign.invite_secret}/", {"name": "Late"})
    assert "closed to newcomers" in reply.text
    assert Seat.objects.count() == 1
    assert opens(club.player, club.seat_page)
    club.gm.post(f"{club.url}campaign/", {"action": "unarchive"})
    assert club.gm.get("/").context["running"] == [club.campaign]


def test_deleting_takes_the_owner_and_the_name(club):
    page, form = f"{club.url}campaign/", {"action": "delete", "confirm": "Night Shift"}
    assert club.co_gm().post(page, form).status_code == 403
    assert "Nothing was deleted" in club.gm.post(page, form | {"confirm": "Night"}).text
    assert club.gm.post(page, form).url == "/"
    assert list(Campaign.objects.all()) == [club.elsewhere]
    assert not StatBlock.objects.exists()
    assert not opens(club.player, club.seat_page)


def test_the_home_and_campaign_pages_lead_to_import_and_export(club):
    for page, link in (("/", "/import/"), (f"{club.url}campaign/", f"{club.url}export/")):
        assert f'href="{link}"' in club.gm.get(page).text
        assert club.gm.get(link).status_code == 200
