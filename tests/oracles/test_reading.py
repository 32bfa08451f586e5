"""Tables as books print them, and as they arrive from a PDF, a web page or a spreadsheet."""

import pytest

from characters.untranslated import UntranslatedError
from combat.oracles import reading
from combat.oracles.reading import read

FOUR = "1 Rats/2 Old bats/3 Owls/4 Cats"
RANGED = "1–3 Rats/4–5 Old bats/6 Owls"
REACTION = "2 Hostile/3–5 Very wary/6–8 Curious/9–11 Kind/12 Helpful"
D66 = [f"{tens}{units}" for tens in range(1, 7) for units in range(1, 7)]


def entries(found):
    return "/".join(f"{entry.label} {'|'.join(entry.cells)}" for entry in found.entries)


def clean(text, die=""):
    found = read(text, die)
    assert (found.gaps, found.overlaps, found.beyond, found.unread) == ("", "", "", [])
    return found


@pytest.mark.parametrize(
    "line",
    [
        *("{n}. {t}", "{n}) {t}", "{n}: {t}", "{n}\t{t}", "{n} {t}", "{n} - {t}", "{n} — {t}"),
        *("{n}- {t}", "({n}) {t}", "[{n}] {t}", "#{n} {t}", "0{n} {t}", "{n}.\t{t}", "{n}{t}"),
        *("**{n}** {t}", "**{n}.** {t}", "**{n}. {t}**", "{n}. _{t}_", "{n}. [{t}](x.md)"),
        *("1. {t}", "- {t}", "* {t}", "• {t}", "\uf0b7\t{t}", "{t}", "{t}\n", "- {n}: {t}"),
        *("{n}\n{t}", "{n}\n\n{t}\n", "  {n}.  {t}\r", "> {n}. {t}", "### {n}. {t}", "{n} : {t}"),
        *("| {n} | {t} |", "{n} | {t}", "| **{n}** | {t}", "{n},{t}", "{n};{t};;", '"{n}","{t}"'),
        *("\t{n}\t{t}\t", "{n}\u00a0{t}", "| {t} | {n} |", "| ${n}$ | {t} |", "{n} = {t}"),
    ],
)
def test_ways_to_write_a_list(line):
    names = ["Rats", "Old bats", "Owls", "Cats"]
    found = clean("\n".join(line.format(n=n, t=t) for n, t in enumerate(names, 1)))
    assert (entries(found), found.die.notation) == (FOUR, "d4")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1-3 Rats\n4-5 Old bats\n6 Owls", RANGED),
        ("1–3. Rats\n4 — 5. Old bats\n6. Owls", RANGED),
        ("1 to 3: Rats\n4 à 5 : Old bats\n6: Owls", RANGED),
        ("6: Owls\n4-5: Old bats\n1-3: Rats", RANGED),
        ("6: Owls/ 4-5: Old bats/ 1-3: Rats", RANGED),
        ("Beasts (d6): 1-3 Rats, 4-5 Old bats, 6 Owls", RANGED),
        ("1,2,3 Rats\n4 or 5 Old bats\n6+ Owls", "1, 2, 3 Rats/4, 5 Old bats/6+ Owls"),
        ("3 or less: Rats\n4 or more: Owls", "≤3 Rats/4+ Owls"),
        ("6- Miss\n7-9 Cost\n10+ Hit", "≤6 Miss/7–9 Cost/10+ Hit"),
        ("01-05 Rats\n06-95 Bats\n96-00 Owls", "1–5 Rats/6–95 Bats/96–100 Owls"),
        ("01-99 Rats\n00 Owls", "1–99 Rats/100 Owls"),
        ("00-49 Rats\n50-99 Owls", "0–49 Rats/50–99 Owls"),
        ("1 - Rats\n2 - 3 bats\n3 - 2d6 owls\n4 - Cats", "1 Rats/2 3 bats/3 2d6 owls/4 Cats"),
        ("1 d4 rats\n2 2d6 bats\n3 12 owls", "1 d4 rats/2 2d6 bats/3 12 owls"),
        ("3 rats\n10 coins\n2 bats\nA dog", "1 3 rats/2 10 coins/3 2 bats/4 A dog"),
        ("d4 rats\nA dog\nKnife (d6)\nA cat", "1 d4 rats/2 A dog/3 Knife (d6)/4 A cat"),
        ("- 2 men\n- 3 dogs\n- 4 cats\n- A cook", "1 2 men/2 3 dogs/3 4 cats/4 A cook"),
        ("1 Has 5 cups\n2 Has 6 pins\n3 C\n4 D", "1 Has 5 cups/2 Has 6 pins/3 C/4 D"),
        ("1. Rats 2. Old bats\n3. Owls 4. Cats", FOUR),
        ("1 Rats 3 Owls\n2 Old bats 4 Cats", FOUR),
        ("1 Rats 2 Old bats\n3 Owls 4 Cats", FOUR),
        ("1\n2\n3\n4\nRats\nOld bats\nOwls\nCats", FOUR),
        ("|||||\n|-|-|-|-|\n|1\t|Rats|3\t|Owls|\n|2|Old bats|4|Cats|", FOUR),
        ("1\tRats\t2\tOld bats\n3\tOwls\t4\tCats", FOUR),
        ("| 1. Rats | 3. Owls |\n|-|-|\n| 2. Old bats | 4. Cats |", FOUR),
        ("1\nRats\n2\nBats\n3\n4 cats\n4\nHats", "1 Rats/2 Bats/3 4 cats/4 Hats"),
        ("|1|A|3|C|\n|2|B|||", "1 A/2 B/3 C"),
        ("|1|2|\n|-|-|\n|Rats|Old bats|\n|3|4|\n|Owls|Cats|", FOUR),
        ("1. Two of them, and 2 more\n2. None", "1 Two of them, and 2 more/2 None"),
        ("|1|10|\n|2|20|\n|3|50|", "1 10/2 20/3 50"),
        ("1. <b>x</b> & 2d6*10 or 3*4\n2. a<br>b", "1 <b>x</b> & 2d6*10 or 3*4/2 a b"),
        ('1\t"Run," she says\n2\t"No."', '1 "Run," she says/2 "No."'),
        ('1\t"Two\nlines"\n2\t"A ""cat"""', '1 Two lines/2 A "cat"'),
        ("1, Rats, lots of them\n2, Owls", "1 Rats, lots of them/2 Owls"),
    ],
)
def test_numbers_and_layouts(text, expected):
    assert entries(clean(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "|2|3-5|6-8|9-11|12|\n|-|-|-|-|-|\n|Hostile|Very wary|Curious|Kind|Helpful|",
        "| | | | | |\n|:-:|:-:|:-:|:-:|:-:|\n|2|3-5|6-8|9-11|12|\n|Hostile|Very wary|Curious|Kind|Helpful|",  # noqa: E501
        "2d6\t2\t3–5\t6–8\t9–11\t12\nMood\tHostile\tVery wary\tCurious\tKind\tHelpful",
        "2 3-5 6-8 9-11 12\nHostile Very wary Curious Kind Helpful",
        "2    3-5    6-8    9-11    12\nHostile  Very wary  Curious  Kind  Helpful",
        "2,3-5,6-8,9-11,12\nHostile,Very wary,Curious,Kind,Helpful",
        "2\n3-5\n6-8\n9-11\n12\nHostile\nVery wary\nCurious\nKind\nHelpful",
        "2 Hostile, 3 to 5 Very wary, 6 to 8 Curious, 9 to 11 Kind, 12 Helpful",
    ],
)
def test_numbers_across(text):
    found = clean(text)
    assert (entries(found), found.die.notation) == (REACTION, "2d6")


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"{n} Room {n}" for n in D66),
        "\n".join(f"{n[0]}-{n[1]} Room {n}" for n in D66),
        "d66\n" + "\n".join(f"Room {n}" for n in D66),
        "|d6|d6|Place|\n|-|-|-|\n" + "\n".join(f"|{n[0]}|{n[1]}|Room {n}|" for n in D66),
        "\n".join(f"{n[0] * (n[1] == '1')}\t{n[1]}\tRoom {n}" for n in D66),
        "|d66|1|2|3|4|5|6|\n"
        + "\n".join(f"|{t}|" + "".join(f"Room {t}{u}|" for u in "123456") for t in "123456"),
    ],
    ids=["list", "dashes", "bare", "two columns", "tens once", "square"],
)
def test_d66(text):
    found = clean(text)
    assert entries(found) == "/".join(f"{n} Room {n}" for n in D66)
    assert found.die.sides == (6, 6)


