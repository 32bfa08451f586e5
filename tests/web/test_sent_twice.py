"""A page's form acts once however often it is sent, and again once it is altered."""

import re

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from characters.models import Campaign, OneTimeLink
from tests.web.club import Club, opens, shown_link
from tests.web.prepared import PASTED, Draft
from tests.web.sheet_forms import Party, admin_url, fields_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club()


def hidden(client, url, holding):
    """The hidden fields of the page's first form that holds this text."""
    forms = re.findall(r"<form.*?</form>", client.get(url).text, re.DOTALL)
    form = next(each for each in forms if holding in each)
    return dict(re.findall(r'type="hidden"\s+name="([^"]+)"\s+value="([^"]*)"', form))


def test_an_import_makes_one_campaign_for_each_file(liminal, npq):
    gm, files = liminal.gm.client, [each.gm.get("export/").content for each in (liminal, npq)]
    form, before = hidden(gm, "/import/", "Campaign file"), Campaign.objects.count()
    first, again, other = (
        gm.post("/import/", form | {"file": SimpleUploadedFile("a.zip", files[place])}).url
        for place in (0, 0, 1)
    )
    assert first == again != other
    assert Campaign.objects.count() == before + 2


def test_a_new_campaign_is_made_once(club):
    form = hidden(club.gm, "/", "Create the campaign") | {"rules": "npq"}
    first, again, other = (club.gm.post("/", form | {"name": name}).url for name in "AAB")
    assert first == again != other


def test_a_reload_shows_the_same_link(club):
    for client, url, action in (
        (club.gm, club.player_page, "link"),
        (club.player, club.seat_page, "link"),
        (club.gm, club.people, "invite-gm"),
        (club.gm, "/account/", "invite"),
        (club.gm, "/account/", "reset"),
    ):
        form = hidden(client, url, f'value="{action}"') | {"action": action}
        before = OneTimeLink.objects.count()
        [link] = {shown_link(client.post(url, form)) for _ in range(2)}
        assert opens(Client(), link)
        assert OneTimeLink.objects.count() == before + 1
        form = hidden(client, url, f'value="{action}"') | {"action": action}
        assert shown_link(client.post(url, form)) != link


def test_the_seat_link_form_never_signs_out_the_new_phone(club, client):
    form = hidden(club.gm, club.player_page, "sign_out") | {"action": "link", "sign_out": "on"}
    link = shown_link(club.gm.post(club.player_page, form))
    client.post(link)
    assert "has been used" in club.gm.post(club.player_page, form, follow=True).text
    cache.clear()
    assert "Nothing was changed" in club.gm.post(club.player_page, form, follow=True).text
    assert opens(client, club.seat_page)
    assert not opens(club.player, club.seat_page)
    assert not opens(Client(), link)


def test_a_seat_link_whose_reply_was_lost_still_seats_that_browser_alone(club, client):
    link = shown_link(club.gm.post(club.player_page, {"action": "link"}))
    form = hidden(client, link, "Play as")
    client.post(link, form)
    del client.cookies[f"seat-{club.seat.key}"]
    assert Client().post(link, form).status_code == 404
    client.post(link, form)
    assert opens(client, club.seat_page)
    club.player.post(club.seat_page, {"action": "sign-out"})
    assert client.post(link, form).status_code == 404


def test_the_bestiary_adds_foes_to_the_table_once(group):
    gm, before = group.gm, len(group.foes())
    form = hidden(gm.client, f"{gm.url}bestiary/", "Add to the table")
    for count in (2, 2, 3):
        gm.post("foes/", **form, count=count)
    assert len(group.foes()) == before + 5


def test_another_button_of_an_encounter_is_no_retry(npq):
    draft = Draft(npq).add(PASTED["npq"])
    form = hidden(npq.gm.client, f"{npq.gm.url}encounters/", 'name="cue"')
    for cue in ("place", "start"):
        npq.gm.post(f"{draft.route}play/", **form, cue=cue)
    assert npq.state.fighting


def test_a_new_character_is_made_once_and_as_the_form_has_it(liminal):
    form = fields_of(liminal.gm.get("party/new/")) | {"weapon": "Shotgun", "dice": "d8"}
    first, again, other = (liminal.gm.post("party/new/", **form | {"name": n}).url for n in "AAB")
    assert first == again != other


def test_a_fallout_entry_is_one_step(liminal):
    form = fields_of(liminal.gm.get("fallout/1/")) | {"title": "Moths"}
    before = liminal.version
    for _ in range(2):
        liminal.gm.post("fallout/1/", **form)
    assert liminal.version == before + 1


def test_the_admin_adds_duplicates_and_copies_once(rules):
    ours = Party(rules)
    other = Party(rules, "Other", ours.user).campaign
    listing, add = admin_url(ours.foe, "changelist"), admin_url(ours.foe, "add")
    ticked = {"_selected_action": ours.foe.pk}
    copying = {**ticked, "action": "copy_to_campaign"}
    for url, form in (
        (add, fields_of(ours.gm.get(add)) | {"name": "Moth", "campaign": other.pk}),
        (listing, hidden(ours.gm, listing, "_save") | ticked | {"action": "duplicate"}),
        (listing, hidden(ours.gm, admin_url(ours.foe), "Duplicate") | {"action": "duplicate"}),
        (listing, fields_of(ours.gm.post(listing, copying)) | copying | {"target": other.key}),
    ):
        before = ours.campaign.blocks.count() + other.blocks.count()
        assert ours.gm.post(url, form).url == ours.gm.post(url, form).url
        assert ours.campaign.blocks.count() + other.blocks.count() == before + 1


def test_a_preview_saved_again_stores_its_corrections(liminal):
    gm, blocks = liminal.gm, liminal.campaign.sheet_kit.block._base_manager
    kept = blocks.filter(campaign=liminal.campaign, is_character=False).first()
    form = fields_of(gm.post("bestiary/import/", source="Wisp: 1 HP\n\nGnat: 2 HP"))

    def save(**typed):
        url = f"{gm.url}bestiary/import/"
        text = gm.client.post(url, form | typed | {"save": ""}, follow=True).text
        stored = blocks.filter(name__regex="^(Wisp|Gnat)").order_by("name")
        return re.findall(r"Added: (\d). Replaced: (\d)", text), [each.hp for each in stored]

    assert save() == save() == ([("2", "0")], [2, 1])
    assert save(**{"text-0": "Wisp: 7 HP"}) == ([("0", "1")], [2, 7])
    assert save() == ([("0", "1")], [2, 1])
    assert save(**{"text-0": f"{kept.name}: 77 HP"}) == ([("0", "0")], [2, 1])
