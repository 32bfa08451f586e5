"""Finds whose scores these are: before them on the line, or above."""

import re
from collections.abc import Container
from dataclasses import dataclass

from characters.limits import MAX_NAME
from characters.statblocks.gear import ARMED, SIGHT
from characters.statblocks.markup import BOLD, BULLET, HEADING, Line, Page, unmarked
from characters.statblocks.words import fold

MAX_LINES_ABOVE = 12
MAX_NAME_WORDS = 9

_EDGE = f" :,;|=([–—-{BOLD}{BULLET}{HEADING}"
_FIELD = re.compile(r"(?:name|nome|nom) ?: ?", re.IGNORECASE)
_NO_NAME = re.compile(
    r"(?:stats?|stat ?block|statisti(?:cs|che|ques)|attributes|profil[eo]?)?", re.IGNORECASE
)
_LINK_WORDS = (
    "of|the|and|in|from|with|di|del|dell[aeo]|dei|degli|da|dal|dai|dall[ae]|e|il|lo|la|le|les|de|du"
    "|des|et|au|aux|à"
)
_UNFINISHED = re.compile(rf"(?:\b(?:{_LINK_WORDS}|The|Il|Lo|L[ae]|Les)|\w[-'’])$")
_CONTINUED = re.compile(rf"(?:{_LINK_WORDS}) |(?:d|dell)['’]")
_SENTENCE = re.compile(
    r"\b(?:has|have|is|are|as|gains?|regains?|loses?|takes?|heals?|restores?|to|each|ha|hanno|ont)$"
    r"|[a-z]{4}[.!?] [A-Z]\w* [a-z]"
)
_SENTENCE_WORD = re.compile(
    r"\b(?:you|they|it|is|are|ha(?:s|ve)|can|should|will|use|treat|these|there|following|stats"
    r"|appears?|è|sono|ha|usa|può|est|sont|peut|utilise[rz]?)\b|[.!?] ",
    re.IGNORECASE,
)
_DEBRIS = re.compile(r"[0-9 ./•·]+")
_COUNTED = re.compile(r"[0-9]+ ?[x×] ")
_DIVIDER = re.compile(r": | [–—-]{1,2} |—|\|")
_LAST_BREAK = re.compile(r".*(?:[),;|]|\w\w\w[.!?] |^\.)(?=.*[^\W\d_])")


@dataclass(slots=True)
class Name:
    text: str
    # Where the block begins.
    start: int
    # Set apart by a heading, bold or a colon, and not just some words before a number.
    marked: bool = False
    sure: bool = True
    level: int = 0
    # What stands between it and the scores: on their line, and on lines above.
    lead: str = ""
    above: str = ""


def find_name(page: Page, floor: int, start: int, level: int, flags: Container[str]) -> Name:
    """The name of the scores at `start`. Text before `floor` belongs to the previous block.

    `level` is that of the heading which named the previous block, if one did. `flags` are words
    such as "detachment", which may open a stat line.
    """
    index = page.index(start)
    line = page.lines[index]
    begin = max(line.start, floor, start - 2 * SIGHT)
    prefix = page.text[begin:start]
    if begin > line.start or _follows_attack(prefix):
        begin += _after_previous(prefix)
        prefix = page.text[begin:start]
    if _NO_NAME.fullmatch(_bare(prefix).strip('."+')):
        found = _look_up(page, floor, index, level, flags) if begin == line.start else None
        return found or Name("", begin, sure=False)
    name = _on_line(prefix, begin)
    name.level = line.level
    if begin != line.start:
        return name
    flagged = not name.marked and fold(name.text) in flags
    if flagged and (found := _look_up(page, floor, index, level, flags)):
        found.lead = name.text
        return found
    if not name.marked and _DEBRIS.fullmatch(name.text):
        name.sure = False
    if ARMED.search(name.text) or not name.sure:
        found = _look_up(page, floor, index, level, flags)
        if found and (found.marked or ARMED.search(name.text)):
            found.lead, found.sure = _bare(prefix), False
            return found
    return name if prefix[0] in (BOLD, BULLET) else _with_wrap(name, page, floor, index)


def _bare(text: str) -> str:
    text = " ".join(text.replace(BOLD, "").split()).lstrip(_EDGE.replace("([", "")).rstrip(_EDGE)
    return text.strip('"').rstrip(_EDGE) if text.count('"') == 1 else text


def _follows_attack(prefix: str) -> bool:
    """Whether the line opens with the end of the previous block's attacks."""
    armed = ARMED.search(prefix)
    if not armed or BOLD in prefix[:2] or ":" in prefix[: armed.start()]:
        return False
    return any(c.isalpha() for c in prefix.rpartition(")")[2])


def _after_previous(prefix: str) -> int:
    pieces = prefix.rstrip(_EDGE).rsplit(BOLD, 1)
    if len(pieces) == 2 and prefix[len(pieces[0]) + 1 :].count(BOLD) and ")" not in pieces[1]:
        return len(pieces[0])
    cut = _LAST_BREAK.match(prefix)
    return cut.end() if cut else 0


