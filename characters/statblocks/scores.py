"""Finds runs of labelled numbers, and gives each number its own label.

`STR: 12 DEX: 9` and `12 STR 9 DEX` differ only at their ends, and people mix the two. So labels
and numbers that touch form a chain, and the chain is paired up at the least cost.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from characters.statblocks.dialect import Dialect, Score, excerpt
from characters.statblocks.markup import BOLD, unmarked
from characters.statblocks.reading import Remark
from characters.statblocks.words import any_of, fold
from characters.untranslated import gettext_noop

MAX_CHAIN = 120

NUMBER = (
    r"[0-9]{0,2}[dD][0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?![0-9]))?"
    r"|[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])"
    r"|[0-9]++(?:[-–—~/.][0-9]++|\ (?:to|à|a|or|o|ou)\ [0-9]++|\+(?![0-9]))?"
)
_SPACED_RANGE = rf"(?:(?<=[:,{BOLD}] )|(?<=\n)|^)[0-9]{{1,3}} [-–] [0-9]{{1,3}}"
_THREE = r"[0-9]{1,2} ?/ ?[0-9]{1,2} ?/ ?[0-9]{1,2}(?![0-9/])"
_GAP = re.compile(rf"[ {BOLD},;:.=|/•·–—-]{{0,12}}+(?:\n[ {BOLD},;:=|/·]{{0,12}}+)?[+-]?")
_DIGITS = re.compile(r"[0-9]+")
_LOWER_WORD = re.compile(r" [a-zà-ÿ]")
_ANY_WORD = re.compile(r" [^\W\d_]")
_NOT_A_SCORE = (
    r"(?![^\W\d_]|-[^\W\d_]{5}|['’])"
    # A limb, and not short for Armour.
    r"(?!(?<=\barm)(?::? ?\(|:? [0-9]?d[0-9]| (?-i:[a-z]|[A-Z][a-z])))"
    r"(?! (?:saves?|loss|checks?|drain)\b| (?:damage|dmg)\b(?! ?[:(]| ?[0-9]?d[0-9]))"
)


class Atom(NamedTuple):
    start: int
    end: int
    text: str
    # The field of a label; empty for a number.
    label: str


@dataclass(slots=True)
class Run:
    """Scores that stand together."""

    start: int
    end: int
    scores: dict[str, Score] = field(default_factory=dict)
    warnings: list[Remark] = field(default_factory=list)
    # Text that stood between the scores.
    between: list[str] = field(default_factory=list)
    # The scores that are given as dice.
    rolled: set[str] = field(default_factory=set)
    # Written as `9/11/8`, which may be a date unless it stands beside other scores.
    unlabelled: bool = False


Pair = tuple[Atom, Atom]


@cache
def atoms(dialect: Dialect) -> re.Pattern[str]:
    label = any_of(dialect.labels)
    return re.compile(
        rf"(?P<three>(?<![\w/])(?:(?-i:[A-Z]{{3}}/[A-Z]{{3}}/[A-Z]{{3,4}}):? )?{_THREE})"
        rf"|(?<![^\W\d_])(?=\w)(?P<label>{label}){_NOT_A_SCORE}"
        rf"|(?=[0-9d])(?P<number>{_SPACED_RANGE}|(?<![^\W\d_])(?:{NUMBER})|[0-9]++)",
        re.IGNORECASE,
    )


def score(text: str, label: str, warnings: list[Remark]) -> Score:
    """The value of something that matches NUMBER, with a warning unless it is plain."""
    if text.isdigit() and len(text) < 9:
        return Score(int(text))
    numbers = [int(digits[:9]) for digits in _DIGITS.findall(text.replace(",", ""))]
    if "/" in text and numbers[0] <= numbers[1]:
        return Score(numbers[0], numbers[1])
    if "d" in text.lower():
        count = numbers[0] if text[0].isdigit() else 1
        low = max(0, count + (numbers[-1] if "+" in text else -numbers[-1] if "-" in text else 0))
    else:
        low = numbers[0] if "." in text else min(numbers)
    message = gettext_noop("%(label)s is given as “%(text)s”, and was read as %(number)s.")
    warnings.append(Remark(message, label=excerpt(label), text=excerpt(text), number=low))
    return Score(low)


def runs(text: str, dialect: Dialect) -> Iterator[Run]:
    for chain in _chains(text, dialect):
        if chain and chain[0].label == "/":
            yield from _three(chain[0], dialect)
            continue
        if len(chain) > 2 and "d" in chain[-1].text.lower() and _is_attack(text, chain):
            chain.pop()
        if not 0 < sum(1 for atom in chain if atom.label) < len(chain):
            continue
        if table := _table(chain):
            yield _run(text, table, [], columns=True)
            continue
        pairs = _pair(text, chain, dialect)
        if pairs and _is_prose(text, pairs, dialect):
            pairs.pop()
        for piece in _pieces(text, pairs, dialect):
            if len(piece) > 1 or not (_is_die(piece[0], dialect) or _is_numbered(text, piece[0])):
                yield _run(text, piece, chain)


def _three(atom: Atom, dialect: Dialect) -> Iterator[Run]:
    if dialect.abilities:
        numbers = (Score(int(digits)) for digits in _DIGITS.findall(atom.text))
        scores = dict(zip(dialect.abilities, numbers, strict=True))
        message = gettext_noop("“%(text)s” was read as STR, DEX and CTRL.")
        warnings = [Remark(message, text=atom.text)]
        yield Run(atom.start, atom.end, scores, warnings, unlabelled=True)


def _is_attack(text: str, chain: list[Atom]) -> bool:
    """Whether the last dice open an attack, as in `4 HP d6 knife`."""
    alternates = all(bool(atom.label) == bool(at % 2) for at, atom in enumerate(chain))
    labelled = ":" in text[chain[-2].end : chain[-1].start]
    named = bool(_ANY_WORD.match(text, chain[-1].end))
    return alternates and len(chain) % 2 == 1 and (named or not labelled)


def _is_numbered(text: str, pair: Pair) -> bool:
    """`2. Hit Protection` is a step in a list."""
    return not pair[0].label and text[pair[0].end] in ".|"


def _chains(text: str, dialect: Dialect) -> Iterator[list[Atom]]:
    chain: list[Atom] = []
    for match in atoms(dialect).finditer(text):
        start, end = match.span()
        if match.lastgroup == "three":
            yield from (chain, [Atom(start, end, match[0], "/")])
            chain = []
            continue
        label = _label(match[0], dialect) if match.lastgroup == "label" else ""
        if label is None:
            continue
        touches = bool(chain) and _GAP.fullmatch(text, chain[-1].end, start)
        if chain and (not touches or len(chain) >= MAX_CHAIN):
            yield chain
            chain = []
        # A number glued to a word counts only after a label, as in `STR12`.
        if label or not text[start - 1 : start].isalpha() or (chain and chain[-1].end == start):
            chain.append(Atom(start, end, match[0], label))
    yield chain


@lru_cache(maxsize=1024)
def _label(word: str, dialect: Dialect) -> str | None:
    return dialect.labels.get(fold(word))


def _table(chain: list[Atom]) -> list[Pair]:
    """A row of labels above a row of numbers."""
    half = len(chain) // 2
    labels, numbers = chain[:half], chain[half:]
    if half < 3 or len(chain) % 2 or any(atom.label for atom in numbers):
        return []
    return list(zip(labels, numbers, strict=True)) if all(a.label for a in labels) else []


@lru_cache(maxsize=1024)
def _cost(gap: str, label_first: bool) -> float:
    """How unlike a label and its own number two neighbours look."""
    marks = gap.replace(" ", "").replace(BOLD, "").removesuffix("+")
    if marks.strip("\n") in (":", "="):
        return 0 if label_first else 6
    if not marks:
        return 1.2 if BOLD in gap else 1
    return 2.5 if marks == "\n" else (7 if "," in marks else 4) if label_first else 3.9


def _pair(text: str, chain: list[Atom], dialect: Dialect) -> list[Pair]:
    """The cheapest way to pair neighbours, in which leaving an atom out has a cost too."""
    last = len(chain) - 1
    costs, paired = [0.0], [False]
    for index, atom in enumerate(chain):
        if atom.label:
            alone = 12.0 if atom.label == dialect.anchor else 7 if index == 0 else 9
        elif index == last:
            # With a word after it, a last number may be a count: `2 claws (d6)`.
            alone = 2.9 if _ANY_WORD.match(text, atom.end) else 3.1
        else:
            alone = 3 if index == 0 else 6
        best, joins = costs[index] + alone, False
        before = chain[index - 1]
        if index and bool(before.label) != bool(atom.label):
            cost = costs[index - 1] + _cost(text[before.end : atom.start], bool(before.label))
            best, joins = min(best, cost), cost < best
        costs.append(best)
        paired.append(joins)
    pairs, index = [], len(chain)
    while index > 0:
        if paired[index]:
            pairs.append((chain[index - 2], chain[index - 1]))
        index -= 2 if paired[index] else 1
    return pairs[::-1]


def _parts(pair: Pair) -> Pair:
    """The label, then the number."""
    return pair if pair[0].label else (pair[1], pair[0])


def _is_prose(text: str, pairs: list[Pair], dialect: Dialect) -> bool:
    """Whether the last pair is only words, as in `2 HP for 3 rounds`."""
    label = _parts(pairs[-1])[0].text
    if label.isupper() or fold(label) not in dialect.everyday:
        return False
    shouts = len(pairs) == 1 or _parts(pairs[-2])[0].text.isupper()
    return shouts and bool(_LOWER_WORD.match(text, pairs[-1][1].end))


def _is_die(pair: Pair, dialect: Dialect) -> bool:
    label, number = _parts(pair)
    return label.label != dialect.anchor and "d" in number.text.lower()


def _pieces(text: str, pairs: list[Pair], dialect: Dialect) -> Iterator[list[Pair]]:
    """A label that comes again on a later line starts another run."""
    piece: list[Pair] = []
    seen: dict[str, int] = {}
    line_start = 0
    for pair in pairs:
        label = _parts(pair)[0].label
        if piece and "\n" in text[piece[-1][1].end : pair[0].start]:
            line_start = len(piece)
        if label in seen and (seen[label] < line_start or label == dialect.anchor):
            cut = line_start if seen[label] < line_start else len(piece)
            yield piece[:cut]
            piece, line_start = piece[cut:], 0
            seen = {_parts(kept)[0].label: index for index, kept in enumerate(piece)}
        seen.setdefault(label, len(piece))
        piece.append(pair)
    if piece:
        yield piece


def _run(text: str, pairs: list[Pair], chain: list[Atom], *, columns: bool = False) -> Run:
    run = Run(pairs[0][0].start, pairs[-1][1].end)
    used = {atom.start for pair in pairs for atom in pair}
    stray = [atom for atom in chain if run.start < atom.start < run.end and atom.start not in used]
    for pair in pairs:
        label, number = _parts(pair)
        if label.label in run.scores:
            message = gettext_noop("%(label)s is given twice. The first was kept.")
            run.warnings.append(Remark(message, label=label.text))
            continue
        written = number.text
        if _is_negative(text, number) or (not columns and "," in text[label.end : number.start]):
            written = text[number.start - 1 : number.end].strip() + "?"
        if "d" in written.lower():
            run.rolled.add(label.label)
        run.scores[label.label] = score(written, label.text, run.warnings)
    if stray or _is_tie(text, chain):
        message = gettext_noop("Check which number goes with which label in “%(text)s”.")
        whole = unmarked(text[chain[0].start : chain[-1].end])
        run.warnings.append(Remark(message, text=excerpt(whole)))
    return run


def _is_negative(text: str, number: Atom) -> bool:
    return text[max(0, number.start - 2) : number.start] in (" -", "\n-", "-")


def _is_tie(text: str, chain: list[Atom]) -> bool:
    """`2 HP 5 STR 12`, with nothing to say which end is the odd one."""
    if len(chain) % 2 == 0 or any(bool(a.label) != bool(i % 2) for i, a in enumerate(chain)):
        return False
    return all(text[a.end : b.start] == " " for a, b in pairwise(chain))
