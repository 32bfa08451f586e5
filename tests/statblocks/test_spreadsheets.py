"""Bestiaries as CSV."""

import csv
import io

import pytest

from characters.statblocks import as_csv, read
from tests.statblocks.lines import attacks, clean, contents, one, scores

ROW = [
    "Guêpe, reine",
    "5",
    "1",
    "12",
    "9",
    "7",
    "dard (d6, blast), cri (d4 stress)",
    "Hums.\nA lot.",
]


def sheet(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize(
    "header",
    [
        "name hp armor str dex wil attacks notes",
        "NOME PF ARMATURA FOR DES VOL ATTACCHI NOTE",
        "Nom PC Armure Force Dextérité CTRL Attaques Notes",
    ],
)
def test_as_spreadsheets_save_them(header, delimiter, encoding):
    rows = [["Cellar beasts, 2", ""], [], header.split(), [""] * 8, ROW, []]
    creature = clean(sheet(rows, delimiter).encode(encoding))
    assert (creature.name, creature.line, creature.notes) == (ROW[0], 5, ROW[7])
    assert scores(creature) == (5, 1, 0, 12, 9, 7)
    assert attacks(creature) == ["dard d6 blast", "cri d4 stress"]


def test_columns_in_other_shapes():
    creature = clean(
        "Habitat;Monster;HP;STR;DEX;Attack 1;Damage 1;Attack 2;Damage 2;Detachment\n"
        "cellar;Choir; 9,0 ;-;;hymn;d6 blast;shove;1d4;VRAI"
    )
    assert (scores(creature), creature.record["detachment"]) == ((9, 0, 0, 10, 10, 10), True)
    assert (attacks(creature), creature.notes) == (["hymn d6 blast", "shove d4"], "Habitat: cellar")


def test_a_markdown_table():
    assert attacks(clean("| Name | HP | Attack |\n|---|---|---|\n| Moth | 1 | nip (d4) |")) == [
        "nip d4"
    ]


def test_a_bad_row_spoils_no_other():
    reading = read('Name,HP\nMoth,1\nWisp,\nImp,04-Aug\n"Odd,2\nUsher,3', "liminal")
    assert [creature.name for creature in reading.creatures] == ["Moth", "Usher"]
    assert [(unread.line, str(unread.reason)) for unread in reading.unread] == [
        (3, "no HP found"),
        (4, "“04-Aug” under HP is not a number"),
        (5, "no HP found"),
    ]


@pytest.mark.parametrize("row", ["Moth,4-8,", "Moth,1,nip (d4), flap (d6)", ",1,", "Moth,1,nip"])
def test_a_doubtful_row_gets_a_warning(row):
    assert one(f"Name,HP,Damage\n{row}").warnings


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "'=1", "＝1"])
def test_an_exported_cell_is_never_a_formula(text):
    record = clean("Moth: 1 HP, nip (d4)").record
    record["attacks"][0]["name"] = text
    exported = as_csv("liminal", [(text, record, text)])
    cells = [cell for row in csv.reader(io.StringIO(exported)) for cell in row]
    assert not any(cell.startswith(tuple("=+-@＝")) for cell in cells)
    assert contents(read(exported, "liminal").creatures) == [(text, record, text)]


def test_a_row_of_totals_is_listed_and_left_out():
    reading = read("Name,HP\nMoth,1\nUsher,3\nTotal,4", "liminal")
    assert ([c.name for c in reading.creatures], reading.unread[0].line) == (["Moth", "Usher"], 4)


@pytest.mark.parametrize("source", ["Name,HP\nMoth,1", '{"name": "Moth", "hp": 1}', "Moth: 1 HP"])
def test_a_code_fence_and_terminal_colours_are_dropped(source):
    coloured = source.replace("Moth", "\x1b[32mMoth\x1b[0m")
    assert clean(f"```text\n{coloured}\n```\n").name == "Moth"


@pytest.mark.parametrize("quoting", [csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("header", [["Name", "Stats", "Notes"], ["Chi", "Profilo", "Note"], []])
def test_a_whole_stat_line_in_one_cell(header, delimiter, quoting):
    rows = [
        ["Verger, retired", "4 HP, 11 STR, staff (d6)", "Dozes."],
        ["Newt", "1 HP, 14 DEX, nip (d4)", "Damp."],
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows([header, *rows])
    found = read(text.getvalue(), "liminal").creatures
    assert [(c.name, scores(c)[0], attacks(c), c.notes, c.warnings) for c in found] == [
        ("Verger, retired", 4, ["staff d6"], "Dozes.", []),
        ("Newt", 1, ["nip d4"], "Damp.", []),
    ]
