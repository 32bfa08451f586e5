"""What follows the scores: first a list of attacks and the like, then prose."""

import re
from itertools import pairwise

from characters.statblocks.dialect import Dialect, Draft, Mention
from characters.statblocks.markup import BOLD, BULLET, HEADING, unmarked
from characters.statblocks.slips import looks_like_flag, looks_like_score
from characters.statblocks.words import fold
from characters.untranslated import gettext_noop

MAX_GEAR_LINES = 60
# How far below the stat line a stray score or attack is still taken to belong to it.
NEAR_LINES = 6
# How far a rule of thumb looks. It keeps reading linear.
SIGHT = 300

DIE = r"(?<![^\W_])[0-9]{0,3}[dD] ?[0-9]{1,4}+"
_TIME = (
    r"rounds?|turns?|min\w*|hours?|days?|weeks?|times|uses|charges"
    r"|turn[oi]|ore|giorni|tours?|heures?|jours?"
)
# Dice that are damage, and not a length of time.
DAMAGE = rf"{DIE}(?!(?: ?[+-] ?[0-9]+)? (?:{_TIME})\b)"
ARMED = re.compile(rf"[(\[] ?(?:[^()\[\]\n.]{{0,60}}?[,;:] ?)?{DAMAGE}", re.IGNORECASE)
CRITICAL = r"(?:on (?:a )?)?critical(?: damage)?|dann[oi] critic[oi]|d[eé]g[aâ]ts? critiques?"
_PROSE = re.compile(
    rf"(?:{CRITICAL}|it|its|he|she|they|when|whenever|if|on|can|may|each|any|anyone|after|once"
    r"|upon|deals?|takes?|has|have|is|are|se|quando|pu[oò]|ogni|il|elle|ils|si|quand|peut)\b",
    re.IGNORECASE,
)
_CRITICAL = re.compile(rf"(?:{CRITICAL})(?: ?:|$|(?<=[eoi]) )", re.IGNORECASE)
_CONJUNCTION = r"(?:and/or|or|and|plus|with|oppure|od|o|ed|e|ou bien|ou|et)"
_JOINER = re.compile(
    rf"(?:[\s,;:/&+|•·–—-]|\.(?![0-9])|{_CONJUNCTION}(?: |$)|(?:O[RrUu]?|AND|ET) )*+"
)
_OPEN_ENDED = re.compile(rf"(?:[,;/&+]| {_CONJUNCTION})$")
_SENTENCE_END = r"[!?]|(?<!\b\w)(?<!\b\w\w)\.(?= |$)|\.$"
_STOP = re.compile(rf"[(\[)\],;|•:]|{_SENTENCE_END}")
_SENTENCE = re.compile(rf"{_SENTENCE_END}|:(?! ?$)")
_BRACKET = re.compile(r"[(\[)\]]")
_ASIDE = re.compile(r"\([^()]*\)")
_DICE_NEXT = re.compile(rf" ?(?:[(\[]|{DIE})")
_BARE_DICE = re.compile(rf"(?:[^\W\d]\S*:? ){{0,4}}?(?=(?:{DAMAGE}))", re.IGNORECASE)
_BARE_ATTACK = re.compile(rf"(?:[^\W\d_]+:? ){{1,3}}{DIE}(?: ?\+ ?(?:{DIE}|[0-9]))?\.?")
_LABELLED = re.compile(r"(?:[^\W\d_]{2,12}:? ?[0-9]{1,3}|[0-9]{1,3} ?[^\W\d_]{2,12})\.?")
_WEAPON = rf"(?:[^\W\d_][\w'’-]*+ ){{1,4}}\({DAMAGE}[^()]{{0,40}}\)"
_WEAPONS = re.compile(rf"{_WEAPON}(?:,? (?:{_CONJUNCTION} )?{_WEAPON}){{0,5}}", re.IGNORECASE)
_REMARK = re.compile(
    rf"{CRITICAL}|treasure|loot|items?|notes?|special|number|appearing"
    r"|tesoro|bottino|oggetti|nota|speciale|numero|tr[ée]sor|butin|objets|spécial|nombre",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"\b(?:is|are|ha(?:s|ve)|can|deals?|does|takes?|loses?|loss|heals?|gains?|regains?|saves?"
    r"|targets?|victims?|è|sono|può|infligge|perde|subisce|est|sont|peut|inflige|perd|subit"
    r"|(?-i:STR|DEX|WIL|HP|FOR|DES|VOL|P[CFV]))\b",
    re.IGNORECASE,
)
_NOTED = re.compile(r"(?:[^\W\d_]\S*+ ){1,4}\([^()]++\)")
# Shorter than any column of print, so its end is not a wrap. `Service` alone may still be one.
_WHOLE_LINE = re.compile(r"(?=.{4,22}$)(?:(?:[^\W\d_]++ )++[A-Z][^\W\d_]{3,}+|[^\W\d_]+s)")


