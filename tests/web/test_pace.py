"""Nobody takes more than one person's share of a table."""

from types import SimpleNamespace

import pytest

from tests.web.sheet_forms import editor_of, fields_of


@pytest.fixture
def three_a_minute(settings, monkeypatch):
    settings.FRAY_COMMANDS_PER_MINUTE = 3
    monkeypatch.setattr("characters.throttle.time", SimpleNamespace(time=lambda: 0))


def test_edits_renames_and_commands_share_one_allowance(group, three_a_minute):
    pia, quin = group.players
    form = editor_of(pia)
    assert form.save(name="First").status_code == 302
    assert pia.post("seat/", action="rename", name="Pippa").status_code == 302
    pia.act("say", text="Last")
    version = group.version

    refused = form.save(name="Second")
    assert (refused.status_code, pia.character.name) == (429, "First")
    assert "more than 3 commands" in refused.text
    refused.status_code = 200
    assert fields_of(refused)["name"] == "Second"
    for route in ("seat/", "party/roll/", f"sheets/{pia.character.key}/retire/"):
        refused = pia.post(route, action="rename", name="Pia")
        assert (refused.status_code, "more than 3 commands" in refused.text) == (429, True)
    assert pia.send("say", text="More").status_code == 429
    assert group.version == version

    assert pia.get().status_code == 200
    quin.act("say", text="Mine")
    group.gm.act("say", text="Mine")


def test_a_browser_takes_four_seats_of_a_table(liminal, npq, client):
    def join(group, name):
        return client.post(group.invite, {"name": name, "character": "roll", "ticket": name * 32})

    client.get(liminal.invite)
    assert [join(liminal, name).status_code for name in "ABCDD"] == [302] * 5
    assert "already has 4 seats" in join(liminal, "E").text
    assert liminal.campaign.seats.count() == 2 + 4
    assert join(npq, "E").status_code == 302
    liminal.campaign.seats.filter(name="A").update(removed=True)
    assert join(liminal, "E").status_code == 302
