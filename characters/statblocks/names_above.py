"""Chooses a name among the headings and lines above a block's scores."""

import re
from collections.abc import Container
from dataclasses import replace

from characters.statblocks import titles
from characters.statblocks.gear import ARMED, SIGHT
from characters.statblocks.markup import BOLD, BULLET, Line, Page, unmarked
from characters.statblocks.name_words import (
    BOLD_WORDS,
    FIELD,
    LINK_WORDS,
    NO_NAME,
    UNFINISHED,
    Name,
    is_name,
    name_in,
    small_words,
    stripped,
    unlabelled,
)
from characters.statblocks.words import fold

MAX_LINES_ABOVE = 12
_CONTINUED = re.compile(rf"(?:{LINK_WORDS}) |(?:d|dell)['’]")


def _is_marked(line: Line) -> bool:
    text = line.text.removeprefix(BULLET)
    if line.level or FIELD.match(text.replace(BOLD, "")):
        return True
    rest = text[1:].partition(BOLD)[2].strip(" :")
    return text.startswith(BOLD) and (not rest or (rest[0] in "(,–—-" and not ARMED.search(rest)))


def _is_plain_name(line: Line) -> bool:
    text = stripped(line.text[:SIGHT])
    ends_sentence = text.endswith((".", "!", "?")) and not text.istitle() and not text.isupper()
    return is_name(text) and not (ends_sentence or ARMED.search(text) or ": " in text)


def look_up(page: Page, floor: int, index: int, level: int, flags: Container[str]) -> Name | None:
    """The nearest line that looks like a name, unless it only describes a heading above it."""
    if item := _list_item(page, floor, index):
        return item
    plain = None
    for at in range(index - 1, max(-1, index - 1 - MAX_LINES_ABOVE), -1):
        line = page.lines[at]
        if line.start < floor:
            break
        bare = stripped(line.text[:SIGHT])
        if NO_NAME.fullmatch(bare) or (not line.level and fold(bare) in flags):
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
    return _is_marked(line) and titles.is_section(stripped(line.text[:SIGHT]))


def _list_item(page: Page, floor: int, index: int) -> Name | None:
    """The item of a list that the scores are indented under."""
    stats = page.lines[index]
    for at in range(index - 1, max(-1, index - 1 - MAX_LINES_ABOVE), -1):
        line = page.lines[at]
        if not stats.indent or line.start < floor or line.level:
            break
        if line.text and line.indent <= stats.indent - 2:
            text = stripped(line.text[:SIGHT])
            if not line.text.startswith(BULLET) or NO_NAME.fullmatch(text):
                break
            if titles.is_section(text) or titles.is_state(text):
                break
            name = name_in(line.text[: 2 * SIGHT], line.start)
            name.above = "\n".join(filter(None, [name.above, _between(page, at, index)]))
            name.sure = name.sure and not text[0].islower()
            return name
    return None


def _from_title(page: Page, floor: int, at: int, index: int) -> Name:
    name = name_at(page, floor, at, index, marked=True)
    if titles.is_state(name.text):
        return in_state(page, floor, at, name)
    numbered = name.above.strip() and titles.is_numbered(name.text)
    elsewhere = titles.is_group(name.text) or titles.is_place(name.text)
    if not (numbered or elsewhere):
        return name
    name.sure = False
    prose = page.text[page.lines[at + 1].start : page.lines[index].start][-SIGHT:]
    bold = [found for found in BOLD_WORDS.finditer(prose) if ":" not in found[2]]
    if bold and elsewhere and not prose.startswith(":", bold[-1].end()):
        name.text = bold[-1][1] + stripped(bold[-1][2])
    return name


def in_state(page: Page, floor: int, at: int, state: Name) -> Name:
    """`When Hungry` belongs to the heading above it. A second state is told apart by name."""
    under = page.lines[at].under
    title = "" if under is None else stripped(page.lines[under].text[:SIGHT])
    if under is None or titles.is_group(title):
        return replace(state, sure=False)
    if page.lines[under].start < floor:
        return replace(state, text=f"{title} ({state.text})", sure=False)
    name = name_at(page, floor, under, at, marked=True)
    name.above = "\n".join(filter(None, [name.above, state.text, state.above]))
    return replace(name, sure=False, lead=state.lead)


def _from_line(page: Page, floor: int, plain: int, index: int) -> Name:
    """A name on a line of its own, or on the one above if this one describes it."""
    line, upper = page.lines[plain], page.lines[plain - 1]
    text, first = stripped(line.text), stripped(upper.text[:SIGHT])
    opens = plain == 1 or (plain > 1 and not page.lines[plain - 2].text)
    if opens and upper.start >= floor and first[:1].isupper() and _is_plain_name(upper):
        tells = titles.is_rank(text) or small_words(text) > small_words(first)
        if tells and not (_wraps(first, text) or titles.is_group(first) or upper.level):
            name = name_at(page, floor, plain - 1, index, marked=False)
            return replace(name, sure=_describes(line))
    name = name_at(page, floor, plain, index, marked=False)
    name.sure = not name.above or plain == 0 or not upper.text
    name.style = f"above {line.text.startswith(BULLET)} {line.italic}"
    return name


def _title_or_line(page: Page, floor: int, at: int, plain: int, index: int, level: int) -> Name:
    """Choose between a heading or bold line, and a plain line below it. Doubt gives a guess."""
    title, line = page.lines[at], page.lines[plain]
    heading, text = stripped(title.text[:SIGHT]), stripped(line.text)
    own = _from_line(page, floor, plain, index)
    if at == plain - 1 and _wraps(heading, text):
        return own
    if titles.is_group(heading) or titles.is_place(heading):
        own.sure = own.sure and not text[0].islower() and not line.text.endswith(":")
        return own if small_words(text) < 3 else _from_title(page, floor, at, index)
    other = _from_title(page, floor, at, index)
    small, words = small_words(text), len(text.split())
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
    text = stripped(line.text)
    if line.italic or text[0].islower() or text[0] == "(" or titles.is_rank(text):
        return True
    return small_words(text) >= (2 if line.text.endswith(":") else 3)


def _between(page: Page, at: int, index: int) -> str:
    between = (unmarked(other.text) for other in page.lines[at + 1 : index])
    return "\n".join(text for text in between if not NO_NAME.fullmatch(stripped(text[:SIGHT])))


def name_at(page: Page, floor: int, at: int, index: int, *, marked: bool) -> Name:
    line = page.lines[at]
    if marked and not line.level:
        name = name_in(line.text[: 2 * SIGHT], line.start)
    else:
        name = Name(unlabelled(stripped(line.text)), line.start, marked, level=line.level)
    name.above = _between(page, at, index)
    return name if marked else with_wrap(name, page, floor, at)


def _wraps(first: str, second: str) -> bool:
    return is_name(first) and bool(UNFINISHED.search(first) or _CONTINUED.match(second))


def with_wrap(name: Name, page: Page, floor: int, index: int) -> Name:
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
