"""Drawing fog: shapes, the step back, retries and limits."""

import pytest
from django.core.exceptions import ValidationError

from combat.maps import fog, masks, receipts
from combat.models import Step
from combat.models.battlefield import Battlefield
from combat.rules.commands import Refused
from combat.selectors import situation
from tests.web import importing
from tests.web.fogs import EAST, WEST, Fogged, box, marked
from tests.web.maps import refusal

SIZE = (40, 20)


@pytest.fixture
def table(liminal):
    return Fogged(liminal)


def covered(drawn, *points):
    mask = masks.of(drawn.shapes, SIZE)
    return [mask.covers(each) for each in points]


def square(cover, x, y, side=1):
    return fog.polygon(cover, fog.parse(box(x, y, x + side, y + side)), SIZE)


@pytest.mark.exhaustive
def test_each_step_back_takes_one_change_and_none_is_a_step_for_undo(table):
    steps = Step.objects.count()
    table.reveal("25,10 35,10", radius=1)
    assert [table.covers(*at) for at in ((30, 10.8), (35.8, 10), (30, 11.2))] == [0, 0, 1]
    table.do("fog/all", cover=1)
    step = table.map(table.gm).step
    table.do("fog/back", step=step)
    assert "table changed" in refusal(table.group, table.gm, "fog/back", step=step)
    assert (table.covers(5), table.covers(30)) == (False, False)
    table.do("fog/back")
    assert (table.covers(5), table.covers(30), Step.objects.count()) == (False, True, steps)


def test_taking_back_a_change_that_never_arrived_takes_no_other(table):
    table.reveal(EAST, key="it-got-through")
    table.do("fog/back", of="it-was-lost")
    assert not table.covers(30)
    table.do("fog/back", of="it-got-through")
    assert table.covers(30)


def test_a_retry_never_acts_again(table):
    first = {"key": "first-reveal", "seen": table.group.version}
    table.reveal(EAST, **first)
    for _ in range(2):
        table.do("fog/back", key="one-step-back")
    table.reveal(EAST, **first)
    assert (table.covers(5), table.covers(30)) == (False, True)
    table.do("show", key="show-it-once")
    table.do("hide")
    table.do("show", key="show-it-once")
    assert table.map() is None


@pytest.mark.exhaustive
def test_a_stale_change_is_refused_unless_its_order_cannot_matter(table):
    group, seen = table.group, table.group.version
    table.cover(WEST, _order="one-page.1")
    late = {"cover": 0, "points": WEST, "seen": seen}
    assert "table changed" in refusal(group, table.gm, "fog", **late)
    assert "table changed" in refusal(group, table.gm, "fog/back", seen=seen)
    table.cover(EAST, seen=seen, _order="one-page.2")
    table.do("fog", **late, _order="one-page.4")
    assert "newer tap" in refusal(group, table.gm, "fog/all", cover=1, _order="one-page.3")
    table.reveal(EAST, seen=group.version - 1)
    seen = group.version
    table.set_picture(marked())
    assert "table changed" in refusal(group, table.gm, "show", seen=seen)


def test_a_retry_that_is_no_longer_remembered_is_refused():
    kept, kind = receipts.Receipts(), receipts.Kind.REVEAL
    for version in range(receipts.MAX_RECEIPTS + 1):
        assert kept.admit(kind, receipts.Stamp(f"key{version}", "", version), version + 1)
    with pytest.raises(Refused):
        kept.admit(kind, receipts.Stamp("key0", "", 0), 99)


@pytest.mark.exhaustive
def test_bad_input_is_explained_and_changes_nothing(table):
    for fields, reason in (
        ({"points": ""}, "Outline: "),
        ({"points": "1,1 2,2"}, "at least three"),
        ({"points": "1,1 2,nan 3,1"}, "two numbers"),
        ({"points": "1,1 2,1e999 3,1"}, "two numbers"),
        ({"points": "1,1,1 2,2 3"}, "two numbers"),
        ({"points": "1,1 " * 501}, "at most 500"),
        ({"points": "1,1 2,2 3,3"}, "no part of the map"),
        ({"points": box(50, 0, 60, 9)}, "no part of the map"),
        ({"radius": "0"}, "Radius in metres"),
        ({"cover": "yes"}, "1 to cover"),
        ({"map": "another"}, "put away"),
        ({"key": "?"}, "incomplete"),
    ):
        assert reason in refusal(
            table.group, table.gm, "fog", **{"cover": 0, "points": EAST} | fields
        )
    assert "Size in squares" in refusal(table.group, table.gm, "size", token=table.own, size=5)


def test_points_beyond_the_edge_keep_their_direction():
    drawn = fog.Fog()
    drawn.add(fog.polygon(True, [(0, 0), (4e6, 1e6), (1e308, 0)], SIZE), SIZE)
    assert covered(drawn, (36, 8), (36, 10)) == [True, False]
    assert fog.polygon(True, fog.parse(box(-9, -9, 1e9, 99)), SIZE) == fog.Shape(cover=True)


@pytest.mark.exhaustive
def test_a_map_without_a_picture_grows_into_its_fog_and_a_token_keeps_its_size(table):
    table.do("size", token=table.own, size=2)
    table.put(table.own, 3)
    table.do("setup", width=80, height=40)
    assert [table.covers(*at) for at in ((19, 19), (21, 19), (70, 30))] == [False, True, True]
    assert table.tokens()[table.own].size == 2


def test_shapes_that_were_replaced_make_room_and_a_full_map_can_be_covered(monkeypatch):
    monkeypatch.setattr(fog, "MAX_SHAPES", 6)
    monkeypatch.setattr(fog, "CELLS", 160)
    drawn = fog.Fog()
    for number in range(30):
        drawn.add(square(number % 2 == 0, 0, 0), SIZE)
    for x in range(2, 12, 2):
        drawn.add(square(True, x, 0), SIZE)
    with pytest.raises(Refused, match="at most 6 shapes"):
        drawn.add(square(True, 20, 0), SIZE)
    drawn.add(fog.Shape(cover=True), SIZE)
    drawn.step_back()
    assert covered(drawn, (0.5, 0.5), (10.5, 0.5), (20.5, 0.5)) == [False, True, False]
    drawn.add(square(True, 0, 0, 15), SIZE)
    assert len(drawn.shapes) == 1


@pytest.mark.exhaustive
def test_fog_showing_and_sizes_are_exported(liminal):
    table = Fogged(liminal, marked())
    table.do("size", token=table.own, size=2)
    importing.upload(table.gm.get("export/").content)
    copy = situation.current(Battlefield.objects.last().campaign_id).battlefield
    assert copy.battlefield.campaign != liminal.campaign
    assert copy.layout == liminal.now.battlefield.layout
    assert copy.tiling.tiles == table.map().tiles


def test_fog_from_a_file_is_checked(liminal):
    def check(steps=0, **shape):
        contents = {"fog": {"shapes": [{"cover": True, **shape}], "steps": steps}}
        Battlefield(campaign=liminal.campaign, place="1", contents=contents).full_clean()

    check(points=WEST, steps=1)
    faults = [{"points": each} for each in ("1,1", " ", "a", "1,1 2,nan 3,1", "1,1 9e9,2 3,1")]
    for fault in (*faults, {"steps": 2}, {"points": "1,1", "radius": "NaN"}):
        with pytest.raises(ValidationError):
            check(**fault)
