"""Preparing encounters."""

import pytest

from combat.models.encounters import MAX_FOE_LINES, Encounter
from combat.selectors.encounters import entrance
from combat.services import encounters
from tests.tables import Group
from tests.web.prepared import PASTED, Draft, creature, forget_scenes
from tests.web.sheet_forms import admin_url, fields_of


def test_foes_come_from_the_bestiary_or_a_pasted_line(group, rules):
    ghoul, version = creature(group, "Ghoul"), group.version
    draft = Draft(group).add("2 x ghoul").save({"block": ghoul.key, "count": 3})
    draft.add("Ghoul", hidden="on").add(f"4 x {PASTED[rules]}")
    assert draft.lines() == [(5, "Ghoul"), (1, "Ghoul"), (4, "Lamplighter")]
    hidden = [each.hidden for each in entrance(draft.encounter).arrivals]
    assert hidden == [False] * 5 + [True] + [False] * 4
    assert draft.save({"remove": draft.line(1)}).lines() == [(5, "Ghoul"), (4, "Lamplighter")]
    assert group.version == version


def test_only_a_rule_set_that_has_them_asks_for_groups_or_stakes(liminal, npq):
    for group, wanted in ((liminal, {"group", "leader"}), (npq, {"cost"})):
        draft = Draft(group).add(PASTED[group.campaign.rules])
        asked = {name.rpartition("-")[2] for name in draft.fields()}
        assert asked & {"group", "leader", "cost"} == wanted


def test_stakes_are_added_changed_and_removed(npq):
    draft = Draft(npq)
    assert "This field is required" in draft.post({"add_row": ""}).text
    draft.save({"new-text": "Thin ice", "new-skill": "esquive", "add_row": ""})
    draft.save({"new-text": "A rope", "new-kind": "opportunity"})
    ice, rope = draft.encounter.scene_rows.all()
    draft.save({f"row-{ice.pk}-cost": 3, "remove": f"row-{rope.pk}", f"row-{rope.pk}-text": ""})
    [row] = entrance(draft.encounter).scene["rows"]
    assert (row["text"], row["skill"], row["cost"]) == ("Thin ice", "Dodge", 3)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"text": "Nobody", "add_foes": ""}, "Pick a creature from the list"),
        ({"text": "120 x Ghoul", "add_foes": ""}, "at most 120 foes"),
        ({"block": "unknown"}, "not in this campaign"),
        ({"count": "0", "add_foes": ""}, "greater than or equal to 1"),
        ({"about-name": ""}, "This field is required"),
        ({"about-title": "a\0b"}, "Null characters"),
    ],
)
def test_a_refused_save_changes_nothing_and_keeps_what_was_typed(liminal, typed, reason):
    forget_scenes(liminal)
    creature(liminal, "Ghoul")
    draft = Draft(liminal).add("Ghoul")
    reply = draft.post({"about-notes": "Half a plot", f"{draft.line()}-count": 2, **typed})
    assert reply.status_code == 422
    assert reason in reply.text
    assert "Half a plot" in reply.text
    assert (Encounter.objects.get().notes, draft.lines()) == ("", [(1, "Ghoul")])


def test_sending_a_corrected_form_saves_what_was_typed_before(liminal):
    draft = Draft(liminal)
    reply = draft.post({"about-notes": "Half a plot", "about-name": ""})
    reply.status_code = 200
    assert draft.save({"about-name": "Attic"}, fields_of(reply)).encounter.notes == "Half a plot"


def test_the_longest_notes_that_a_browser_allows_are_saved(liminal):
    draft = Draft(liminal).save({"about-notes": "a\r\n" * 4999 + "ab"})
    assert len(draft.encounter.notes) == 10_000


def test_two_gms_keep_each_others_changes(liminal):
    creature(liminal, "Ghoul")
    draft = Draft(liminal).add("Ghoul").add(PASTED["liminal"])
    earlier, ghoul, other = draft.fields(), draft.line(), draft.line(1)
    draft.save({"about-notes": "Mine", f"{ghoul}-hidden": "on", "remove": other})
    draft.add("3 Ghoul")
    draft.save({"about-name": "Yours", f"{ghoul}-count": 2, f"{other}-count": 9}, earlier)
    assert (draft.encounter.name, draft.encounter.notes) == ("Yours", "Mine")
    assert list(draft.encounter.foes.values_list("count", "hidden")) == [(2, True), (3, False)]


def test_a_double_click_acts_once(liminal):
    forget_scenes(liminal)
    gm = liminal.gm
    for _ in range(2):
        gm.post("encounters/", name="Cellar", _key="one")
    draft = Draft(liminal, encounter=Encounter.objects.get())
    fields = draft.fields()
    for _ in range(2):
        draft.save({"text": PASTED["liminal"], "add_foes": ""}, fields)
    copies = {gm.post(f"{draft.route}duplicate/", _key="two").url for _ in range(2)}
    assert (draft.lines(), len(copies), Encounter.objects.count()) == ([(1, "Lamplighter")], 1, 2)
    assert [gm.post(f"{draft.route}delete/", _key="3").status_code for _ in range(2)] == [302, 302]


