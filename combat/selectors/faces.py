"""Combatants' faces. They lie outside the history, so Undo changes none."""

from collections.abc import Iterable

from characters.faces.face import Face, by_name
from characters.faces.gallery import Gallery
from combat.rules.cast import Cast, Figure, Member, Side
from combat.selectors.names import numbered


def automatic(name: str, side: Side | str) -> Face:
    """For someone of whom only the name is known, such as “Usher 2”."""
    kind, mark = _marked(name)
    return by_name(kind, side == Side.PARTY)._replace(mark=mark)


class Faces:
    """Those at a table, worked out once for each version."""

    def __init__(self, campaign: int, state: Cast[Member]) -> None:
        gallery, members = Gallery(campaign), state.members
        self._all = {key: _face(gallery, member) for key, member in members.items()}
        self._open = {key: face for key, face in self._all.items() if not members[key].hidden}

    def seen(self, *, gm: bool) -> dict[str, Face]:
        return self._all if gm else self._open


def of_stand_ins(campaign: int, figures: Iterable[Figure]) -> dict[str, Face]:
    """For a prepared map, where a foe's id is its source's key and a count."""
    gallery, faces = Gallery(campaign), {}
    for each in figures:
        if each.side is Side.PARTY:
            faces[each.id] = gallery.face(each.id, each.name, party=True)
        else:
            (kind, mark), source = _marked(each.name), each.id.rpartition("-")[0]
            faces[each.id] = gallery.face(source, kind, party=False)._replace(mark=mark)
    return faces


def _face(gallery: Gallery, member: Member) -> Face:
    kind, mark = (member.name, "") if member.character else _marked(member.name)
    return gallery.face(member.id, kind, party=member.side is Side.PARTY)._replace(mark=mark)


def _marked(name: str) -> tuple[str, str]:
    kind, number = numbered(name)
    return kind, number.strip(" ()")
