"""Finds what was meant as a stat block, though no scores could be read in it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from characters.statblocks.dialect import Dialect
from characters.statblocks.gear import ARMED, DIE, SIGHT, is_armed_with
from characters.statblocks.markup import BOLD, BULLET, Line, Page
from characters.statblocks.name_words import Name
from characters.statblocks.reading import Remark, Unread
from characters.statblocks.scores import atoms
from characters.statblocks.words import fold

_NAMED = re.compile(rf"{BOLD}[^{BOLD}]{{1,80}}{BOLD}:? |[^:,()]{{1,80}}?(?: ?:| [–—-]) ")
_NO_MARK = re.compile(rf"[^:–—{BOLD}-]")
_COMMA = re.compile(r",(?![^()]*\))")
_ABBREVIATED = re.compile(r"[0-9]{1,3} ?[A-Z]{2,4}$|[A-Z]{2,5}:? [0-9]")
_THINGS = re.compile(
    r"\b(?:weapons?|attacks?|gear|equipment|items?|treasures?|loot|relics?|shop|traps?|arm[ai]"
    r"|attacchi|equipaggiamento|oggetti|tesor[oi]|trappol[ae]|armes?|attaques?|equipement|objets"
    r"|tresors?|pieges?)\b"
)
_NUMBERED = re.compile(r"[0-9]{1,3} ?[^\W\d_]{2,12}|[^\W\d_]{2,12}:? ?[0-9]{1,3}")


def missed(page: Page, lines: list[Line], like: Name, dialect: Dialect) -> tuple[int, list[Unread]]:
    """Where the notes of the block named `like` end among these lines, and what was not read."""
    bulleted = page.text[like.start : like.start + 1] == BULLET
    broken = {at for at, line in enumerate(lines) if _is_broken(line, dialect, bulleted=bulleted)}
    model = page.lines[page.index(like.start)].text[:SIGHT]
    broken.update(_without_scores(page, lines, model, dialect))
    headings = [
        at
        for at, line in enumerate(lines)
        if line.level and (not like.level or line.level <= like.level)
    ]
    first = headings[0] if headings else len(lines)
    spans = [(at, at + 1) for at in sorted(broken) if at < first]
    for at, stop in pairwise([*headings, len(lines)]):
        body = [line.text for line in lines[at + 1 : min(stop, at + 6)] if line.text]
        peer = lines[at].level == like.level and bool(body) and _is_attacks(body[0])
        peer = peer and not _THINGS.search(fold(lines[at].text[:SIGHT]))
        if (
            peer
            or not broken.isdisjoint(range(at, stop))
            or any(_is_stat_line(text, dialect) for text in body)
        ):
            spans.append((at, stop))
    cut = min([first, *broken])
    reason = Remark(dialect.no_anchor)
    unread = [
        Unread(lines[at].number, reason, page.original(lines[at].start, _end(lines[stop - 1])))
        for at, stop in spans
    ]
    return lines[cut].start if cut < len(lines) else len(page.text), unread


def _end(line: Line) -> int:
    return line.start + len(line.text)


def _is_attacks(text: str) -> bool:
    return len(text) < SIGHT and is_armed_with("", text.removeprefix(BULLET))


def _is_stat_line(text: str, dialect: Dialect) -> bool:
    """`? HP, nip (d4)`, or another game's `AC 7, HD 2, MV 90`."""
    if len(text) > SIGHT or "," not in text:
        return False
    pieces = [piece.strip(f" .{BULLET}") for piece in _COMMA.split(text.replace(BOLD, ""))]
    scores = [p for p in pieces if _is_score(p, dialect) or _ABBREVIATED.match(p)]
    listed = [piece for piece in pieces if piece in scores or _is_listed(piece)]
    return bool(scores) and len(listed) >= max(2, len(pieces) / 2)


def _is_broken(line: Line, dialect: Dialect, *, bulleted: bool) -> bool:
    """Whether a line lists only scores and attacks, as `Wisp: lots of HP, nip (d4)` does."""
    if "," not in line.text or len(line.text) > SIGHT or (line.text[0] == BULLET) != bulleted:
        return False
    text = line.text.removeprefix(BULLET)
    if not (named := _NAMED.match(text)):
        return False
    pieces = [piece.strip(" .") for piece in _COMMA.split(text[named.end() :].replace(BOLD, ""))]
    if len(pieces) < 2 or fold(named[0].strip(f" :{BOLD}")) in dialect.sections:
        return False
    others = [piece for piece in pieces if not _is_score(piece, dialect)]
    return len(others) < len(pieces) and all(map(_is_listed, others))


def _without_scores(page: Page, lines: list[Line], model: str, dialect: Dialect) -> Iterator[int]:
    """Lines such as `Bat: bite (d4)`, named the way the `model` line is but with only attacks."""
    for at, line in enumerate(lines):
        if len(line.text) > SIGHT or line.level or page.text.endswith(",\n", 0, line.start):
            continue
        text = line.text
        if text.endswith(BOLD) and at and not lines[at - 1].text and at + 1 < len(lines):
            text = f"{text} {lines[at + 1].text}"
        if not text.endswith(")") or not (named := _NAMED.match(text.removeprefix(BULLET))):
            continue
        name = named[0].strip(f" :–—-{BOLD}")
        if _style(text) != _style(f"{model} ") or fold(name) in dialect.sections:
            continue
        if is_armed_with(name, named.string[named.end() :]):
            yield at


def _style(line: str) -> str:
    """The marks that set a name apart on this line."""
    named = _NAMED.match(line.removeprefix(BULLET))
    return line[0] * (line[0] in (BULLET, BOLD)) + _NO_MARK.sub("", named[0][-3:]) if named else ""


def _is_score(piece: str, dialect: Dialect) -> bool:
    if len(piece.split()) > 3 or piece.startswith(("+", "-")) or re.search(DIE, piece):
        return False
    labels = [found[0] for found in atoms(dialect).finditer(piece) if found["label"]]
    valued = re.search(r"[0-9?~∞]", piece) or any(
        dialect.labels.get(fold(label)) == dialect.anchor for label in labels
    )
    return bool(valued) and any(map(str.isupper, labels))


def _is_listed(piece: str) -> bool:
    return bool(_NUMBERED.fullmatch(piece) or (ARMED.search(piece) and piece.endswith(")")))
