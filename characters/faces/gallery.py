"""The faces of one campaign, read at once."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from characters.faces import emblems
from characters.faces.face import PARTY_TINTS, Face, by_name, emblem_url, portrait_path
from characters.models import ChosenFace, StatBlock


class Choice(NamedTuple):
    """`src` is empty for the automatic face."""

    src: str
    chosen: datetime


class Gallery:
    """Its portraits' addresses lack their start: put each `Face.below` the reader's own."""

    def __init__(self, campaign: int, wearers: Collection[str] | None = None) -> None:
        rows = ChosenFace.objects.filter(campaign=campaign)
        if wearers is not None:
            rows = rows.filter(wearer__in=wearers)
        found = rows.values_list("wearer", "emblem", "portrait", "chosen")
        self.choices = {key: Choice(_src(emblem, own), at) for key, emblem, own, at in found}
        characters = StatBlock.objects.filter(campaign=campaign, is_character=True)
        self._characters = _told_apart(dict(characters.values_list("key", "name")))

    def automatic(self, wearer: str, name: str, *, party: bool) -> Face:
        return (party and self._characters.get(wearer)) or by_name(name, party)

    def face(self, wearer: str, name: str, *, party: bool) -> Face:
        face, choice = self.automatic(wearer, name, party=party), self.choices.get(wearer)
        return face._replace(src=choice.src) if choice and choice.src else face


def _src(emblem: str, portrait: str) -> str:
    if portrait:
        return portrait_path(portrait)
    # An export from a later release may name an emblem that this one lacks.
    return emblem_url(emblem) if emblem in emblems.catalogue() else ""


def _told_apart(names: dict[str, str]) -> dict[str, Face]:
    """Oldest first, each takes the tint and the spare emblem that the fewest have."""
    faces = {}
    worn: Counter[str | int] = Counter()
    for key, name in names.items():
        choices = [by_name(name, True, turn) for turn in range(PARTY_TINTS)]
        src = min((each.src for each in choices), key=worn.__getitem__)
        tint = min((each.tint for each in choices), key=worn.__getitem__)
        worn.update((src, tint))
        faces[key] = Face(src, True, tint)
    return faces