@pytest.mark.parametrize(
    ("numbers", "die", "gaps"),
    [
        ("1 2 3 4 5 6 7", "d7", ""),
        ("1-2 3-4 5", "d6", "6"),
        ("2 3 4 5 6", "d6", "1"),
        ("2-6 7 8-11", "2d6", "12"),
        ("3-9 10-18", "3d6", ""),
        ("2-4 5-8", "2d4", ""),
        ("1-3 4+", "d6", ""),
        ("1-50 51-95", "d100", "96–100"),
        ("11-26 31-56 61-66", "d66", ""),
        ("11-26 41-66", "d66", "31–36"),
        ("1-5 6-9 0", "d10", ""),
        (" ".join(map(str, range(1, 67))), "d66", ""),
    ],
)
def test_the_die_is_inferred(numbers, die, gaps):
    found = read("\n".join(f"{each}: Something" for each in numbers.split()))
    assert (found.die.notation, found.gaps, found.inferred) == (die, gaps, True)
    assert not found.unreachable


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("d4 Beasts", "Beasts"),
        ("## Beasts (1D4)\n", "Beasts"),
        ("**Beasts**\nRoll 1d4:", "Beasts"),
        ("Beasts\nd4 Result", "Beasts"),
        ("d4", ""),
    ],
)
@pytest.mark.parametrize("line", ["{n}. {t}", "- {t}", "{n}\t{t}", "{t}"])
def test_a_title_and_a_die_above(head, title, line):
    names = ["Rats", "Old bats", "Owls", "Cats"]
    found = clean("\n".join([head, *(line.format(n=n, t=t) for n, t in enumerate(names, 1))]))
    assert (found.title, found.inferred, entries(found)) == (title, False, FOUR)


