"""Combatants' faces. They lie outside the history, so Undo changes none."""

from collections.abc import Iterable
from datetime import datetime

from django.urls import reverse

from characters.access import Visitor
from characters.faces.face import Face, by_name
from characters.faces.gallery import Gallery
from characters.models import Campaign
from combat.rules.cast import Cast, Figure, Member, Side
from combat.selectors.names import numbered


def automatic(name: str, side: Side | str) -> Face:
    """For someone of whom only the name is known, such as “Usher 2”."""
    kind, mark = _marked(name)
    return by_name(kind, side == Side.PARTY)._replace(mark=mark)


class Faces:
    """Those at a table, worked out once for each version."""

    def __init__(self, campaign: int, state: Cast[Member]) -> None:
        members = state.members
        self.gallery = Gallery(campaign, wearers(members.values()))
        self._all = {key: worn(self.gallery, member) for key, member in members.items()}
        self._open = {key: face for key, face in self._all.items() if not members[key].hidden}

    def seen(self, visitor: Visitor) -> dict[str, Face]:
        faces = self._all if visitor.gm else self._open
        if not any(face.portrait for face in faces.values()):
            return faces
        base = visitor.url
        return {key: face.below(base) for key, face in faces.items()}


def of_stand_ins(campaign: Campaign, figures: Iterable[Figure]) -> dict[str, Face]:
    """For the GM's prepared map, where a foe's id is its source's key and a count."""
    gallery, faces = Gallery(campaign.pk), {}
    for each in figures:
        if each.side is Side.PARTY:
            faces[each.id] = gallery.face(each.id, each.name, party=True)
        else:
            (kind, mark), source = _marked(each.name), each.id.rpartition("-")[0]
            faces[each.id] = gallery.face(source, kind, party=False)._replace(mark=mark)
    base = reverse("table", args=[campaign.address])
    return {key: face.below(base) for key, face in faces.items()}


def wearers(members: Iterable[Member]) -> set[str]:
    """Every key under which a face may have been chosen for one of these."""
    return {key for each in members for key in (each.id, each.source) if key}


def renamed(member: Member) -> bool:
    return not member.character and member.kind not in (member.name, _marked(member.name)[0])


def worn(gallery: Gallery, member: Member) -> Face:
    """Its own, or else that of its kin, or else the one of the name that players see."""
    own = member.character or member.id in gallery.choices
    name, mark = (member.name, "") if member.character else _marked(member.name)
    face = gallery.face(member.id if own else member.source, name, party=member.side is Side.PARTY)
    return face._replace(mark=mark)


def last_seen(gallery: Gallery, member: Member, when: datetime) -> Face:
    """For a player's recap: a foe has no face that was chosen after they last saw it.

    Nor has a renamed one its kin's, since the face that hid that may be gone.
    """
    own = gallery.choices.get(member.id)
    choice = own or (None if renamed(member) else gallery.choices.get(member.source))
    if member.character or (choice and choice.chosen <= when):
        return worn(gallery, member)
    return automatic(member.name, member.side)


def _marked(name: str) -> tuple[str, str]:
    kind, number = numbered(name)
    return kind, number.strip(" ()")
