"""An export writes a snapshot as its changes, and reads back the same bytes."""

import json
import random
import zlib
from copy import deepcopy

import pytest

from combat.rules import formats
from combat.services.transfer.snapshots import Chain


def through_a_file(snapshots):
    """What was written for each, having checked that it reads back exactly."""
    writer, reader, lines = Chain(), Chain(), []
    for snapshot in snapshots:
        lines.append(json.dumps(writer.write(formats.pack(snapshot))))
        found = json.loads(zlib.decompress(reader.read(json.loads(lines[-1]))))
        assert json.dumps(found) == json.dumps(snapshot)
    return [json.loads(line) for line in lines]


def test_a_change_names_its_place():
    first = {"a": {"hp": 3, "gone": 1}, "b": [1, 2]}
    second = {"a": {"hp": 2, "new": None}, "b": [1, 5]}
    changes = [[["a", "gone"]], [["a", "hp"], 2], [["a", "new"], None], [["b", 1], 5]]
    assert through_a_file([first, second, second]) == [first, changes, []]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"x": 1, "y": 2}, {"y": 2, "x": 1}),
        (1, True),
        (0, False),
        (1, 1.0),
        ("", "\0"),
        (1, 2**70),
    ],
)
def test_what_python_takes_for_equal_or_odd_is_kept(old, new):
    through_a_file([{"state": old}, {"state": new}])


def test_any_run_of_snapshots_reads_back():
    chance = random.Random(3)

    def value(depth):
        size = range(chance.randrange(4))
        match chance.randrange(3) if depth else 0:
            case 1:
                return [value(depth - 1) for _ in size]
            case 2:
                return {chance.choice("abcd"): value(depth - 1) for _ in size}
        return chance.choice([None, 0, 1, True, "", "a"])

    snapshots = [{}]
    for _ in range(500):
        snapshots.append(deepcopy(snapshots[-1]) | {chance.choice("xy"): value(3)})
    assert sum(isinstance(each, list) for each in through_a_file(snapshots)) > 400
