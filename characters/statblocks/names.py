"""Finds whose scores these are: before them on the line, or above."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace

from characters.limits import MAX_NAME
from characters.statblocks import titles
from characters.statblocks.counts import LIST_NUMBER
from characters.statblocks.gear import ARMED, SIGHT
from characters.statblocks.markup import BOLD, BULLET, HEADING, Line, Page, unmarked
from characters.statblocks.words import fold

MAX_LINES_ABOVE = 12
MAX_NAME_WORDS = 9

_EDGE = f" :,;|=([–—-{BOLD}{BULLET}{HEADING}"
_FIELD = re.compile(r"(?:name|nome|nom) ?: ?", re.IGNORECASE)
_NO_NAME = re.compile(
    r"(?:(?:cairn |base |game )?(?:stats?|stat ?(?:block|line))|statisti(?:cs|che|ques)|attributes"
    r"|profil[eo]?|scores|punteggi|caratteristiche|caract[eé]ristiques|each|cairn)?",
    re.IGNORECASE,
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
_ARTICLE = re.compile(
    r"(?<!\bwith)(?<!\bin)(?<!\bof)(?<!\bcon)(?<!\bdi) (?:an?|un[oae]?) (?=[a-z])"
)
_THING = re.compile(r".*(?:\b(?:an?|the|un[oae]?|il|les?|la) |(?<= )(?=[0-9]+ |[0-9]*d[0-9]+ ))")
_SUBJECT = re.compile(
    r"(?:The|An?|Il|Lo|L[ae]|Les|Un[oae]?) ((?:\S+ ){1,4}?)(?:is|are|è|sono|est|sont) "
)
_BOLD_WORDS = re.compile(rf"((?:[0-9d+]+ )?){BOLD}([^{BOLD}]{{1,80}}){BOLD}")
_NUMBER_CELL = re.compile(r"^[0-9–-]+ ?\| ?(?=[^\W\d_])")
_HOW_MANY = re.compile(r"[0-9][0-9d+–-]*(?: ?[x×])?|d[0-9][0-9+-]*|[x×] ?[0-9]+")
_ASIDE = re.compile(r"[(\[][^()]*[)\]]")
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
    # Picked out of a sentence or debris, which is no sign that this is a stat block at all.
    loose: bool = False
    level: int = 0
    # What stands between it and the scores: on their line, and on lines above.
    lead: str = ""
    above: str = ""
    # How a name with no heading or bold is set out, and the name that this block has instead if
    # the next one under the same heading is set out so too.
    style: str = ""
    rival: "Name | None" = None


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
    label = _bare(prefix).strip('."+')
    if _NO_NAME.fullmatch(label) or (titles.is_section(label) and line.under is not None):
        found = _look_up(page, floor, index, level, flags) if begin == line.start else None
        return found or Name("", begin, sure=False, loose=True)
    name = _on_line(prefix, begin)
    name.level = line.level
    if begin != line.start:
        return name
    flagged = (not name.marked and fold(name.text) in flags) or titles.is_rank(name.text[:9])
    flagged = flagged or bool(_ASIDE.fullmatch(name.text))
    if flagged and (found := _look_up(page, floor, index, level, flags)):
        found.lead = name.text
        return found
    if not name.marked and _DEBRIS.fullmatch(name.text):
        name.sure, name.loose = False, True
    if ARMED.search(name.text) or not name.sure:
        found = _look_up(page, floor, index, level, flags)
        elsewhere = prefix.rstrip().endswith("(") and not ARMED.search(name.text)
        if found and not elsewhere and (found.marked or ARMED.search(name.text)):
            found.lead, found.sure, found.loose = _bare(prefix), False, True
            return found
    if titles.is_state(name.text) and line.under is not None:
        return _in_state(page, floor, index, name)
    if not name.marked:
        name.style = "before"
        if name.sure and _follows_title(page, floor, index):
            name.sure, name.rival = False, replace(name)
    return name if prefix[0] in (BOLD, BULLET) else _with_wrap(name, page, floor, index)


def titled(page: Page, floor: int, start: int) -> Name | None:
    """A guess at the name of scores that a sentence leads up to: the heading just above."""
    index = page.index(start)
    at = page.lines[index].under
    if at is None or index - at > 4 or page.lines[at].start < floor:
        return None
    name = _above(page, floor, at, index, marked=True)
    name.sure = False
    words = unmarked(page.text[max(page.lines[index].start, start - SIGHT) : start])
    name.above = f"{name.above}\n{words}".strip() if words.count(" ") > 2 else name.above
    return None if titles.is_group(name.text) or page.lines[at].level == 1 < at else name


def _follows_title(page: Page, floor: int, index: int) -> bool:
    """Whether the line above is a heading that may as well be the name."""
    title = page.lines[index - 1]
    if not index or title.level < 2 or title.start < floor:
        return False
    return not titles.is_group(_bare(title.text)) and not titles.is_place(_bare(title.text))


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
        return _in_bold(prefix, begin, _bare(before), _bare(bold), rest)
    text = _NUMBER_CELL.sub("", _unlabelled(_bare(prefix)))
    marked = prefix.rstrip(f" {BOLD}").endswith(tuple(":–—-|(")) or HEADING in prefix
    listed = LIST_NUMBER.match(text)
    divider = _DIVIDER.search(text, listed.end() if listed else 0)
    if divider and (divider[0] in (": ", "|") or not marked or not _is_name(text)):
        head, lead = _bare(text[: divider.start()]), _bare(text[divider.end() :])
        if _is_name(head) or _is_long_name(head, marked=False):
            if _leads_elsewhere(lead, prefix):
                return _guessed(lead, begin, text)
            return Name(head, begin, marked=not _SENTENCE.search(lead), lead=lead)
    worded = _small_words(text) > 1 and (_ARTICLE.search(text) or _SENTENCE_WORD.search(text))
    if not worded and (_is_name(text) or _is_long_name(text, marked=marked)):
        return Name(text.removesuffix(".") if text.count(".") == 1 else text, begin, marked)
    return _guessed(text, begin, text)


def _in_bold(prefix: str, begin: int, before: str, bold: str, rest: str) -> Name:
    """The first words in bold, unless others stand right before the scores."""
    *_others, last = _BOLD_WORDS.finditer(prefix) if rest.count(BOLD) > 1 else [None]
    if last and last.start() > len(before) + 2 and not _bare(prefix[last.end() :]):
        text, above = _bare(last[2]), _bare(prefix[: last.start()])
        if not _NO_NAME.fullmatch(text) and _small_words(_bare(rest)):
            return Name(last[1] + text, begin, marked=True, above=above)
    lead = _bare(rest)
    if _HOW_MANY.fullmatch(number := before.rpartition(" ")[2]) and "|" not in prefix:
        bold, before = f"{number} {bold}", before.removesuffix(number).strip()
    elif _HOW_MANY.fullmatch(before):
        bold, before = (bold if "|" in prefix else f"{before} {bold}"), ""
    elif _HOW_MANY.fullmatch(number := lead.strip("()[]")):
        bold, lead = f"{bold} ({number})", ""
    if not before and ":" in prefix and _leads_elsewhere(lead, prefix):
        return _guessed(lead, begin, f"{bold}: {lead}")
    return Name(bold, begin, marked=True, lead=lead, above=before)


def _leads_elsewhere(lead: str, prefix: str) -> bool:
    """Whether the scores are in a bracket after other words, as in `Crate: it hides a rat (`."""
    bracketed = prefix.rstrip(f" {BOLD}").endswith("(")
    return bracketed and lead.count(" ") > 1 and not ARMED.search(lead)


def _guessed(sentence: str, begin: int, whole: str) -> Name:
    return Name(_guess(sentence), begin, sure=False, loose=True, above=whole)


def _guess(sentence: str) -> str:
    """The subject of `The rat is tame`, or the last thing that a sentence names."""
    if subject := _SUBJECT.match(sentence.rpartition(". ")[2]):
        return subject[1].strip()
    thing = _THING.match(sentence)
    words = sentence[thing.end() if thing else 0 :].split()
    return " ".join(words if thing and len(words) <= 5 else words[-3:])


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
    if item := _list_item(page, floor, index):
        return item
    plain = None
    for at in range(index - 1, max(-1, index - 1 - MAX_LINES_ABOVE), -1):
        line = page.lines[at]
        if line.start < floor:
            break
        bare = _bare(line.text[:SIGHT])
        if _NO_NAME.fullmatch(bare) or (not line.level and fold(bare) in flags):
            continue
        if titles.is_section(bare) and line.under is not None:
            continue
        if not _is_marked(line):
            told = bare.endswith(".") and at and _is_section(page.lines[at - 1])
            plain = at if plain is None and _is_plain_name(line) and not told else plain
        elif plain is None:
            return _from_title(page, floor, at, index)
        elif line.level or not line.text.startswith(BULLET) or at == plain - 1 == index - 2:
            return _title_or_line(page, floor, at, plain, index, level)
    under = page.lines[index].under
    if plain is not None:
        return _from_line(page, floor, plain, index)
    if under is None or page.lines[under].start < floor:
        return None
    return replace(_from_title(page, floor, under, index), sure=False)


def _is_section(line: Line) -> bool:
    return _is_marked(line) and titles.is_section(_bare(line.text[:SIGHT]))


def _list_item(page: Page, floor: int, index: int) -> Name | None:
    """The item of a list that the scores are indented under."""
    stats = page.lines[index]
    for at in range(index - 1, max(-1, index - 1 - MAX_LINES_ABOVE), -1):
        line = page.lines[at]
        if not stats.indent or line.start < floor or line.level:
            break
        if line.text and line.indent <= stats.indent - 2:
            text = _bare(line.text[:SIGHT])
            if not line.text.startswith(BULLET) or _NO_NAME.fullmatch(text):
                break
            if titles.is_section(text) or titles.is_state(text):
                break
            name = _on_line(line.text[: 2 * SIGHT], line.start)
            name.above = "\n".join(filter(None, [name.above, _between(page, at, index)]))
            name.sure = name.sure and not text[0].islower()
            return name
    return None


def _from_title(page: Page, floor: int, at: int, index: int) -> Name:
    name = _above(page, floor, at, index, marked=True)
    if titles.is_state(name.text):
        return _in_state(page, floor, at, name)
    numbered = name.above.strip() and titles.is_numbered(name.text)
    elsewhere = titles.is_group(name.text) or titles.is_place(name.text)
    if not (numbered or elsewhere):
        return name
    name.sure = False
    prose = page.text[page.lines[at + 1].start : page.lines[index].start][-SIGHT:]
    bold = [found for found in _BOLD_WORDS.finditer(prose) if ":" not in found[2]]
    if bold and elsewhere and not prose.startswith(":", bold[-1].end()):
        name.text = bold[-1][1] + _bare(bold[-1][2])
    return name


def _in_state(page: Page, floor: int, at: int, state: Name) -> Name:
    """`When Hungry` belongs to the heading above it. A second state is told apart by name."""
    under = page.lines[at].under
    title = "" if under is None else _bare(page.lines[under].text[:SIGHT])
    if under is None or titles.is_group(title):
        return replace(state, sure=False)
    if page.lines[under].start < floor:
        return replace(state, text=f"{title} ({state.text})", sure=False)
    name = _above(page, floor, under, at, marked=True)
    name.above = "\n".join(filter(None, [name.above, state.text, state.above]))
    return replace(name, sure=False, lead=state.lead)


def _from_line(page: Page, floor: int, plain: int, index: int) -> Name:
    """A name on a line of its own, or on the one above if this one describes it."""
    line, upper = page.lines[plain], page.lines[plain - 1]
    text, first = _bare(line.text), _bare(upper.text[:SIGHT])
    opens = plain == 1 or (plain > 1 and not page.lines[plain - 2].text)
    if opens and upper.start >= floor and first[:1].isupper() and _is_plain_name(upper):
        tells = titles.is_rank(text) or _small_words(text) > _small_words(first)
        if tells and not (_wraps(first, text) or titles.is_group(first) or upper.level):
            name = _above(page, floor, plain - 1, index, marked=False)
            return replace(name, sure=_describes(line))
    name = _above(page, floor, plain, index, marked=False)
    name.sure = not name.above or plain == 0 or not upper.text
    name.style = f"above {line.text.startswith(BULLET)} {line.italic}"
    return name


def _title_or_line(page: Page, floor: int, at: int, plain: int, index: int, level: int) -> Name:
    """Choose between a heading or bold line, and a plain line below it. Doubt gives a guess."""
    title, line = page.lines[at], page.lines[plain]
    heading, text = _bare(title.text[:SIGHT]), _bare(line.text)
    own = _from_line(page, floor, plain, index)
    if at == plain - 1 and _wraps(heading, text):
        return own
    if titles.is_group(heading) or titles.is_place(heading):
        own.sure = own.sure and not text[0].islower() and not line.text.endswith(":")
        return own if _small_words(text) < 3 else _from_title(page, floor, at, index)
    other = _from_title(page, floor, at, index)
    small, words = _small_words(text), len(text.split())
    own.rival = other.rival = None if _describes(line) and not line.italic else replace(own)
    if _describes(line) or (small and own.above.strip()):
        return other
    apart = not page.lines[plain - 1].text
    adjacent = not _between(page, at, plain).strip()
    if at == plain - 1 and title.level in (0, level):
        other.sure = other.sure and (words > 2 or not title.level)
        return other
    floats = adjacent and not page.lines[index - 1].text and title.level != 1
    if small and (not apart or floats):
        other.sure = other.sure and words > 3
        return other
    own.sure = own.sure and not small and (title.level == 1 or (apart and not adjacent))
    return own


def _describes(line: Line) -> bool:
    text = _bare(line.text)
    if line.italic or text[0].islower() or text[0] == "(" or titles.is_rank(text):
        return True
    return _small_words(text) >= (2 if line.text.endswith(":") else 3)


def _between(page: Page, at: int, index: int) -> str:
    between = (unmarked(other.text) for other in page.lines[at + 1 : index])
    return "\n".join(text for text in between if not _NO_NAME.fullmatch(_bare(text[:SIGHT])))


def _above(page: Page, floor: int, at: int, index: int, *, marked: bool) -> Name:
    line = page.lines[at]
    if marked and not line.level:
        name = _on_line(line.text[: 2 * SIGHT], line.start)
    else:
        name = Name(_unlabelled(_bare(line.text)), line.start, marked, level=line.level)
    name.above = _between(page, at, index)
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
