"""The faces of one campaign, read at once."""

from collections import Counter

from characters.faces.face import PARTY_TINTS, Face, by_name
from characters.models import StatBlock


class Gallery:
    def __init__(self, campaign: int) -> None:
        characters = StatBlock.objects.filter(campaign=campaign, is_character=True)
        self._characters = _told_apart(dict(characters.values_list("key", "name")))

    def face(self, wearer: str, name: str, *, party: bool) -> Face:
        """`wearer` is a stat block's key or a combatant's id."""
        return (party and self._characters.get(wearer)) or by_name(name, party)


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
