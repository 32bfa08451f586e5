"""L30: the slots that an item takes."""

import pytest

from combat.rules import formats
from combat.rules.liminal.sheet import Sheet
from tests.rules.liminal.stage import Stage, pc


@pytest.mark.parametrize(
    ("marks", "slots"),
    [("", 1), ("bulky", 2), ("petty", 0), ("stowed", 0), ("bulky stowed", 0), ("bulky petty", 0)],
)
def test_l30_an_item_takes_none_one_or_two_slots(marks, slots):
    item = {"name": "Crate"} | dict.fromkeys(marks.split(), True)
    assert Stage(pc(items=[item], fatigue=1))["Ada"].sheet.slots == slots + 1


@pytest.mark.parametrize(
    ("tenth", "faces", "scores"),
    [({"petty": True}, [], (2, 11)), ({"stowed": True}, [], (2, 11)), ({}, [1], (4, 9))],
)
def test_l30_only_an_item_in_the_tenth_slot_makes_hp_count_as_0(tenth, faces, scores):
    table = Stage(pc(items=[{"name": "Matches", **tenth}], fatigue=9))
    table.harm("Ada", 3, *faces)
    assert table.scores("Ada")[:2] == scores


def test_l30_a_sheet_from_release_1_keeps_its_slots():
    items = [{"name": "Ladder", "bulky": True}, {"name": "Matches (petty)", "bulky": False}]
    assert formats.load(Sheet, {"items": items}).slots == 3
