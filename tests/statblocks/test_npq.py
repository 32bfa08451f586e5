"""The text form of an NPQ block."""

import pytest
from django.utils import translation

from characters.statblocks import as_text, read
from tests.statblocks.lines import clean, one

ENGLISH = """\
## Oda
Strength 3, Agility 4, Endurance 2, Will 3, Armour 1, Move 5
Skills: Swords 3, Dodge 1, Knots 2
Weapons: sabre (d8+1, Swords, resistance 15, cracks 1), sling (d4, skill Knots, ranged)
Spells: Spark (level 2, 3d6, effect: It leaps, then fades.)
Inventory: rope, candle (x3)
"""
FRENCH = """\
**Oda** F 3, Ag 4, End 2, Vo 3, Armure 1, Déplacement 5 m
Compétences : Épées 3, Esquive 1, Knots 2
Armes : sabre (d8+1, Épées, résistance 15, bris 1), sling (d4, compétence Knots, à distance)
Sorts : Spark (niveau 2, 3d6, effet : It leaps, then fades.)
Inventaire : rope, candle (x3)
"""


def test_a_full_sheet():
    record = clean(ENGLISH, "npq").record
    assert [record[n] for n in ("agility", "presence", "threshold", "extra")] == [4, 2, None, False]
    assert record["skills"][2] == {"name": "Knots", "score": 2}
    assert [tuple(weapon.values()) for weapon in record["weapons"]] == [
        ("sabre", "d8+1", "Swords", False, 15, 1, False),
        ("sling", "d4", "Knots", True, 13, 0, False),
    ]
    assert [tuple(spell.values()) for spell in record["spells"]] == [
        ("Spark", 2, "Magic", "3d6", "It leaps, then fades.")
    ]
    assert record["items"][1] == {"name": "candle", "quantity": 3}


def test_an_italian_reader_copies_italian_text():
    with translation.override("it"):
        text = as_text("npq", "Oda", clean(ENGLISH, "npq").record, "")
    assert "Tempra 2" in text
    assert "Abilità: Spade 3, Schivata 1, Knots 2" in text


def test_french_labels_mean_the_same():
    french = clean(FRENCH, "npq")
    assert (french.record, french.notes) == (clean(ENGLISH, "npq").record, "")


@pytest.mark.parametrize(
    "line",
    [
        "Endurance 3, Threshold 7, pike (2d6)",
        "extra, Endurance 3, Threshold 7, Pool 4, pike (2d6)",
        "End 3, SR 7, PtE 4, pike (2d6), figurant",
    ],
)
def test_an_extra_on_one_line(line):
    creature = clean(f"4 x Toll Keeper: {line}", "npq")
    record = creature.record
    assert (creature.count, creature.name, record["extra"]) == (4, "Toll Keeper", True)
    assert (record["threshold"], record["pool"], record["weapons"][0]["damage"]) == (7, 4, "2d6")


@pytest.mark.parametrize("rest", ["Strength 9", "Agilty 3", "pike (d1)", "Spells: Spark (d6)"])
def test_what_is_doubtful_gets_a_warning(rest):
    assert one(f"Oda: Endurance 2, {rest}", "npq").warnings


def test_endurance_is_needed():
    (unread,) = read("Oda: Strength 3, Agility 2", "npq").unread
    assert str(unread.reason) == "no Endurance found"