def test_a_title_may_begin_with_a_number():
    found = clean("20 things in a pocket\n1 Rats\n2 Old bats\n3 Owls\n4 Cats")
    assert (found.title, entries(found)) == ("20 things in a pocket", FOUR)


def test_a_die_in_a_sentence_counts_only_if_it_fits():
    above = "Each hour the party stays, roll 1d4 and on a 1 look at the table below to see who.\n"
    found = read(above + "1-5 Rats\n6-8 Owls")
    assert (found.die.notation, [line for line, _ in found.unread]) == ("d8", [1])


def test_the_gm_corrects_the_die():
    found = read("d6\n1-3 Rats\n4-6 Owls\n9 Cats", "D8")
    assert (found.die.notation, found.gaps, found.beyond) == ("d8", "7–8", "9")
    assert entries(clean("A\nB\nC", "2d2")) == "2 A/3 B/4 C"


def test_wrapped_lines_are_joined():
    found = clean(
        "1. A crowd that has waited since\n12 o'clock in the half-\nopen door.\n"
        "2. The ﬁre\n   1. first\n   2. second\n3. A long corri\u00ad\ndor\n\n   and stairs"
    )
    assert entries(found) == (
        "1 A crowd that has waited since 12 o'clock in the half-open door."
        "/2 The fire 1. first 2. second/3 A long corridor and stairs"
    )
    assert found.joined == [2, 3, 5, 6, 8, 10]
    found = clean("1 A crowd that waits here, with\n3 dogs on a lead\n2 Owls\n3 Cats")
    assert entries(found) == "1 A crowd that waits here, with 3 dogs on a lead/2 Owls/3 Cats"


def test_every_gap_overlap_and_unread_line_is_named():
    found = read("d8\n1-3 Rats\n3-4 Bats\n42\n6 Owls\n6 Cats\n7\n\n# Next chapter\nIt rains.")
    assert (found.gaps, found.overlaps) == ("5, 7–8", "3, 6")
    assert found.unread == [(4, "42"), (7, "7"), (9, "# Next chapter"), (10, "It rains.")]


def test_a_stray_line_is_neither_an_entry_nor_a_header():
    assert read("1. Rats\n2. Bats\n3. Owls\nPage 12").unread == [(4, "Page 12")]
    found = read("d4,Who,Wants\nn/a,Rats,Food\n2,Owls,Rats\n3-4,Cats,Sleep")
    assert (found.columns, found.unread) == (("Who", "Wants"), [(2, "n/a,Rats,Food")])


@pytest.mark.parametrize(
    "text",
    [
        "| d2 | Who | Wants |\n|---|---|---|\n| 1 | Rats | Food |\n| 2 | Owls | Rats |",
        "d2\tWho\tWants\n1\tRats\tFood\n2\tOwls\tRats",
        "d2,Who,Wants\n1,Rats,Food\n2,Owls,Rats",
        "d2   Who    Wants\n1    Rats   Food\n2    Owls   Rats",
        "| Who | Wants |\n|---|---|\n| Rats | Food |\n| Owls | Rats |",
        "| d2 | 1 | 2 |\n|---|---|---|\n| Who | Rats | Owls |\n| Wants | Food | Rats |",
        "|d2|Who|d2|Wants|\n|-|-|-|-|\n|1|Rats|1|Food|\n|2|Owls|2|Rats|",
    ],
)
def test_several_columns(text):
    found = clean(text)
    assert (found.columns, entries(found)) == (("Who", "Wants"), "1 Rats|Food/2 Owls|Rats")


def test_a_column_of_prices_is_no_second_list():
    found = clean("|1|Rope|5|light|\n|2|Axe|10|heavy|\n|3|Cart|30|slow|")
    assert entries(found) == "1 Rope|5|light/2 Axe|10|heavy/3 Cart|30|slow"


@pytest.mark.parametrize(
    ("text", "die", "reason"),
    [
        ("Rats", "", "at least two"),
        ("|||\n|-|-|", "", "at least two"),
        ("A\nB", "banana", "not dice"),
        ("A\nB", "4d6kh3", "plain dice"),
        ("1 2 3 4\nthe rats and the owls", "", "Put a |"),
        ("d6|Day|d6|Night\n1-3|A|1-2|B\n4-6|C|3-6|D", "", "Column 3 starts a second"),
        ("1" + "|x" * 200 + "\n2|x", "", "more than 110 cells"),
        ("x" * (reading.MAX_SOURCE + 1), "", "100000 characters"),
        ("A\n" * (reading.MAX_ENTRIES + 1), "", "1000 entries"),
        ("1. A\n2. " + "x" * (reading.MAX_ENTRY + 1), "", "line 2 is longer"),
        ("1" + "|x" * 21 + "\n2" + "|x" * 21, "", "20 columns"),
        ("1. A\n2. B\n" * 11, "", "one table at a time"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_their_cause(text, die, reason):
    with pytest.raises(UntranslatedError) as refusal:
        read(text, die)
    assert reason in str(refusal.value)