def test_a_duplicate_is_whole_and_apart(npq):
    forget_scenes(npq)
    creature(npq, "Ghoul")
    draft = Draft(npq, "x" * 80).add("2 Ghoul", hidden="on").add(PASTED["npq"])
    draft.save({"about-notes": "Plot", "new-text": "Thin ice"})
    npq.gm.post(f"{draft.route}duplicate/")
    before = entrance(draft.encounter)
    assert npq.gm.get(f"{draft.route}delete/").status_code == 200
    npq.gm.post(f"{draft.route}delete/")
    copy = Encounter.objects.get()
    assert (len(copy.name), copy.name[-6:], copy.notes) == (80, "(copy)", "Plot")
    after = entrance(copy)
    assert after.scene == before.scene
    assert [vars(each) | {"id": ""} for each in after.arrivals] == [
        vars(each) | {"id": ""} for each in before.arrivals
    ]


def test_an_encounter_follows_an_entry_and_outlives_it(group):
    ghoul = creature(group, "Ghoul")
    draft = Draft(group).add("2 Ghoul")
    ghoul.write({"name": "Ghast", "notes": "Smells"})
    record = ghoul.record()
    assert draft.lines() == [(2, "Ghast")]
    assert group.gm.client.post(admin_url(ghoul, "delete"), {"post": "yes"}).status_code == 302
    assert "deleted from the bestiary" in group.gm.get("encounters/").text
    assert "Its bestiary entry was deleted" in group.gm.get(draft.route).text
    assert [(each.name, each.record) for each in entrance(draft.encounter).arrivals] == [
        ("Ghast", record)
    ] * 2
    draft.save({"shelve": draft.line()})
    back = draft.encounter.foes.get().block.specific()
    assert (back.key, back.notes, back.record()) == (ghoul.key, "Smells", record)
    assert "deleted from the bestiary" not in group.gm.get("encounters/").text


@pytest.mark.parametrize("rules", ["npq"])
def test_deleting_a_campaign_takes_its_encounters(group):
    creature(group, "Ghoul")
    Draft(group).add("Ghoul").play()
    group.campaign.delete()
    assert not Encounter.objects.exists()


@pytest.mark.parametrize("rules", ["liminal"])
def test_entries_are_added_to_a_new_or_an_old_encounter(group):
    forget_scenes(group)
    ghoul, rat = creature(group, "Ghoul"), creature(group, "Rat")
    route = f"encounters/add/?block={ghoul.key}&block={rat.key}"
    fields = fields_of(group.gm.client.get(group.gm.url + route))
    group.gm.post(route, **fields | {"name": "Sewer", f"count-{rat.key}": 6})
    sewer = Encounter.objects.get(name="Sewer")
    assert group.gm.post(route, **fields | {"encounter": sewer.key}).url == sewer.get_absolute_url()
    too_many = group.gm.post(route, **fields | {f"count-{rat.key}": 120})
    assert "at most 120 foes" in too_many.text
    assert Draft(group, encounter=Encounter.objects.get()).lines() == [(2, "Ghoul"), (7, "Rat")]


def test_limits_are_stated(liminal, monkeypatch):
    forget_scenes(liminal)
    draft = Draft(liminal)
    crowd = "\n".join(f"Rat {chr(0x100 + n)}: 1 HP, 3 STR, bite (d4)" for n in range(41))
    assert f"at most {MAX_FOE_LINES} lines" in draft.post({"text": crowd, "add_foes": ""}).text
    monkeypatch.setattr(encounters, "MAX_ENCOUNTERS", 1)
    assert "at most 1 scenes" in liminal.gm.post("encounters/", name="More").text
    liminal.gm.post(f"{draft.route}duplicate/")
    assert Encounter.objects.count() == 1


def test_an_encounter_is_its_own_gms_alone(liminal):
    rival = Group("liminal", players=())
    ghoul, own = creature(liminal, "Ghoul"), creature(rival, "Rat")
    draft = Draft(liminal).add("Ghoul")
    routes = [draft.route + tail for tail in ("", "play/", "duplicate/", "delete/")]
    for route in [*routes, "encounters/", "encounters/panel/", "encounters/add/"]:
        for person in (liminal.players[0], liminal.watcher):
            assert {person.get(route).status_code, person.post(route).status_code} == {403}
    for route in (draft.route, f"{draft.route}duplicate/", f"{draft.route}delete/"):
        assert rival.gm.post(route).status_code == 404
    assert "deleted" in rival.gm.refused("", route=f"{draft.route}play/", cue="start")
    for key in (ghoul.key, rival.campaign.blocks.filter(is_character=True)[0].key, "\0"):
        assert "not in this campaign" in rival.gm.get("encounters/add/", block=key).text
    foreign = {"encounter": draft.encounter.key, f"count-{own.key}": 1}
    assert rival.gm.post(f"encounters/add/?block={own.key}", **foreign).status_code == 422
    assert (Encounter.objects.filter(name="The cellar").count(), draft.lines()) == (
        1,
        [(1, "Ghoul")],
    )
