"""Names that people type, and names that Fray numbers or shortens."""

from io import BytesIO

import pytest

from characters.limits import MAX_NAME
from characters.services import sheets
from combat.selectors.names import abridged, shortened
from combat.services.transfer import export_campaign, import_campaign

UNREADABLE = ["\N{ZERO WIDTH SPACE}", "Rue\nGM"]


@pytest.mark.parametrize(
    ("name", "short"),
    [("Guard 12", "Guard 12"), ("Halberdier 12", "Halb… 12"), ("Halberdier 1984", "Halberd…")],
)
def test_a_shortened_name_keeps_its_number(name, short):
    assert shortened(name, 8) == short


def test_only_three_or_more_in_a_row_share_their_name():
    names = ["Rat 1", "Rat 2", "Bat 1", "Bat 4", "Bat 5", "Isa", "Isa", "Isa"]
    assert abridged(names) == ["Rat 1", "Rat 2", "Bat 1", "4", "5", "Isa", "Isa", "Isa"]


@pytest.mark.parametrize("name", UNREADABLE)
def test_nobody_joins_under_an_unreadable_name(liminal, client, name):
    assert "visible characters" in client.post(liminal.invite, {"name": name}).text
    assert liminal.campaign.seats.count() == 2


@pytest.mark.parametrize("name", UNREADABLE)
def test_no_encounter_gets_an_unreadable_name(liminal, name):
    block = liminal.campaign.blocks.filter(is_character=False).first().key
    scenes = liminal.campaign.encounters.count()
    for route in ("encounters/", f"encounters/add/?block={block}"):
        reply = liminal.gm.post(route, name=name, **{f"count-{block}": 1})
        assert "visible characters" in reply.text
    assert liminal.campaign.encounters.count() == scenes


def test_a_newcomer_rolls_no_character_beyond_the_campaigns_limit(liminal, client, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_CHARACTERS", 4)
    reply = client.post(liminal.invite, {"name": "Rue", "character": "roll"})
    assert "at most 4 characters" in reply.text
    assert liminal.campaign.seats.count() == 2


def test_a_numbered_companion_is_taken_over_under_a_name_that_a_sheet_takes(liminal):
    block = liminal.campaign.blocks.filter(is_character=False).first()
    block.name = "G" * MAX_NAME
    block.save()
    player = liminal.players[0]
    liminal.gm.act("", route="foes/", block=block.key, count=2, allies="on")
    liminal.gm.act("overrule", member=player.character.key, status="dead")
    companion = list(liminal.state.members)[-1]
    player.act("", route="take-over/", member=companion)
    export_campaign(liminal.campaign, file := BytesIO())
    copy = import_campaign(file, liminal.user)
    assert copy.blocks.get(key=companion).name == "G" * (MAX_NAME - 3) + "… 2"