def _on_line(prefix: str, begin: int) -> Name:
    before, _mark, after = prefix.partition(BOLD)
    bold, _mark, rest = after.partition(BOLD)
    if _bare(bold) and not _FIELD.fullmatch(bold):
        counted = re.fullmatch(r"[0-9]+ ?[x×]", _bare(before))
        text = f"{counted[0]} {_bare(bold)}" if counted else _bare(bold)
        above = "" if counted else _bare(before)
        return Name(text, begin, marked=True, lead=_bare(rest), above=above)
    text = _unlabelled(_bare(prefix))
    marked = prefix.rstrip(f" {BOLD}").endswith(tuple(":–—-|(")) or HEADING in prefix
    divider = _DIVIDER.search(text)
    if divider and (divider[0] in (": ", "|") or not marked or not _is_name(text)):
        head, lead = _bare(text[: divider.start()]), _bare(text[divider.end() :])
        if _is_name(head) or _is_long_name(head, marked=False):
            return Name(head, begin, marked=not _SENTENCE.search(lead), lead=lead)
    if _is_name(text) or _is_long_name(text, marked=marked):
        return Name(text.removesuffix(".") if text.count(".") == 1 else text, begin, marked)
    return Name(" ".join(text.split()[-3:]), begin, sure=False, above=text)


def _unlabelled(text: str) -> str:
    field = _FIELD.match(text)
    return text[field.end() :] if field else text


def _is_name(text: str) -> bool:
    if not 0 < len(text.split()) <= MAX_NAME_WORDS or _SENTENCE.search(text):
        return False
    return _small_words(text) < 4


def _is_long_name(text: str, *, marked: bool) -> bool:
    """After a count or before a colon, even many words are a name unless they make a sentence."""
    if len(text) > 2 * MAX_NAME:
        return False
    worded = _SENTENCE.search(text) or _SENTENCE_WORD.search(text)
    return bool(_COUNTED.match(text)) or (marked and not worded)


def _small_words(text: str) -> int:
    """How many words have no capital, and do not just link others as "of" does."""
    words = text.partition("(")[0].split()
    return sum(1 for word in words if word.islower() and not _UNFINISHED.search(word))


def _is_marked(line: Line) -> bool:
    text = line.text.removeprefix(BULLET)
    if line.level or _FIELD.match(text.replace(BOLD, "")):
        return True
    rest = text[1:].partition(BOLD)[2].strip(" :")
    return text.startswith(BOLD) and (not rest or (rest[0] in "(,–—-" and not ARMED.search(rest)))


def _is_plain_name(line: Line) -> bool:
    text = _bare(line.text[:SIGHT])
    ends_sentence = text.endswith((".", "!", "?")) and not text.istitle() and not text.isupper()
    return _is_name(text) and not (ends_sentence or ARMED.search(text) or ": " in text)


def _look_up(page: Page, floor: int, index: int, level: int, flags: Container[str]) -> Name | None:
    """The nearest line that looks like a name, unless it only describes a heading above it."""
    plain = None
    for at in range(index - 1, max(-1, index - 1 - MAX_LINES_ABOVE), -1):
        line = page.lines[at]
        if line.start < floor:
            break
        bare = _bare(line.text[:SIGHT])
        if _NO_NAME.fullmatch(bare) or (not line.level and fold(bare) in flags):
            continue
        if _is_marked(line):
            if plain is None or _describes(page, plain, at):
                return _above(page, floor, at, index, marked=True)
            text = page.lines[plain].text
            if at == plain - 1 and line.level == level and not _wraps(_bare(line.text), text):
                name = _above(page, floor, at, index, marked=True)
                name.sure = len(text.split()) > 2
                return name
            break
        if plain is not None:
            break
        if _is_plain_name(line):
            plain = at
    if plain is None:
        return None
    name = _above(page, floor, plain, index, marked=False)
    name.sure = not name.above or plain == 0 or not page.lines[plain - 1].text
    return name


def _describes(page: Page, plain: int, marked: int) -> bool:
    line, title = page.lines[plain], page.lines[marked]
    text = _bare(line.text)
    if _wraps(_bare(title.text), text):
        return False
    if line.italic or text[0].islower() or text[0] == "(":
        return True
    close = marked == plain - 1 and title.level != 1
    return _small_words(text) >= (1 if close else 3) or (close and not title.level)


def _above(page: Page, floor: int, at: int, index: int, *, marked: bool) -> Name:
    line = page.lines[at]
    if marked and not line.level:
        name = _on_line(line.text[: 2 * SIGHT], line.start)
    else:
        name = Name(_unlabelled(_bare(line.text)), line.start, marked, level=line.level)
    between = (unmarked(other.text) for other in page.lines[at + 1 : index])
    name.above = "\n".join(t for t in between if not _NO_NAME.fullmatch(_bare(t[:SIGHT])))
    return name if marked else _with_wrap(name, page, floor, at)


def _wraps(first: str, second: str) -> bool:
    return _is_name(first) and bool(_UNFINISHED.search(first) or _CONTINUED.match(second))


def _with_wrap(name: Name, page: Page, floor: int, index: int) -> Name:
    """Mend `Child of the` above `Mire`."""
    for at in range(index - 1, max(-1, index - 4), -1):
        line = page.lines[at]
        first = unmarked(line.text[:SIGHT].removeprefix(BULLET))
        if line.start < floor or name.level or ")" in first or first.endswith("."):
            break
        if not _wraps(first, name.text) or name.text.startswith(("the ", "la ", "le ", "il ")):
            break
        name.text = first + name.text if first.endswith(tuple("-'’")) else f"{first} {name.text}"
        name.start, name.level = line.start, line.level
    return name
