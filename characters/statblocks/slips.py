"""Whether words that were left over may be something mistyped, which must not pass in silence."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from characters.statblocks.dialect import Dialect
from characters.statblocks.scores import atoms
from characters.statblocks.words import fold

_LONGEST = 300
_NUMBERED = re.compile(r"[0-9]+ ?([^\W\d_]{1,12})\.?|([^\W\d_]{2,12}|A):? ?[0-9]+|[0-9]+")
_SAVE = re.compile(
    r"\b(?:saves?|ts|salvezza|sauvegarde|loss|damage|danni|d[eé]g[aâ]ts)\b", re.IGNORECASE
)
_LEADING_NUMBER = re.compile(r"\+?[0-9]{1,3} (?:\S+ ){0,2}(?:d['’])?")


def resembles(word: str, known: Iterable[str], likeness: float = 0.84) -> bool:
    return len(word) <= 30 and _resembles(fold(word), tuple(known), likeness)


@lru_cache(maxsize=4096)
def _resembles(word: str, known: tuple[str, ...], likeness: float) -> bool:
    return bool(get_close_matches(word, known, 1, likeness))


def looks_like_flag(text: str, dialect: Dialect) -> bool:
    """`detachmnt`, or `mostly fearless`."""
    words = text[:_LONGEST].split()
    if fold(words[0] if words else "") in ("a", "un", "una", "as", "come", "comme"):
        return False
    others = (word for word in words if dialect.flags.get(fold(word)) != dialect.phrased)
    return len(words) <= 2 and any(resembles(w, dialect.flags) for w in others if len(w) > 7)


def looks_like_score(text: str, dialect: Dialect) -> bool:
    """`9 DXE`, `l2 STR`, or `2 points of armor`."""
    text = text[:_LONGEST].partition(",")[0]
    if numbered := _NUMBERED.fullmatch(text):
        word = numbered[1] or numbered[2] or ""
        if not word or word.isupper() or resembles(word, dialect.labels, 0.65):
            return True
    labels = [found for found in atoms(dialect).finditer(text) if found["label"]]
    if not labels or _SAVE.search(text):
        return False
    if len(text.split()) <= 2 and any(found[0].isupper() or found[0] == text for found in labels):
        return True
    return any(
        _is_beside_number(text, found)
        for found in labels
        if found[0].isupper() or fold(found[0]) not in dialect.everyday
    )


def _is_beside_number(text: str, label: re.Match[str]) -> bool:
    before, after = text[: label.start()], text[label.end() :]
    if _LEADING_NUMBER.fullmatch(before):
        return True
    return len(before) < 12 and bool(
        re.search(r"[0-9?] ?$", before) or re.match(r":| ?[0-9]", after)
    )