def read_tail(tail: str, draft: Draft, dialect: Dialect) -> None:
    """Sort the text from the last score to the next block into entries and prose."""
    lines = tail.replace(BOLD, "").split("\n")
    gear, used = _gear_lines(lines, dialect)
    for line in gear:
        read_list(line, draft, dialect)
    for above, line in pairwise(gear[1:]):
        if _ends_above(above, line) and fold(above.split()[-1]) not in dialect.sections:
            draft.doubt(above)
    read_prose(lines[used:], draft, dialect, unarmed=not any(map(ARMED.search, gear)))


def read_prose(lines: list[str], draft: Draft, dialect: Dialect, *, unarmed: bool = False) -> None:
    """Keep lines as notes, with a warning for one that holds only a score or an attack."""
    for index, line in enumerate(lines):
        bare = line[:SIGHT].removeprefix(BULLET).removeprefix("- ")
        if flag := dialect.flags.get(fold(bare.strip(" .()"))):
            draft.flags.add(flag)
            continue
        draft.prose.append(unmarked(line))
        if index < NEAR_LINES and (
            (unarmed and bare.endswith(")") and opens_with_gear(bare))
            or _is_labelled_attack(bare, unarmed=unarmed)
            or (_LABELLED.fullmatch(bare) and _is_unstated(bare, draft, dialect))
        ):
            draft.doubt(bare)


def _is_labelled_attack(line: str, *, unarmed: bool) -> bool:
    label, _colon, rest = line.partition(": ")
    return label.count(" ") < 4 and is_armed_with(label, rest, and_more=unarmed)


def is_armed_with(label: str, text: str, *, and_more: bool = False) -> bool:
    """Whether this is `Bat` and `bite (d4)`, and no note such as `Treasure` and `gems (d4)`."""
    weapons = _WEAPONS.match(text)
    if not weapons or _REMARK.search(label) or _PROSE.match(text) or _VERB.search(weapons[0]):
        return False
    rest = text[weapons.end() :]
    return not rest or (and_more and rest[0] in ",.")


def _is_unstated(score: str, draft: Draft, dialect: Dialect) -> bool:
    label = dialect.labels.get(fold(score.strip("0123456789:. ")))
    return label is not None and label not in draft.scores


def opens_with_gear(line: str, *, expected: bool = False) -> bool:
    """Whether a line reads as a list of attacks, and not as a sentence that mentions dice.

    Attacks are `expected` right below scores that have none, so there the doubt goes their way.
    """
    line = line[:SIGHT]
    line = line[_skip(line, 0) :]
    armed = ARMED.search(line)
    if not armed:
        return expected and bool(_BARE_ATTACK.fullmatch(line)) and not _PROSE.match(line)
    names = _ASIDE.sub(",", line[: armed.start()])
    longest = max(len(name.split()) for name in names.split(","))
    if longest > 7 or _SENTENCE.search(names) or _CRITICAL.match(names.strip()):
        return False
    if _PROSE.match(names) and longest > 1 and not (expected and names.istitle()):
        return False
    rest = line[armed.end() :].partition(")")[2]
    runs_on = rest[1:2].islower() and _skip(rest, 0) == 1 and not ARMED.search(rest)
    if runs_on and len(rest.split()) > 3:
        return False
    listed = expected and longest <= 4 and line.endswith(").")
    return longest <= 2 or listed or not line.endswith((".", "!"))


