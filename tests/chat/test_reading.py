"""What a typed message is taken for."""

from random import Random

import pytest

from characters.untranslated import UntranslatedError
from combat.chat import formulas, messages

PEOPLE = {"gm": {"gm"}, "ana": {"a"}, "ana maria": {"am"}, "twin": {"t1", "t2"}}


def read(text):
    return messages.read(text, lambda name: PEOPLE.get(name.lower(), set()))


def worded(part):
    if isinstance(part, str):
        return [f"“{part}”"]
    return [f"{roll.formula} {roll.label}".strip() for roll in part for _ in range(roll.times)]


def parts(text):
    return " | ".join(each for part in read(text).parts for each in worded(part))


@pytest.mark.parametrize(
    ("text", "rolled"),
    [
        (" 2D6 + 1 ", "2d6+1"),
        ("3+d8-d4", "3+d8-d4"),
        ("-d4", "0-d4"),
        ("d4\N{MINUS SIGN}1", "d4-1"),
        ("2 d8", "2d8"),
        ("d20.", "d20"),
        ("D%", "d100"),
        ("2d20kh", "2d20kh1"),
        ("2d20KL", "2d20kl1"),
        ("3d8k", "3d8kh1"),
        ("3d8k2+1", "3d8kh2+1"),
        ("4d6dl", "4d6kh3"),
        ("5d6dl2", "5d6kh3"),
        ("4d6dh", "4d6kl3"),
        ("4d6d1", "4d6kh3"),
        ("4d6 kh3", "4d6kh3"),
        ("2d6 knife", "2d6 knife"),
        ("2d4*100", "2d4×100"),
        ("2d4 x 100 coins", "2d4×100 coins"),
        ("(d6+1)×5", "(d6+1)×5"),
        ("10*2d4", "10×2d4"),
        ("3x 1d4", "d4 | d4 | d4"),
        ("2x4d6dl1 scores", "4d6kh3 scores | 4d6kh3 scores"),
        ("/r 2 × d8", "d8 | d8"),
        ("/r3d6", "3d6"),
        ("/rd6", "d6"),
        ("/ROLL d%", "d100"),
        ("!r d8", "d8"),
        ("!R2D4", "2d4"),
        ("!roll d6 is this it?", "d6 is this it?"),
        ("d12 for the hatch", "d12 for the hatch"),
        ("d20+2 to see if the rope is sound", "d20+2 to see if the rope is sound"),
        ("d20 per la porta", "d20 per la porta"),
        ("1D6 pour l’échelle", "d6 pour l’échelle"),
        ("d20 stealth", "d20 stealth"),
        ("d20 - stealth", "d20 stealth"),
        ("d20: stealth", "d20 stealth"),
        ("d8[fire]", "d8 fire"),
        ("d8 (fire)", "d8 fire"),
        ("d6 xp", "d6 xp"),
        ("2d4 # wrench, 1d4 uses left", "2d4 wrench, 1d4 uses left"),
        ("d20 for the 2d6 rats", "d20 for the 2d6 rats"),
        ("d6, d8;d10", "d6 | d8 | d10"),
        ("d6 d8", "d6 | d8"),
        ("d6 and 2d8", "d6 | 2d8"),
        ("d20 to hit, then d8+1 damage", "d20 to hit | d8+1 damage"),
        ("d20 pour toucher et d8", "d20 pour toucher | d8"),
        ("/r d4+1 # one /r 2d4 # two", "d4+1 one | 2d4 two"),
        ("/r d4\n!r d6", "d4 | d6"),
        ("d4\nd6 rats", "d4 | d6 rats"),
        ("I swing\n/r d8\nand duck", "“I swing” | d8 | “and duck”"),
    ],
)
def test_what_is_rolled(text, rolled):
    assert parts(text) == rolled
    assert not read(text).unrolled


@pytest.mark.parametrize(
    "text",
    [
        "I lost my d20",
        "roll a d6 please",
        "is it d6 or d8?",
        "12",
        "2+2",
        "3d printers",
        "dl",
        "and/or w/e",
        "/!\\ trap",
        "!!!",
        "!run",
        "type /w gm to whisper",
        "Loot\n- d6 coins\n- a key",
    ],
)
def test_talk_stays_talk(text):
    assert read(text)[1:] == ([text], False)


@pytest.mark.parametrize(
    "text",
    [
        "d20 is cursed tonight",
        "d6 or d8?",
        "d6 for a club seems low",
        "d8 damage is a lot",
        "2d6 I think",
        "d20s never help",
        "d20?",
        "d6 è troppo poco",
        "d10 c’est beaucoup",
        "d20 systems bore everyone around this old table",
        "d4 Weather\n1 Rain\n2 Fog",
        "- d6 coins",
        "ok then /r d6",
    ],
)
def test_talk_that_could_be_taken_for_a_roll_says_so(text):
    assert read(text)[1:] == ([text], True)


