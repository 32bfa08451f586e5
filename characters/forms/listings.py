"""Cuts the lists of a player's own sheet into entries that the stat block reader takes singly."""

import re
from collections.abc import Iterator, Mapping

from characters.forms.sheets import Listing
from characters.statblocks.words import fold

# Up to a comma or the end of the line, unless that is inside brackets.
_ENTRY = re.compile(r"(?:\([^()]*\)|[^,;\n])+")
_SCORED = re.compile(r"[^0-9]+[0-9]*|[0-9]+")
_AROUND_SCORE = str.maketrans(":()+", "    ")
_BULLET = re.compile(r" *(?:[-*•–]|[0-9]{1,2}[.)]) +(.*)")
_MARKUP = "#*_ \t"


def entries(text: str, listing: Listing) -> Iterator[str]:
    found = _ENTRY.findall(text)
    if listing.scored:
        found = [it for each in found for it in _SCORED.findall(each.translate(_AROUND_SCORE))]
    return filter(None, (" ".join(each.split()) for each in found))


def lift(
    text: str, listings: tuple[Listing, ...], sections: Mapping[str, str]
) -> tuple[str, list[tuple[Listing, str]]]:
    """The text without the lists that a creature would keep as notes, and their entries.

    Those are bullets under a list's heading, and whatever follows one of its `other_headings`.
    """
    headings = {word: it for it in listings for word, part in sections.items() if part == it.part}
    others = {word: it for it in listings for word in it.other_headings}
    kept, lifted = [], list[tuple[Listing, str]]()
    under: Listing | None = None
    lines = text.split("\n")
    for place, line in enumerate(lines):
        word, _colon, rest = (each.strip(_MARKUP) for each in line.partition(":"))
        following = next(filter(str.strip, lines[place + 1 : place + 3]), "")
        heads = others if rest else headings | others if _BULLET.match(following) else {}
        if under and (bullet := _BULLET.match(line)):
            lifted += ((under, each) for each in entries(bullet[1], under))
        elif listing := heads.get(fold(word)):
            lifted += ((listing, each) for each in entries(rest, listing))
            under = listing
        elif not (under and not line.strip() and _BULLET.match(following)):
            kept.append(line)
            under = None
    return "\n".join(kept), lifted