def _skip(text: str, position: int) -> int:
    joiner = _JOINER.match(text, position)
    return joiner.end() if joiner else position


def _section(line: str, dialect: Dialect) -> str:
    label, colon, _rest = line[:40].partition(":")
    return dialect.sections.get(fold(label), "") if colon else ""


def _is_flag(line: str, dialect: Dialect) -> bool:
    return fold(line[:SIGHT].strip(" ,.()")) in dialect.flags


def _gear_lines(lines: list[str], dialect: Dialect) -> tuple[list[str], int]:
    """The lines that list gear, unwrapped, and how many of `lines` they took."""
    gear, used, listing = [lines[0].replace(HEADING, "").strip()], 1, False
    while used < min(len(lines), MAX_GEAR_LINES):
        index = used + (not lines[used] and used + 1 < len(lines))
        line = lines[index]
        if not line or line[0] == HEADING:
            break
        bullet, line = line[0] == BULLET, line.removeprefix(BULLET)
        ahead = _unwrapped(line, lines[index + 1 : index + 5])
        if bullet or index > used:
            # Set apart from the stat line, attacks count only if it had none of its own.
            listing = (listing and index == used) or not any(map(ARMED.search, gear))
            named = _section(line, dialect) == dialect.weapons
            if not (named or (listing and opens_with_gear(ahead))):
                break
            gear.append(line)
        elif _section(line, dialect) or (len(gear) > 1 and _ends_above(gear[-1], line)):
            gear.append(line)
        elif _wraps(gear[-1], line, ahead, dialect):
            gear[-1] = _join(gear[-1], line)
        elif (
            _is_flag(line, dialect)
            or opens_with_gear(ahead, expected=_are_bare(gear))
            or (_NOTED.fullmatch(line) and _is_attack_line("".join(lines[index + 1 : index + 2])))
        ):
            gear.append(line)
        else:
            break
        used = index + 1
    return gear, used


def _ends_above(above: str, line: str) -> bool:
    """Whether `above` is an entry of its own, as `Any Weapon` is over `Knife (d6)`."""
    return bool(_WHOLE_LINE.fullmatch(above)) and line[:1].isupper() and _is_attack_line(line)


def _is_attack_line(line: str) -> bool:
    return line[:1] not in (BULLET, HEADING) and opens_with_gear(line)


def _are_bare(gear: list[str]) -> bool:
    return len(gear) == 1 and not gear[0].strip(" ,.;")


def _join(above: str, line: str) -> str:
    hyphenated = above.endswith("-") and above[-2:-1].isalpha()
    return above + line if hyphenated else f"{above} {line}"


def _unwrapped(line: str, below: list[str]) -> str:
    """A line with as much of the next ones as it takes to finish its first attack."""
    for more in below:
        armed = ARMED.search(line, 0, SIGHT)
        if not more or more[0] in (BULLET, HEADING):
            break
        if armed and ")" in line[armed.end() :]:
            # Without the next bracket, the words left over would look like a sentence.
            return _join(line, more) if line[-1].isalpha() and ARMED.match(more) else line
        short = len(line.split()) <= 2 or line.istitle()
        if not (short or more[0].islower() or more[0] == "(" or _is_open(line)):
            break
        line = _join(line, more)
    return line


def _is_open(line: str) -> bool:
    return line.rfind("(") > line.rfind(")")


