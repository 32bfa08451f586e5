"""Dice notation."""

from random import Random

import pytest

from characters.dice import MAX_BONUS, MAX_DICE, MAX_SIDES, DiceError, parse, parse_plain


@pytest.mark.parametrize(
    ("text", "written", "sides", "bonus"),
    [
        ("d20", "d20", (20,), 0),
        (" 1D6 ", "d6", (6,), 0),
        ("2d6 + 1", "2d6+1", (6, 6), 1),
        ("d4\N{MINUS SIGN}1", "d4-1", (4,), -1),
        ("3+d8-d4-1", "d8-d4+2", (8, 4), 2),
        ("4d6kh3", "4d6kh3", (6, 6, 6, 6), 0),
        ("2d6k+1", "2d6kh1+1", (6, 6), 1),
        ("3d4dl", "3d4kh2", (4, 4, 4), 0),
        ("d%", "d100", (100,), 0),
    ],
)
def test_notation(text, written, sides, bonus):
    dice = parse(text)
    assert (str(dice), dice.sides, dice.bonus) == (written, sides, bonus)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "is not dice") for text in ("", "6", "d", "d6+", "d6 d6", "d6x2", "d٦", "1 0d6")),
        ("d1", "2 to 1000 sides"),
        ("d1001", "2 to 1000 sides"),
        ("0d6", "at least one"),
        ("60d6+41d4", "at most 100 dice"),
        ("d6+1000", "at most 999"),
        ("2d6kh3", "Keep 1 to 2"),
        ("2d6kl0", "Keep 1 to 2"),
        ("d6+" * 30 + "1", "at most 60 characters"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(DiceError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("text", "kept"), [("4d6", {0, 1, 2, 3}), ("4d6kh2", {0, 2}), ("4d6kl1", {1})]
)
def test_which_faces_count(text, kept):
    assert parse(text).terms[0].kept([5, 1, 6, 1]) == kept


@pytest.mark.parametrize("text", ["d8-d4", "2d6kh1"])
def test_a_weapon_neither_subtracts_nor_drops_a_die(text):
    with pytest.raises(DiceError, match="plain dice"):
        parse_plain(text)


def test_fuzzed_notation_is_refused_or_reads_back_the_same():
    random, accepted = Random(7), 0
    pieces = ["d", "d", "d6", "2", "0", "20", "9" * 20, "+", "-", " ", "kh", "kl1", "%s", "²", "\0"]
    for _ in range(10_000):
        try:
            dice = parse("".join(random.choices(pieces, k=random.randrange(8))))
        except DiceError:
            continue
        accepted += 1
        assert parse(str(dice)) == dice
        assert 1 <= len(dice.sides) <= MAX_DICE
        assert max(dice.sides) <= MAX_SIDES
        assert abs(dice.bonus) <= MAX_BONUS
    assert accepted > 200
