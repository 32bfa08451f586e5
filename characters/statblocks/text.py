"""Cuts pasted text into blocks: a name, a run of scores, and all that follows up to the next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from characters.statblocks.dialect import Dialect, Draft
from characters.statblocks.fitting import finish
from characters.statblocks.gear import (
    ARMED,
    SIGHT,
    opens_with_gear,
    read_list,
    read_prose,
    read_tail,
)
from characters.statblocks.markup import BOLD, BULLET, HEADING, Page, unmarked
from characters.statblocks.names import Name, find_name
from characters.statblocks.reading import MAX_COUNT, Creature, Remark, Unread
from characters.statblocks.scores import Run, runs
from characters.statblocks.unread import missed
from characters.statblocks.words import fold
from characters.untranslated import gettext_noop

_COUNTS = (
    re.compile(r"(?P<count>[0-9]{1,9}) ?(?:[xX] |× ?|x(?=[A-Z]))(?P<name>.+)"),
    re.compile(r"(?P<name>.+) [x×] ?(?P<count>[0-9]{1,9})"),
)
_BRACKET_OR_BREAK = re.compile(rf"[()]|\n[\n{BULLET}{HEADING}]")
_NOTHING = f" \n,;.|{BOLD}{BULLET}{HEADING}"
_UNKNOWN_SCORES = re.compile(
    r"\W*+(?:(?:[^\W\d_]{2,12}+\W{0,3}+[0-9]++|[0-9]++ ?[^\W\d_]{2,12}+)\W*+){1,6}+"
)
_BRACKETED = re.compile(r"\(([^()]*)\)")


@dataclass(slots=True)
class Block:
    name: Name
    run: Run
    in_bracket: bool


def read_text(source: str, dialect: Dialect) -> Iterator[Creature | Unread]:
    page = Page(source)
    previous = None
    for block in _blocks(page, dialect):
        if previous:
            yield from _read(page, previous, block.name.start, dialect)
        elif block.name.start:
            above = page.lines[: page.index(block.name.start)]
            yield from missed(page, above, block.name, dialect, titled=True)[1]
        previous = block
    if previous:
        yield from _read(page, previous, len(page.text), dialect)
    elif first := next((line for line in page.lines if line.text), None):
        yield Unread(first.number, Remark(dialect.no_anchor), unmarked(first.text[:SIGHT]))


def _blocks(page: Page, dialect: Dialect) -> Iterator[Block]:
    last: Block | None = None
    for run in _merged(page.text, dialect):
        floor = last.run.end if last else 0
        in_bracket = _in_bracket(page.text, run.start)
        if len(run.scores) == 1 and not _ends_cleanly(page.text, run):
            continue
        if in_bracket and dialect.anchor not in run.scores:
            continue
        shares_line = last is not None and page.index(floor) == page.index(run.start)
        if in_bracket and shares_line and last and not last.in_bracket:
            continue
        name = find_name(page, floor, run.start, last.name.level if last else 0, dialect.flags)
        block = Block(name, run, in_bracket)
        if _is_block(page, block, dialect, first=last is None):
            yield block
            last = block


def _after(text: str, run: Run) -> str:
    return text[run.end : run.end + SIGHT].replace(BOLD, "").partition("\n")[0].strip()


def _ends_cleanly(text: str, run: Run) -> bool:
    """Whether the scores are not the start of a sentence, as `2 HP each round` is."""
    after = _after(text, run)
    return not after[:1].islower() or opens_with_gear(after)


def _in_bracket(text: str, position: int) -> bool:
    depth = 0
    for mark in _BRACKET_OR_BREAK.findall(text, max(0, position - 120), position):
        depth = depth + 1 if mark == "(" else max(0, depth - 1) if mark == ")" else 0
    line = text[max(0, position - 120) : position].rpartition("\n")[2]
    # A bracket left open on an earlier line must not swallow the blocks below it.
    return depth > 0 and ("(" in line or ")" in text[position : position + 30].partition("(")[0])


def _merged(text: str, dialect: Dialect) -> Iterator[Run]:
    """Join runs that only an aside, an attack or a bullet keeps apart."""
    held = None
    for run in runs(text, dialect):
        if len(run.scores) == 1 and dialect.anchor not in run.scores:
            signed = text[run.start - 1 : run.start] == "+"
            if signed or _in_bracket(text, run.start):
                continue
        if held and _continues(text, held, run):
            held.between.append(text[held.end : run.start].strip(_NOTHING))
            held.scores |= run.scores
            held.warnings += run.warnings
            held.end = run.end
            continue
        if held:
            yield held
        held = run
    if held:
        yield held


def _continues(text: str, held: Run, run: Run) -> bool:
    if run.start - held.end > SIGHT or held.scores.keys() & run.scores.keys():
        return False
    between = text[held.end : run.start].replace(BOLD, "")
    if HEADING in between[1:] or (len(run.scores) == 1 and not _ends_cleanly(text, run)):
        return False
    if not between.strip(_NOTHING):
        return True
    if "\n\n" in between or between.count("(") != between.count(")"):
        return False
    *above, last = between.split("\n")
    if not all("(" in line or ")" in line for line in above[1:]):
        return False
    if not above and _UNKNOWN_SCORES.fullmatch(between):
        return True
    if above and not last.strip(_NOTHING):
        return True
    named = ":" in _BRACKETED.sub("", last) or (bool(above) and ")" not in last)
    return not named and last.rstrip().endswith(tuple(",;)|."))


def _is_block(page: Page, block: Block, dialect: Dialect, *, first: bool) -> bool:
    """Whether this is a stat block, readable or not, and no mere mention of a score."""
    name, run = block.name, block.run
    after = _after(page.text, run)
    armed = opens_with_gear(after) or any(map(ARMED.search, run.between))
    armed = armed or (name.marked and not after and opens_with_gear(name.lead))
    if len(run.scores) >= 3:
        return True
    line = page.lines[page.index(run.start)]
    own_line = not page.text[max(line.start, run.start - 9) : run.start].strip(_NOTHING)
    named = name.sure and (name.marked or own_line or not name.lead)
    if dialect.anchor not in run.scores:
        apart = not line.text.startswith(BULLET) and not name.lead and (name.marked or own_line)
        return named and (armed or (apart and (len(run.scores) > 1 or not after)))
    if len(run.scores) == 2 or armed:
        return named or armed or own_line
    if after.startswith(".") and not name.marked:
        return False
    if own_line:
        return named or first
    if block.in_bracket and line.text.startswith(BULLET) and not first:
        return False
    titled = not line.text.startswith(BULLET) and (name.text.istitle() or first)
    return named and not name.lead and (name.marked or titled)


def _read(page: Page, block: Block, limit: int, dialect: Dialect) -> Iterator[Creature | Unread]:
    name, run = block.name, block.run
    below = page.lines[page.index(run.end) + 1 : page.index(limit - 1) + 1]
    cut, unread = missed(page, below, name, dialect)
    end = min(cut, limit)
    tail = _without_titles(page.text[run.end : end])
    number = page.lines[page.index(run.start)].number
    original = page.original(name.start, run.end + len(tail.rstrip()))
    try:
        creature = _creature(block, tail, dialect)
    except Remark as reason:
        yield Unread(number, reason, original)
    else:
        creature.line, creature.original = number, original
        yield creature
    yield from unread


def _without_titles(tail: str) -> str:
    """Headings at the very end are about the next block."""
    lines = tail.split("\n")
    while len(lines) > 1 and (not lines[-1] or lines[-1][0] == HEADING):
        lines.pop()
    return "\n".join(lines)


def _creature(block: Block, tail: str, dialect: Dialect) -> Creature:
    name, run = block.name, block.run
    if dialect.anchor not in run.scores:
        raise Remark(dialect.no_anchor)
    counted = next(filter(None, (form.fullmatch(name.text) for form in _COUNTS)), None)
    count = int(counted["count"]) if counted else 1
    if not 1 <= count <= MAX_COUNT:
        raise Remark(gettext_noop("a count runs from 1 to %(limit)s"), limit=MAX_COUNT)
    draft = Draft(counted["name"] if counted else name.text, run.scores)
    draft.warnings = run.warnings
    if draft.name and not name.sure:
        draft.warn(gettext_noop("The name “%(name)s” is a guess."), name=draft.name)
    for aside in _BRACKETED.findall(draft.name):
        if flag := dialect.flags.get(fold(aside)):
            draft.flags.add(flag)
    if name.above:
        read_prose(name.above.split("\n"), draft, dialect)
    if name.lead.count(" ") > 9 and not ARMED.search(name.lead):
        draft.prose.append(name.lead)
    elif name.lead:
        read_list(name.lead, draft, dialect)
    for between in filter(None, run.between):
        read_tail(between, draft, dialect)
    read_tail(tail, draft, dialect)
    creature = finish(draft, dialect)
    creature.count = count
    return creature
