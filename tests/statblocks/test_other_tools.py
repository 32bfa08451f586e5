"""JSON from Kettlewright and Foundry."""

import json

import pytest

from characters.statblocks import UnreadableError, read
from tests.statblocks.lines import attacks, clean, one, scores

KETTLEWRIGHT = {
    "name": "Wren",
    "strength": 9,
    "strength_max": 12,
    "dexterity": 14,
    "dexterity_max": 14,
    "willpower": 7,
    "willpower_max": 7,
    "hp": 2,
    "hp_max": 5,
    "armor": "1",
    "deprived": True,
    "omens": "The well hums.",
    "items": [
        {"name": "Billhook", "tags": ["d8", "bulky"]},
        {"name": "Quilted coat", "tags": ["1 Armor"]},
    ],
}


def test_a_kettlewright_character():
    wren = clean(json.dumps(KETTLEWRIGHT, indent=2))
    assert (wren.name, wren.is_character, scores(wren)) == ("Wren", True, (2, 1, 0, 9, 14, 7))
    assert [wren.record[n] for n in ("max_hp", "max_strength", "deprived")] == [5, 12, True]
    assert attacks(wren) == ["Billhook d8"]
    assert [(row["name"], row["bulky"]) for row in wren.record["items"]] == [
        ("Billhook", True),
        ("Quilted coat", False),
    ]
    assert "omens: The well hums." in wren.notes


@pytest.mark.parametrize("system", ["system", "data"])
def test_cairn_for_foundry(system):
    abilities = {n: {"value": v, "max": v} for n, v in (("STR", 12), ("DEX", 9), ("WIL", 0))}
    actor = {
        "name": "Lamp Eater",
        "type": "npc",
        "_id": "abc",
        system: {"hp": {"value": 5, "max": 5}, "abilities": abilities, "armor": None},
        "items": [{"name": "Fume (hot)", system: {"damageFormula": "1d6", "blast": True}}],
    }
    eater = clean(json.dumps(actor))
    assert (eater.is_character, scores(eater), eater.notes) == (False, (5, 0, 0, 12, 9, 0), "")
    assert attacks(eater) == ["Fume (hot) d6 blast"]


def test_liminal_horror_for_foundry():
    attributes = {n: {"value": v, "base": 13} for n, v in (("str", 12), ("dex", 9), ("con", 7))}
    system = {
        "attributes": attributes,
        "defense": {"hp": 3, "hpMax": 4},
        "defenses": {"armor": 1, "selfControl": 2},
        "biography": "<p>Night porter.</p>",
    }
    items = [{"name": "Torch", "system": {"damageDie": "d6"}}]
    ines = clean(
        json.dumps({"name": "Ines", "type": "character", "system": system, "items": items})
    )
    assert (scores(ines), ines.record["max_control"]) == ((3, 1, 2, 12, 9, 7), 13)
    assert (ines.is_character, attacks(ines)) == (True, ["Torch d6"])
    assert ines.notes == "biography: Night porter."


@pytest.mark.parametrize("form", ["[{},\n{},\n{}]", "{}\n{}\n{}", '{{"actors": [{},\n{},\n{}]}}'])
def test_several_with_one_unreadable(form):
    things = ('{"name": "A", "hp": 1}', '{"name": "B"}', '{"name": "C", "hp": "3"}')
    reading = read(form.format(*things), "liminal")
    assert [(c.name, c.line) for c in reading.creatures] == [("A", 1), ("C", 3)]
    assert [unread.line for unread in reading.unread] == [2]


def test_a_value_that_is_no_number_gets_a_warning():
    assert "armor: thick" in str(one('{"name": "A", "hp": 1, "armor": "thick"}').warnings[0])


def test_damaged_json_is_refused_with_its_place():
    with pytest.raises(UnreadableError, match="line 2, column 7"):
        read('{"name": "A",\n"hp": }', "liminal")


@pytest.mark.parametrize("formula", ["2d8k", "2d8kh", "{d8,d8}kh"])
def test_foundry_s_ways_to_keep_the_higher_die(formula):
    items = [{"name": "Claws", "data": {"damageFormula": formula}}]
    moth = {"name": "Moth", "data": {"hp": {"value": 2, "max": 2}}, "items": items}
    assert attacks(clean(json.dumps(moth))) == ["Claws d8+d8"]


def test_a_bestiary_that_gives_attacks_as_text():
    moth = {"Name": "Moth", "HP": 2, "WIL": 7, "Attack": "nip (d4), dust (d6, _blast_)"}
    creature = clean(json.dumps({"Bestiary": [moth], "Moods": ["wary"]}))
    assert (creature.record["control"], attacks(creature)) == (7, ["nip d4", "dust d6 blast"])
