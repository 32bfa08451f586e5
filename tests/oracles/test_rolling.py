import pytest

from combat.oracles.reading import read
from combat.oracles.rolling import roll


def rolled(text, *faces, by_column=False):
    left = list(faces)
    results = roll(read(text), lambda sides: left.pop(0), by_column=by_column)
    assert not left
    return results


def texts(result):
    return [[cell.text for cell in cells] for cells in result.found]


def test_dice_are_summed_or_read_as_digits():
    [result] = rolled("2-6 Low\n7-12 High", 3, 4)
    assert (result.total, texts(result)) == (7, [["High"]])
    [result] = rolled("11-33 Low\n34-66 High", 3, 4)
    assert (result.total, texts(result)) == (34, [["High"]])


def test_a_gap_gives_nothing_and_an_overlap_everything():
    table = "d6\n1-3 Rats\n3-4 Owls"
    assert [texts(*rolled(table, face)) for face in (3, 5)] == [[["Rats"], ["Owls"]], []]


def test_columns_go_together_or_apart():
    table = "d2|Who|Wants\n1|Rats|Food\n2|Owls|Sleep"
    assert texts(*rolled(table, 2)) == [["Owls", "Sleep"]]
    apart = rolled(table, 2, 1, by_column=True)
    assert [(it.column, texts(it)) for it in apart] == [("Who", [["Owls"]]), ("Wants", [["Food"]])]


@pytest.mark.parametrize(
    ("entry", "faces", "totals"),
    [
        ("d4 rats", [3], [("d4", 3)]),
        ("2d6 × 10 coins", [2, 5], [("2d6 × 10", 70)]),
        ("1D6x1,000gp", [2], [("1D6x1,000", 2000)]),
        ("1d4+1 men and 2+d4 dogs", [4, 1], [("1d4+1", 5), ("2+d4", 3)]),
        ("A knife (d6), or d8-d10", [1, 2, 3], [("d6", 1), ("d8", 2), ("d10", 3)]),
        ("Level 2 d6 rats", [5], [("d6", 5)]),
        ("Pièces d'or, a 3d film and Dad2", [], []),
    ],
)
def test_dice_inside_an_entry_are_rolled_beside_its_words(entry, faces, totals):
    [result] = rolled(f"1. {entry}\n2. Nothing", 1, *faces)
    [[cell]] = result.found
    assert (cell.text, [(it.written, it.total) for it in cell.inner]) == (entry, totals)


def test_dice_beyond_the_limits_are_not_thrown():
    [result] = rolled("1. 500d6 ants, 99d6 bees and 2d6 wasps\n2. Nothing", *[1] * 100)
    assert [len(each.thrown) for each in result.found[0][0].inner] == [0, 99, 0]
