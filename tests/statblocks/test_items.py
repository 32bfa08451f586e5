"""L30 in text and CSV."""

import pytest
from django.utils import translation

from characters.statblocks import as_csv, as_text
from tests.statblocks.carried import items
from tests.statblocks.lines import attacks, clean

CARRIED = ["Matches petty", "Rope", "Ladder bulky stowed"]


@pytest.mark.parametrize(
    "line",
    [
        "Inventory: Matches (petty), Rope, Ladder (bulky, stowed)",
        "Inventory: Matches (_Petty_), Rope, Ladder (stashed) (BULKY)",
        "Inventario: Matches (trascurabili), Rope, Ladder (ingombrante; riposta)",
        "Inventaire : Matches (négligeables), Rope, Ladder (encombrante, entreposée)",
    ],
)
def test_l30_an_inventory_marks_petty_and_stowed_items(line):
    ada = clean(f"Ada: 4 HP, 9 STR\n{line}")
    assert (items(ada), ada.notes) == (CARRIED, "")


def test_l30_a_petty_weapon_is_an_item_and_an_attack():
    ada = clean("Ada: 4 HP, 9 STR\nInventory: Hatpin (d4, petty)")
    assert (items(ada), attacks(ada), ada.notes) == (["Hatpin petty"], ["Hatpin d4"], "")


@pytest.mark.parametrize(
    ("language", "written"),
    [("en", "Matches (petty)"), ("it", "Matches (minuto)"), ("fr", "Matches (menu)")],
)
def test_l30_copies_read_back_the_same(language, written):
    record = clean("Ada: 4 HP\nInventory: Matches (petty), Rope, Ladder (bulky, stowed)").record
    with translation.override(language):
        copies = as_text("liminal", "Ada", record), as_csv("liminal", [("Ada", record, "")])
    for copy in copies:
        assert written in copy
        assert items(clean(copy)) == CARRIED


def test_l30_a_name_that_only_says_petty_still_takes_its_slot():
    record = clean("Ada: 4 HP\nInventory: Matches").record
    record["items"][0]["name"] = "Matches (petty)"
    assert clean(as_text("liminal", "Ada", record)).record == record
