"""The emblems, and the words that find them: a name's own, or a search's."""

import hashlib
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from characters.models.names import plain

FOLDER = "emblems"
# In the order of the catalogue's columns: the ending of a singular, and of its plural.
_PLURALS = {
    "en": ":s s:ses x:xes h:hes y:ies f:ves man:men",
    "it": "o:i io:i e:i a:e ista:isti ma:mi co:chi go:ghi ca:che ga:ghe",
    "fr": ":s u:ux al:aux",
}
_LONGEST_PHRASE = 3


@dataclass(frozen=True, eq=False)
class Emblem:
    icon: str
    # Its section of the catalogue. In a name, the lowest wins.
    rank: int
    words: dict[str, list[str]]

    @property
    def key(self) -> str:
        """All that a browser is told of it."""
        return hashlib.sha256(self.icon.encode()).hexdigest()[:6]

    def label(self, language: str) -> str:
        return self.words.get(language, self.words["en"])[0].capitalize()


class _Meaning(NamedTuple):
    emblem: Emblem
    english: bool


@cache
def catalogue() -> dict[str, Emblem]:
    """By key."""
    sections = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    emblems = (
        Emblem(icon, rank, dict(zip(_PLURALS, _columns(line), strict=True)))
        for rank, section in enumerate(sections.values())
        for icon, line in section.items()
    )
    return {emblem.key: emblem for emblem in emblems}


def called(icon: str) -> Emblem:
    [emblem] = (each for each in catalogue().values() if each.icon == icon)
    return emblem


def fitting(name: str) -> Emblem | None:
    """A wolf spider and a ragno lupo are spiders: English puts its noun last, the others first."""
    found = list(_meanings(_words(name)))
    if all(each.english for each in found):
        found.reverse()
    return min((each.emblem for each in found), key=lambda emblem: emblem.rank, default=None)


def search(query: str, language: str) -> list[Emblem]:
    """What the query would get as a name, then those with words that begin like its own."""
    wanted = _words(query)
    found = [each.emblem for each in _meanings(wanted)]
    for emblem in catalogue().values():
        known = _words(" ".join(emblem.words.get(language, emblem.words["en"])))
        if all(any(word.startswith(start) for word in known) for start in wanted):
            found.append(emblem)
    return list(dict.fromkeys(found))


def _columns(line: str) -> list[list[str]]:
    return [column.split(", ") for column in line.split(" | ")]


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+", plain(text)))


def _meanings(words: tuple[str, ...]) -> Iterator[_Meaning]:
    """The longest phrase at each place, so that a loup-garou is no loup."""
    place = 0
    while place < len(words):
        phrases = (words[place : place + length] for length in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((each for each in phrases if each in _vocabulary()), ())
        if phrase:
            yield _vocabulary()[phrase]
        place += len(phrase) or 1


@cache
def _vocabulary() -> dict[tuple[str, ...], _Meaning]:
    """A singular goes before another word's plural, and English before the others."""
    singulars: dict[tuple[str, ...], _Meaning] = {}
    plurals: dict[tuple[str, ...], _Meaning] = {}
    for language, emblem in product(_PLURALS, catalogue().values()):
        meaning = _Meaning(emblem, language == "en")
        for phrase in map(_words, emblem.words[language]):
            singulars.setdefault(phrase, meaning)
            for forms in product(*(_forms(word, language) for word in phrase)):
                plurals.setdefault(forms, meaning)
    return plurals | singulars


def _forms(word: str, language: str) -> list[str]:
    endings = (pair.split(":") for pair in _PLURALS[language].split())
    return [word, *(word.removesuffix(one) + many for one, many in endings if word.endswith(one))]
