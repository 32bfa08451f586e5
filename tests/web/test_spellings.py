"""Names in another case, without their accents, or in another Unicode form."""

import unicodedata
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client

from characters.admin.site import list_url
from characters.models import Campaign, names
from characters.services import accounts

PASSWORD = "four quiet lanterns"
IN_ORDER = ["abbé", "Eel", "Épouvantail", "étau", "Œil", "Ogre", "Zombi"]


def apart(text):
    return unicodedata.normalize("NFD", text)


def stock(group, *titles, **fields):
    model = group.campaign.sheet_kit.block
    group.campaign.blocks.filter(is_character=False).delete()
    return [model.from_record(group.campaign, {"name": name}, **fields) for name in titles]


def listed(group, **query):
    """What the bestiary shows, which the admin must show too."""
    shown = [entry.block.name for entry in group.gm.get("bestiary/", **query).context["entries"]]
    url = list_url(group.campaign.sheet_kit.creature, group.campaign)
    page = group.gm.client.get(url, query).context["cl"]
    assert [block.name for block in page.result_list] == shown
    return shown


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Épouvantail", "éPOUVANTAIL"),
        ("Épouvantail", apart("épouvantail")),
        ("Straße", "STRASSE"),
        ("ΟΔΟΣ", "οδος"),
        ("L\u2019Ogre  gris", "l'ogre\u00a0gris"),
        ("Gri\ufb00on", "grif\u00adfon"),
    ],
)
def test_two_spellings_of_one_name(one, other):
    assert names.caseless(one) == names.caseless(other)


def test_accents_tell_names_apart_but_not_searches():
    assert names.caseless("Pêcheur") != names.caseless("Pécheur")
    assert {names.plain(name) for name in ("Pêcheur", "Pécheur")} == {"pecheur"}
    assert names.plain("Cœur İri Łoś") == "coeur iri los"
    assert names.plain("がき") != names.plain("かき")


def test_searches_and_lists(group):
    stock(group, *reversed(IN_ORDER))
    assert listed(group) == IN_ORDER
    for query in ("épouvantail", "EPOUV", apart("Épouvantail")):
        assert listed(group, q=query) == ["Épouvantail"]
    assert listed(group, q="oeil") == ["Œil"]
    assert listed(group, q="%") == []


def test_the_foe_picker(group):
    stock(group, *reversed(IN_ORDER))

    def offered(text):
        return [block.name for block, _ in group.gm.get("foes/search/", text=text).context["lines"]]

    assert offered("") == IN_ORDER
    assert offered("2 x épouv") == offered("EPOUV") == ["Épouvantail"]
    group.gm.act("", route="foes/", text="2 x epouvantail")
    assert [foe.kind for foe in group.foes()].count("Épouvantail") == 2


def test_a_long_note_is_searched_like_a_name(liminal):
    stock(liminal, "Moth", notes="x" * 300 + apart("ÉGLISE"))
    assert listed(liminal, q="moth église") == ["Moth"]


def test_the_admin_sorts_by_its_columns_across_pages(liminal):
    titles = [f"{'eÉ'[n % 2]}lan {n:02}" for n in range(52)]
    stock(liminal, *titles)[7].write({"hp": 9})
    url = list_url(liminal.campaign.sheet_kit.creature, liminal.campaign)

    def page(**query):
        return [each.name for each in liminal.gm.client.get(url, query).context["cl"].result_list]

    assert page(p=2) == titles[50:]
    assert page(o="-1", all="") == titles[::-1]
    assert page(o="-2.1")[:2] == [titles[7], titles[0]]


def test_an_import_knows_a_name_in_another_form(liminal):
    stock(liminal, apart("Épouvantail"), "Pêcheur")
    liminal.gm.post("bestiary/import/", source="éPOUVANTAIL: 1 HP\nPécheur: 1 HP", save="")
    assert listed(liminal) == [apart("Épouvantail"), "Pêcheur", "Pécheur"]


def test_campaigns_are_found_and_sorted_by_name(liminal, tmp_path):
    Campaign.objects.update(name="Zone")
    for name in ("Été", "abîme"):
        Campaign.objects.create(name=name, owner=liminal.user, rules="liminal").gms.add(
            liminal.user
        )
    shown = liminal.gm.client.get("/").context["running"]
    assert [each.name for each in shown] == ["abîme", "Été", "Zone"]
    (tmp_path / "a").write_text("Moth: 1 HP")
    call_command("statblocks", str(tmp_path / "a"), campaign="été", stdout=StringIO())
    assert Campaign.objects.get(name="Été").blocks.get().name == "Moth"


def signed_in_as(name):
    client = Client()
    client.post("/signin/", {"username": name, "password": PASSWORD})
    return User.objects.get(pk=client.session["_auth_user_id"]).username


def reset(name):
    call_command("resetpassword", name, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("typed", ["élodie", "ÉLODIE", apart("Élodie"), "elodie"])
def test_a_gm_is_found_in_any_spelling(liminal, typed):
    gm = accounts.sign_up("Élodie", PASSWORD)
    assert signed_in_as(typed) == "Élodie"
    assert "for Élodie," in reset(typed)
    liminal.gm.post("people/", action="add-gm", gm=typed)
    assert liminal.campaign.gms.contains(gm)


def test_a_gms_name_is_taken_in_any_case(db):
    gm, other = accounts.sign_up("Élodie", PASSWORD), accounts.sign_up("Elodie", PASSWORD)
    with pytest.raises(accounts.NameTakenError):
        accounts.sign_up("élodie", PASSWORD)
    with pytest.raises(accounts.NameTakenError):
        accounts.rename(other, "éLODIE")
    accounts.rename(gm, "élodie")
    assert [signed_in_as(name) for name in ("ÉLODIE", "ELODIE")] == ["élodie", "Elodie"]


def test_older_accounts_that_differ_only_by_case_stay_apart(liminal):
    twins = [User.objects.create_user(name, password=PASSWORD) for name in ("Élodie", "élodie")]
    for twin in twins:
        accounts.rename(twin, twin.username)
        assert signed_in_as(twin.username) == twin.username
        assert f"for {twin.username}," in reset(twin.username)
    with pytest.raises(CommandError, match="Give one of: Élodie, élodie"):
        reset("ÉLODIE")
    assert "Several GMs" in liminal.gm.post("people/", action="add-gm", gm="ÉLODIE").text
