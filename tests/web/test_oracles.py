"""Random tables, kept and rolled through the GM's routes."""

import re
from html import unescape
from pathlib import Path

import pytest

from characters.models import Campaign
from combat.models.oracles import Oracle
from combat.services import history, oracles
from tests.tables import notice
from tests.web.importing import upload
from tests.web.liminal_play import MARA, Play
from tests.web.prepared import Draft
from tests.web.staging import beats

NOISES = "d4 Noises\n1 Dripping\n2 d4 <rats> squeak\n3 Humming\n3 Knocking"
SPARKS = "d2|Look|Thing\n1|Pale|Door\n2|Wet|Stair"
REACTION, FATE = "000000000001", "000000000002"
RELEASE_1 = Path(__file__).parent.parent / "formats/1/liminal.fray.zip"


@pytest.fixture
def dice(monkeypatch):
    scripted = Play(None)
    monkeypatch.setattr(history, "_random", scripted)
    return scripted


def paste(group, source=NOISES, **fields):
    group.gm.act("", route="tables/save/", source=source, **fields)
    return group.campaign.oracles.last().key


def words(html):
    html = re.sub(r'<span class="unseen">.*?</span>', "", html)
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())


def card(gm):
    return re.findall(r'id="oracle-name-\w+"[^>]*>\s*<span>([^<]*)<', gm.screen())


def everything(person):
    return person.screen() + person.get("recaps/log/").text


def test_a_secret_roll_reaches_nobody_and_a_public_one_only_its_entry(group, dice):
    key = paste(group)
    dice.roll(1, 2, 3)
    assert "Noises d4 1 Dripping" in words(group.gm.act("roll_table", table=key))
    for person in (group.players[0], group.watcher):
        assert not re.search(f"Noises|Dripping|{key}", everything(person))
    group.gm.act("roll_table", table=key, public=1)
    for person in (group.players[0], group.watcher):
        assert "Noises d4 2 d4 <rats> squeak d4: 3 = 3" in words(person.screen())
        assert not re.search(f"<rats>|Dripping|Humming|{key}", everything(person))
    text = b"".join(group.watcher.get("recaps/log/markdown/")).decode()
    assert "d4 &lt;rats&gt; squeak" in text
    assert "Dripping" not in text


def test_gaps_and_overlaps_are_named_before_and_at_the_roll(liminal, dice):
    preview = words(liminal.gm.post("tables/preview/", source=NOISES + "\n\nPage 12").text)
    for remark in ("Gap: no entry for 4.", "more than one entry for 3.", "Line 7: “Page 12”"):
        assert remark in preview
    key = paste(liminal)
    dice.roll(4, 3)
    assert "4 The table has no entry for 4." in words(liminal.gm.act("roll_table", table=key))
    assert "3 Humming 3 Knocking The table has more than one entry for 3." in words(
        liminal.gm.act("roll_table", table=key)
    )


def test_the_gm_chooses_how_columns_are_rolled(liminal, dice):
    key = paste(liminal, SPARKS)
    dice.roll(1, 2, 1)
    assert "1 Look: Pale Thing: Door" in words(liminal.gm.act("roll_table", table=key))
    assert paste(liminal, SPARKS, table=key, by_column="true") == key
    assert "2 Look: Wet 1 Thing: Door" in words(liminal.gm.act("roll_table", table=key))


def test_a_roll_is_talk(liminal, dice):
    gm = liminal.gm
    Campaign.objects.update(real_dice=True)
    gm.act("start")
    assert liminal.now.position.pause
    key = paste(liminal)
    for _ in range(2):
        gm.act("roll_table", table=key, public=1, key="the-same-tap", seen=0)
    assert gm.act("undo").count("<i>Dripping") == 1
    assert not liminal.now.table.steps.get(verb="roll_table").undone
    assert liminal.players[0].refused("roll_table", table=key) == "Only the GM can do that."


def test_a_table_saved_twice_is_made_once(liminal):
    for _ in range(2):
        paste(liminal, key="the-same-tap", seen=0)
    assert card(liminal.gm).count("Noises") == 1


def test_a_scenes_tables_come_first_and_go_with_it(group):
    paste(group, name="Everywhere")
    common, draft = card(group.gm), Draft(group)
    scene = draft.encounter.key
    reply = group.gm.post(f"tables/new/?scene={scene}", source=NOISES, scene=scene, die="d6")
    assert reply.url == f"{draft.url}#oracles"
    assert "Noises" in group.gm.get(draft.route).text
    assert card(group.gm) == common
    group.gm.post(f"{draft.route}duplicate/")
    copy = Draft(group, encounter=group.campaign.encounters.last())
    group.gm.post(f"{draft.route}delete/")
    copy.play("open")
    assert card(group.gm)[0] == "Noises"
    [kept] = group.campaign.oracles.filter(name="Noises")
    assert (kept.encounter, kept.source, kept.die) == (copy.encounter, NOISES, "d6")


def test_side_based_campaigns_start_with_two_tables_in_each_readers_language(liminal, dice):
    assert card(liminal.gm)[-2:] == ["Reaction roll", "Die of fate"]
    dice.roll(4, 5, 4, 3)
    for key in (REACTION, FATE, FATE):
        screen = words(liminal.gm.act("roll_table", table=key, public=1))
    for result in ("4 5 = 9 Kind.", "4 Favours the party.", "3 Goes against the party."):
        assert result in screen
    liminal.watcher.client.cookies["django_language"] = "it"
    assert "Tiro di reazione 2d6 4 5 = 9 Gentile." in words(liminal.watcher.screen())