@pytest.mark.parametrize(
    ("text", "to", "said"),
    [
        ("/w gm the key is mine", "gm", "“the key is mine”"),
        ("/WHISPER GM: one\ntwo", "gm", "“one\ntwo”"),
        ("/w\tgm\nbelow", "gm", "“below”"),
        ("/w\N{NO-BREAK SPACE}gm x", "gm", "“x”"),
        ("/w ana, hello", "a", "“hello”"),
        ("/w @Ana hello", "a", "“hello”"),
        ("/w Ana Maria hello", "am", "“hello”"),
        ('/w "Ana" Maria lies', "a", "“Maria lies”"),
        ("/w [Ana Maria] d6", "am", "d6"),
        ("/w gm /r 2d6 # lock", "gm", "2d6 lock"),
        ("/GMROLL d8", "gm", "d8"),
        ("/gr2d6 is it locked?", "gm", "2d6 is it locked?"),
        ("/gr d4, d6", "gm", "d4 | d6"),
        *(
            (f"{slip}w gm x", "gm", "“x”")
            for slip in ("/ ", "//", "\\", "!", "／", "./", "\N{ZERO WIDTH SPACE}/")
        ),
    ],
)
def test_whom_a_message_is_for(text, to, said):
    assert (read(text).to, parts(text)) == (to, said)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/wisper gm x", "no command “/wisper”"),
        ("/wgm x", "no command"),
        ("/me hides", "no command"),
        ("/rest", "no command"),
        ("hello\n/tell gm x", "no command"),
        ("/w bob x", "called “bob”"),
        ("/w anatole x", "called “anatole”"),
        ("/w twin x", "several players"),
        *((text, "nothing to send") for text in ("/w", "/w gm", "/w ana :", "/gr")),
        ("hello\n /w gm x", "of its own"),
        ("/r d6 /gr d8", "of its own"),
        ("d6 /w gm x", "of its own"),
        ("/w ana /w gm x", "of its own"),
        *(
            (text, "is not dice")
            for text in ("/r", "/r it", "/r 7", "/gr hello", "d6+", "3d6!", "d6/2", "4d6r1")
        ),
        *((text, "is not dice") for text in ("d20+STR", "d20 + dex", "(d6+1", "d6)+(1", "d20>9")),
        ("d0", "2 to 1000 sides"),
        ("d6dl", "Keep 1 to 1"),
        ("20x 6d6", "at most 100 dice"),
        ("21x d6", "1 to 20 rolls"),
        ("0x d6", "1 to 20 rolls"),
        ("d6" + "*9" * 40, "at most 60 characters"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(UntranslatedError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "faces", "sides", "total"),
    [
        ("3d6*10", [1, 2, 4], [6, 6, 6], 70),
        ("d6+d4*10-2", [5, 3], [6, 4], 33),
        ("2*(d6-(d4+1))*3+1", [6, 2], [6, 4], 19),
        ("-d4+1", [3], [4], -2),
        ("3d6dl", [2, 1, 6], [6, 6, 6], 8),
        ("3d6dh", [2, 1, 6], [6, 6, 6], 3),
        ("d%", [100], [100], 100),
        ("d66", [2, 5], [6, 6], 25),
        ("2d66kl+1", [4, 1, 3, 6], [6, 6, 6, 6], 37),
    ],
)
def test_the_sum(text, faces, sides, total):
    script = iter(faces)
    thrown, result = formulas.parse(text).roll(lambda _: next(script))
    assert [(die.sides, die.face) for die in thrown] == list(zip(sides, faces, strict=True))
    assert result == total


def test_any_text_is_read_or_refused_and_a_whisper_never_goes_to_all():
    random, rolled = Random(3), 0
    pieces = [*"d20+-*x()k,#²\n  ", "d6", "d8", "d%", "dl", "/r", "!r", "for", "ana"]
    for _ in range(4000):
        opening = random.choice(["", "", "/r ", "/w gm ", "/gr "])
        try:
            message = read(opening + "".join(random.choices(pieces, k=random.randrange(1, 7))))
        except UntranslatedError:
            continue
        assert message.to == ("gm" if "g" in opening else "")
        for roll in (roll for part in message.parts if isinstance(part, list) for roll in part):
            rolled += bool(roll.formula.roll(lambda sides: random.randint(1, sides))[0])
    assert rolled > 100
