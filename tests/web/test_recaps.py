"""Recaps and their Markdown, as each reader may see them."""

import pytest

from combat.views import recaps
from tests.web.prepared import Draft, clear, creature

ROUTES = ("recaps/", "recaps/1/", "recaps/1/markdown/", "recaps/log/", "recaps/log/markdown/")


def everything(person):
    replies = [person.get(route) for route in ROUTES]
    assert {reply.status_code for reply in replies} == {200}
    return "".join(reply.text + str(reply.headers) for reply in replies)


@pytest.fixture
def draft(group):
    clear(group)
    creature(group, "Ghoul")
    return Draft(group).add("2 Ghoul")


def test_a_recap_names_its_encounter_and_tells_how_it_ended(group, draft):
    group.gm.act("say", text="Beforehand")
    draft.play()
    assert "still running" in group.watcher.get("recaps/1/").text
    assert "The cellar" not in everything(group.watcher)
    group.gm.act("remove", member=group.foes()[0].id)
    group.gm.act("say", text="Meanwhile")
    group.gm.act("end")
    group.gm.act("say", text="Afterwards")
    group.gm.act("start")
    for person in (group.gm, group.players[0], group.watcher):
        listing = person.get("recaps/").text
        assert listing.index("Fight 2") < listing.index("The cellar") < listing.index("2 × Ghoul")
        text = person.get("recaps/1/markdown/").text
        assert text.startswith("# The cellar\n")
        assert f"- **{group.players[0].character.name}** " in text
        assert "- **Ghoul 1** unhurt" in text
        assert (
            text.index("## Before the fight") < text.index("## Round 1") < text.index("Meanwhile")
        )
        assert "Beforehand" not in text
        assert "Afterwards" not in text
        whole = person.get("recaps/log/").text
        assert whole.index("Beforehand") < whole.index("Meanwhile") < whole.index("Afterwards")
        assert {person.get(f"recaps/{n}/").status_code for n in (0, 3, 10**30)} == {404}


def test_no_secret_reaches_a_player_or_a_watcher(group, draft):
    gm, (pia, quin) = group.gm, group.players
    creature(group, "MarkLurker")
    creature(group, "MarkCleared")
    group.campaign.blocks.get(name="Ghoul").specific().write(
        {
            "liminal": {"hp": 87, "max_hp": 87},
            "npq": {"endurance": 5, "strength": 5, "extra": False},
        }[group.campaign.rules]
    )
    draft.add("MarkLurker", hidden="on").add("MarkCleared", hidden="on")
    draft.save({"about-name": "MarkName", "about-title": "The well", "about-notes": "MarkNote"})
    Draft(group, "MarkUnplayed")
    draft.play()
    Draft(group, "MarkWave").add("MarkLurker", hidden="on").play("reinforce")
    gm.act("remove", member=group.foes(hidden=True)[1].id)
    gm.act("add_condition", member=group.foes()[0].id, name="MarkCondition", hidden="1")
    gm.act("say", text="MarkAside", to="gm")
    pia.act("say", text="PiaWhisper", to="gm")
    gm.act("end")
    Draft(group, "MarkWaiting").add("Ghoul").play("place")
    number = {"liminal": "87/87", "npq": "0 of 10"}[group.campaign.rules]
    known = everything(gm)
    for secret in ("Lurker", "Cleared", "Name", "Wave", "Condition", "Aside"):
        assert f"Mark{secret}" in known
    assert number in known
    assert f'href="{group.watcher.url}recaps/1/"' in known
    assert group.watcher.url not in everything(pia)
    for person in (pia, quin, group.watcher):
        seen = everything(person)
        assert "The well" in seen
        assert "mark" not in seen.lower().replace("markdown", "").replace("entry-marks", "")
        assert number not in seen
        assert ("PiaWhisper" in seen) == (person is pia)


@pytest.mark.parametrize("rules", ["npq"])
def test_an_undone_fight_has_no_recap_and_gives_its_name_to_no_other(group, draft):
    draft.play()
    group.gm.act("say", text="Oops")
    group.gm.act("undo")
    assert group.gm.get("recaps/1/").status_code == 404
    draft.play("place")
    clear(group)
    group.gm.act("start")
    group.gm.act("end")
    assert "The cellar" not in everything(group.gm)
    assert "- (undone)" in group.watcher.get("recaps/log/markdown/").text


@pytest.mark.parametrize("rules", ["liminal"])
def test_a_past_fight_outlives_its_encounter_and_its_bestiary(group, draft):
    draft.play()
    group.gm.act("end")
    before = group.gm.get("recaps/1/markdown/").text
    ghoul = group.campaign.blocks.get(name="Ghoul").specific()
    ghoul.write({"name": "Ghast"})
    draft.save({"about-name": "Renamed"})
    assert group.gm.get("recaps/1/markdown/").text == before
    ghoul.delete()
    draft.encounter.delete()
    assert group.gm.get("recaps/1/markdown/").text == before


def test_pages_and_parts_hold_every_step_and_count_no_secret(liminal, monkeypatch):
    monkeypatch.setattr(recaps, "STEPS_A_PAGE", 3)
    monkeypatch.setattr(recaps, "STEPS_A_FILE", 3)
    for number in range(7):
        liminal.gm.act("say", text=f"Line{number}")
    watcher = liminal.watcher
    last = watcher.get("recaps/log/")
    assert "Line6" in last.text
    numbers = last.context["page"].paginator.page_range
    assert f"?part={numbers[-1]}" in last.text
    for route, name in (("recaps/log/", "page"), ("recaps/log/markdown/", "part")):
        text = "".join(watcher.get(route, **{name: number}).text for number in numbers)
        assert [text.count(f"Line{number}") for number in range(7)] == [1] * 7
        assert watcher.get(route, **{name: "\0"}).status_code == 200
    for _ in range(4):
        liminal.players[0].act("say", text="Psst", to="gm")
    assert watcher.get("recaps/log/").context["page"].paginator.page_range == numbers


def test_users_text_stays_text(liminal):
    text = "<img src=x> [a](b) *c*"
    clear(liminal)
    draft = Draft(liminal, f'"/\\{text}')
    draft.save({"block": creature(liminal, text).key}).play()
    liminal.players[0].act("say", text=f"{text}\n# Heading")
    assert "<img" not in everything(liminal.gm) + liminal.gm.get("encounters/panel/").text
    reply = liminal.gm.get("recaps/1/markdown/")
    assert r"&lt;img src=x&gt; \[a\](b) \*c\* \# Heading" in reply.text
    assert reply["Content-Disposition"].endswith('-fight-1-img-srcx-ab-c.md"')


def test_downloads_are_limited(liminal, monkeypatch):
    monkeypatch.setattr(recaps, "DOWNLOADS_A_MINUTE", 1)
    replies = [liminal.watcher.get("recaps/log/markdown/") for _ in range(3)]
    assert replies[0].status_code == 200
    assert any("1 downloads a minute" in reply.text for reply in replies[1:])
