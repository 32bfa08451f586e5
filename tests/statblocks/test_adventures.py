"""Stat blocks among the rooms, lists and rules of an adventure."""

import pytest

from characters.statblocks import read
from tests.statblocks.lines import attacks, clean, one, scores


def names(source):
    return [creature.name for creature in read(source, "liminal").creatures]


@pytest.mark.parametrize(
    "block",
    [
        "## Moths\n5 HP, dust (d4), treat as a detachment",
        "## Moths\n5 HP, dust (d4) (fights as a detachment)",
        "## Moths\n5 HP, dust (d4), large detachment",
        "## Moths\n5 HP, dust (d4)\n- They are always a *detachment*.",
        "## Moths [detachment]\n5 HP, dust (d4)",
        "## Usher Detachment\n5 HP, torch (d6)",
        "## Falene\n5 PF, polvere (d4), conta come un distaccamento",
        "## Détachement de placeurs\n5 PV, torche (d6)",
        "## Phalènes\n5 PV, poudre (d4), compte comme un détachement",
    ],
)
def test_a_detachment_named_in_a_phrase(block):
    assert clean(block).record["detachment"]


@pytest.mark.parametrize(
    ("phrase", "warned"),
    [
        ("a detachment when ten or more", True),
        ("may form a detachment", True),
        ("never a detachment", False),
        ("\n- Flees if a detachment comes.", False),
    ],
)
def test_a_detachment_on_a_condition_is_none(phrase, warned):
    creature = one(f"## Moths\n5 HP, dust (d4), {phrase}")
    assert (creature.record["detachment"], bool(creature.warnings)) == (False, warned)


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("3 HP (2 Armour), 9 STR, cane (d6)", False),
        ("3 HP, [Armor 2], 9 STR, cane (d6)", False),
        ("3 HP, 9 STR, cane (d6), (Armour: 2)", False),
        ("3 HP, Armor (2), 9 STR, cane (d6)", False),
        ("3 PF, (2 Armatura), 9 FOR, cane (d6)", False),
        ("3 HP, 9 STR, cane (d6), coat (1 Armour), lid (+1 Armour)", True),
        ("3 HP, 9 STR, cane (d6)\n- Thick coat (2 Armour)", True),
    ],
)
def test_armour_in_brackets(line, warned):
    creature = one(f"## Porter\n{line}")
    assert (scores(creature), attacks(creature)) == ((3, 2, 0, 9, 10, 10), ["cane d6"])
    assert bool(creature.warnings) == warned


def test_stated_armour_already_holds_what_is_worn():
    assert scores(clean("Porter: 3 HP, 1 Armour, cane (d6), coat (1 Armour)"))[1] == 1


@pytest.mark.parametrize(
    "gear", ["(d6×2)", "(d6 x2)", "(d6*2)", "(2×d6)", "(2x d6)", "(d6x2, keep the best)", "(d6) x2"]
)
def test_a_die_taken_twice(gear):
    assert attacks(one(f"Stoat: 3 HP, teeth {gear}")) == ["teeth d6+d6"]


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ("- Hums\n- d6 sting", ["sting d6"]),
        ("- Hums\n- Sting: d6 damage", ["Sting d6"]),
        ("- Hums\n- Its tail deals d8 damage", ["tail d8"]),
        ("- Ronza\n- La coda infligge d8 danni", ["coda d8"]),
        ("- Fume d6 blast", ["Fume d6 blast"]),
    ],
)
def test_a_bulleted_attack_with_no_brackets_warns(notes, expected):
    creature = one(f"## Hornet\n3 HP, 8 STR\n{notes}")
    assert (attacks(creature), len(creature.warnings)) == (expected, 1)


@pytest.mark.parametrize(
    "notes",
    [
        "- Candle (3 uses)\n- Poker (d6)\n- String",
        "Gear: candle, Poker (d6), string",
        "### Equipment\n- Rations (d4)\n- Poker (d6)",
        "Sack (DEX save or caught),\nPoker (d6)",
        "Sack (DEX save or caught)\nStare (CTRL save or freeze)\nPoker (d6)",
    ],
)
def test_a_weapon_among_gear_or_after_a_save(notes):
    assert attacks(clean(f"## Sweep\n3 HP, 8 STR\n{notes}")) == ["Poker d6"]


@pytest.mark.parametrize(
    "rest",
    [", herds of d10", ", d6 coins", "\n- Sleeps for d4 hours", "\n- Treasure: beads (d6)"],
)
def test_dice_that_count_things_are_no_attack(rest):
    assert attacks(clean(f"## Goat\n3 HP, horns (d6){rest}")) == ["horns d6"]