def _wraps(above: str, line: str, ahead: str, dialect: Dialect) -> bool:
    if _is_open(above):
        return ")" in ahead or line[0].islower()
    if line[0] == "(" or (_OPEN_ENDED.search(above[-9:]) and _section(above, dialect)):
        return True
    dangling = re.split(r"[,;)]", above[-SIGHT:])[-1].strip()
    if not dangling or _is_flag(dangling, dialect) or _is_flag(line, dialect):
        return False
    return line[0].islower() or opens_with_gear(_join(dangling, ahead))


def read_list(line: str, draft: Draft, dialect: Dialect, section: str = "") -> None:
    """Cut one line into entries. From where it turns into a sentence, it is prose."""
    position = _skip(line, 0)
    while position < len(line):
        stop = _STOP.search(line, position)
        end, mark = (stop.start(), stop[0]) if stop else (len(line), "")
        if mark == ":" and (listed := dialect.sections.get(fold(line[position:end]))):
            section, position = listed, _skip(line, end)
            continue
        if mark == ":" and _DICE_NEXT.match(line, end + 1):
            stop = _STOP.search(line, end + 1)
            end, mark = (stop.start(), stop[0]) if stop else (len(line), "")
        name = line[position:end].strip(' "' if line[position:end].count('"') == 1 else " ")
        if mark == ":" or _CRITICAL.match(name) or (not section and name.count(" ") > 9):
            _keep_prose(line[position:], draft, dialect)
            return
        entry = Mention(name.rstrip(": "), [], section)
        while line[end : end + 1] in ("(", "["):
            end = _read_bracket(line, end, entry, draft)
            end += line[end : end + 2] in (" (", " [")
        _place(entry, draft, dialect)
        ended = line[end : end + 1] in (".", "!", "?", ")", "]")
        position = _skip(line, end + ended)
        ahead = line[position : position + SIGHT]
        if ended and not (
            opens_with_gear(ahead) or _is_flag(ahead, dialect) or _section(ahead, dialect)
        ):
            _keep_prose(line[position:], draft, dialect)
            return


def _read_bracket(line: str, start: int, entry: Mention, draft: Draft) -> int:
    """Add the bracket that opens at `start`, and say where it ends."""
    depth = 0
    for bracket in _BRACKET.finditer(line, start):
        depth += 1 if bracket[0] in "([" else -1
        if not depth:
            entry.brackets.append(line[start + 1 : bracket.start()].strip())
            return bracket.end()
    entry.brackets.append(line[start + 1 :].strip())
    draft.warn(gettext_noop("A bracket is not closed in “%(text)s”."), text=line[start:])
    return len(line)


def _place(entry: Mention, draft: Draft, dialect: Dialect) -> None:
    if flag := dialect.flags.get(fold(entry.name)):
        if not any(ARMED.match(f"({inside}") for inside in entry.brackets):
            draft.flags.add(flag)
            entry.name = ""
    elif not entry.name and (flag := dialect.flags.get(fold(" ".join(entry.brackets)))):
        draft.flags.add(flag)
        return
    elif entry.section != "items" and looks_like_flag(entry.name, dialect):
        draft.doubt(entry)
    bare = _BARE_DICE.match(entry.name)
    if bare and entry.name[bare.end() :].count(" ") <= 3 and not _PROSE.match(entry.name):
        if not entry.section:
            message = gettext_noop("“%(text)s” has no brackets, and was read as an attack.")
            draft.warn(message, text=entry.name)
        name, roll = bare[0].rstrip(": "), entry.name[bare.end() :]
        if not name and not entry.section:
            roll, _space, name = roll.partition(" ")
        entry.name, entry.brackets = name, [roll, *entry.brackets]
    if entry.name or entry.brackets:
        draft.entries.append(entry)


def _keep_prose(text: str, draft: Draft, dialect: Dialect) -> None:
    if not text.strip(' "'):
        return
    draft.prose.append(text)
    if (ARMED.search(text) and not _CRITICAL.match(text)) or looks_like_score(text, dialect):
        draft.doubt(text)