def test_the_other_rules_start_with_neither(npq):
    assert "deleted" in npq.gm.refused("roll_table", table=REACTION)


@pytest.mark.exhaustive
def test_edits_and_deletions_last_through_an_export(liminal):
    gm = liminal.gm
    assert "3-5: Wary." in gm.get(f"tables/{REACTION}/").text
    paste(liminal, table=REACTION, name="Moods", scene=Draft(liminal).encounter.key)
    gm.act("", route="tables/delete/", table=FATE)
    paste(liminal, SPARKS, by_column="true", scene=liminal.campaign.encounters.last().key)
    assert "Moods" in card(gm)
    assert not {"Reaction roll", "Die of fate"} & set(card(gm))
    assert "deleted" in gm.refused("roll_table", table=FATE)
    _, other = upload(b"".join(gm.get("export/")))
    assert card(other) == card(gm)
    fields = "key", "name", "source", "die", "by_column", "encounter__key"
    copied = other.visitor.campaign.oracles.values_list(*fields)
    assert list(copied) == list(liminal.campaign.oracles.values_list(*fields))


@pytest.mark.exhaustive
def test_an_export_with_an_unreadable_table_is_refused(liminal):
    Oracle.objects.filter(key=paste(liminal)).update(chosen_die="banana")
    reply, other = upload(b"".join(liminal.gm.get("export/")))
    assert other is None
    assert "is not dice" in reply.text


@pytest.mark.exhaustive
def test_a_campaign_from_release_1_has_both_tables(db):
    assert card(upload(RELEASE_1.read_bytes())[1]) == ["Reaction roll", "Die of fate"]


@pytest.mark.exhaustive
def test_another_campaigns_table_is_out_of_reach(liminal, npq):
    key = paste(liminal)
    assert npq.gm.get(f"tables/{key}/").status_code == 404
    assert "deleted" in npq.gm.refused("roll_table", table=key)
    npq.gm.act("", route="tables/delete/", table=key)
    paste(npq, SPARKS, table=key)
    assert liminal.campaign.oracles.get(key=key).source == NOISES


def test_refusals_say_why_and_keep_the_text(liminal, monkeypatch):
    gm = liminal.gm
    reply = gm.post("tables/new/", source=NOISES, die="seven")
    assert (reply.status_code, "Knocking</textarea>" in reply.text) == (422, True)
    assert "“seven” is not dice" in reply.text
    assert "deleted" in gm.refused("", route="tables/save/", source=NOISES, scene="gone")
    key = paste(liminal)
    monkeypatch.setattr(oracles, "MAX_LISTED", 3)
    assert "at most 3 random tables" in notice(gm.send("", route="tables/save/", source=NOISES))
    monkeypatch.setattr(oracles, "MAX_ORACLES", 1)
    assert "at most 1 random tables" in notice(gm.send("", route="tables/save/", source=NOISES))
    assert paste(liminal, SPARKS, table=key) == key


LONG = "It goes on. " * 60 + "The end."
FALLOUT = f"""|d20|Fallout|
|-|-|
|1|**Who is there?** {LONG}|
|2|Moths: They follow you. Always.|
|3|**Rust** _(twice)_: It spreads.|
|4|You wake each night at the same hour, and somebody has just left.|
|5|Thin walls|
"""


def fallout(group):
    return list(group.campaign.fallout_entries.exclude(title="").values_list("title", "text"))


def test_the_fallout_table_is_pasted_as_one_act(liminal, play):
    gm = liminal.gm
    play.give_fallout(2)
    gm.post("fallout/5/", text="Mine", story_only="on")
    assert "no entry for 6–20" in gm.post("fallout/preview/", source=FALLOUT).text
    assert gm.post("fallout/paste/", source=FALLOUT).status_code == 302
    pasted = [
        ("Who is there?", LONG),
        ("Moths", "They follow you. Always."),
        ("Rust", "(twice): It spreads."),
        ("You wake each night at the same hour,…", FALLOUT.split("|")[-5]),
        ("Thin walls", "Mine"),
    ]
    assert fallout(liminal) == pasted
    page = words(gm.get("fallout/").text)
    assert "Moths Used They follow you. Always. Later: roll d6" in page
    assert "Thin walls Mine Story only" in page
    gm.act("undo")
    assert fallout(liminal) == []
    gm.act("redo")
    assert fallout(liminal) == pasted
    assert LONG in play.give_fallout(1).html
    assert [each.number for each in play[MARA].sheet.fallout] == [2, 1]


@pytest.mark.parametrize(
    ("more", "reason"), [("|5|Again|", "more than one entry for 5"), ("|21|Far|", "Remove 21")]
)
def test_a_fallout_entry_without_a_place_is_refused(liminal, more, reason):
    reply = liminal.gm.post("fallout/paste/", source=FALLOUT + more)
    assert reason in reply.text
    assert f"{more}</textarea>" in reply.text
    assert fallout(liminal) == []


def test_a_roll_plays_on_its_readers_stage_with_the_dice_filled_in(liminal, dice):
    key = paste(liminal, "d2 Loot\n1 d4 rats and a knife (d6)\n2 Dust")
    dice.roll(1, 3, 5, 2)
    liminal.gm.act("roll_table", table=key, public=1)
    liminal.gm.act("roll_table", table=key)
    assert beats(liminal.watcher) == ["1 d2 Loot · 3 rats and a knife (d6)"]
    assert beats(liminal.gm) == ["2 d2 Loot · Dust GM only"]
    Draft(liminal).play("open")
    assert "3 rats" not in liminal.watcher.screen()