@pytest.mark.parametrize("name", ["mop, jug or ladle", "mops, jugs, pans, or ladles"])
def test_a_choice_of_weapons_is_one_attack(name):
    creature = clean(f"Scullion: 3 HP, {name} (d6)")
    assert (attacks(creature), creature.notes) == ([f"{name} d6"], "")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Verger 4 HP staff d6", ["staff d6"]),
        ("Verger 4hp d6 staff", ["staff d6"]),
        ("Verger 4 HP staff d6 or bell d4", ["staff d6", "bell d4"]),
        ("Verger (HP: 4 - .38 pistol 1d6)", [".38 pistol d6"]),
        ("Verger (HP: 4 - brass rod from the vestry 1d6)", ["brass rod from the vestry d6"]),
        ("Verger 4 HP staff ((d6), bell (d4)", ["staff d6", "bell d4"]),
    ],
)
def test_a_line_typed_in_haste(line, expected):
    creature = one(line)
    assert (creature.name, scores(creature)[0], attacks(creature)) == ("Verger", 4, expected)


@pytest.mark.parametrize(
    ("title", "name", "count"),
    [
        ("3 Vergers", "Vergers", 3),
        ("3 x Verger", "Verger", 3),
        ("Verger (x3)", "Verger", 3),
        ("Verger (3)", "Verger", 3),
        ("Verger ×3", "Verger", 3),
        ("2) 3 Vergers", "Vergers", 3),
        ("3) Verger", "Verger", 1),
        ("3. Verger", "Verger", 1),
        ("Verger 3", "Verger 3", 1),
        ("7 Headed Newt", "7 Headed Newt", 1),
    ],
)
@pytest.mark.parametrize("form", ["## {}\n", "**{}**: "])
def test_a_number_in_a_name(form, title, name, count):
    creature = clean(form.format(title) + "4 HP, staff (d6)")
    assert (creature.name, creature.count) == (name, count)


@pytest.mark.parametrize(("title", "count"), [("Three Vergers", 3), ("2-5 Vergers", 2)])
def test_a_doubtful_count_warns(title, count):
    creature = one(f"## {title}\n4 HP, staff (d6)")
    assert (creature.name, creature.count, len(creature.warnings)) == ("Vergers", count, 1)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("### 5. Night Watch\n- Ida\n  - 3 HP, cane (d6)\n- Bo\n  - 2 HP, awl (d4)", ["Ida", "Bo"]),
        ("## Bell Ringers\nIda: 3 HP, cane (d6)\nBo: 2 HP, awl (d4)", ["Ida", "Bo"]),
        ("## Wax Bishop\n### Stats\n9 HP, crook (d8)", ["Wax Bishop"]),
        ("## Wax Bishop\n### Tactics\nWaits.\n\n9 HP, crook (d8)", ["Wax Bishop"]),
        ("## Wax Bishop\n\nUse the following scores:\n\n9 HP, crook (d8)", ["Wax Bishop"]),
        ("## Wax Bishop\n*Level 3 Priest*\n9 HP, crook (d8)", ["Wax Bishop"]),
    ],
)
def test_the_name_is_the_creatures_and_not_the_nearest_heading(source, expected):
    assert names(source) == expected


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("## Wax Bishop\n### Second Form\n9 HP, crook (d8)", "Wax Bishop"),
        ("## The Vestry Cellar\nA **wax bishop** waits here.\n\n9 HP, crook (d8)", "wax bishop"),
        ("## Omens\n1. Rain.\n2. wake a nest of wasps:\n    3 HP, sting (d4)", "nest of wasps"),
    ],
)
def test_a_name_that_is_a_guess_says_so(source, name):
    creature = one(source)
    assert [str(warning) for warning in creature.warnings] == [f"The name “{name}” is a guess."]


@pytest.mark.parametrize(
    "prose",
    [
        "## 3. Hit Protection\n\nRoll d6 for it.",
        "## Porters\nRoll their scores, then give them 1d6 HP and a stick (d4).",
        "## Rest\nA short rest restores 2 HP. At 0 HP, damage comes off STR.",
        "## Combat\nFor example, a guard with 4 HP takes 3 damage.",
        "## Porteurs\nLancez leurs scores, puis donnez-leur 1d6 PV et un bâton (d4).",
        "## Vestry\n- Mouldy robes, 3 candles and a ledger.\n\n## Belfry\n- A rope, cut short.",
    ],
)
def test_prose_is_neither_a_creature_nor_unread(prose):
    assert one(f"## Verger\n4 HP, staff (d6)\n\n{prose}").name == "Verger"


@pytest.mark.parametrize(
    "line",
    [
        "- The **Carters** have 3 HP and scores of 11/9/8.",
        "- The bell boy is harmless but quick (2HP, 7/14/9).",
        "### Newt\n? HP, nip (d4)",
        "### Newt\nAC 7, HD 2, MV 90",
    ],
)
def test_what_looks_like_a_stat_line_is_read_or_listed(line):
    reading = read(f"## Notes\n{line}\n\n## Verger\n4 HP, staff (d6)", "liminal")
    assert len(reading.creatures) + len(reading.unread) == 2
