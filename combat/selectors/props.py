"""What is prepared around a table. It changes seldom, so it is kept from round to round."""

from dataclasses import dataclass
from typing import NamedTuple

from combat.models import Table
from combat.models.pictures import key_of
from combat.rules.cast import Cast, Member
from combat.selectors import oracles, scenes
from combat.selectors.handouts import Handouts


class Scene(NamedTuple):
    title: str
    # The picture's key, or "".
    backdrop: str
    # The rest is for the GM, and empty for others.
    key: str = ""
    name: str = ""
    notes: str = ""

    def public(self) -> "Scene":
        return Scene(self.title, self.backdrop)


@dataclass(frozen=True)
class Props:
    """Holds every secret."""

    moment: tuple[object, ...]
    scene: Scene | None
    handouts: Handouts
    oracles: tuple[oracles.Listed, ...]


def load(table: Table, state: Cast[Member], known: Props | None = None) -> Props:
    """`known` serves again if the table is where it was, and nothing prepared has changed."""
    moment = (table.epoch, table.props, state.where, state.coming_fight, state.fighting)
    if known and known.moment == moment:
        return known
    scene = _scene(table, state)
    key = scene.key if scene else ""
    return Props(moment, scene, Handouts(table.pk, key), oracles.listed(table.campaign, key))


def _scene(table: Table, state: Cast[Member]) -> Scene | None:
    here = scenes.current(table.campaign, state)
    if here is None or (scene := here.encounter) is None:
        return None
    # Release 1 kept the title of a placed encounter from the players until its fight began.
    title = scene.title if here.place or state.fighting else ""
    return Scene(title, key_of(scene.backdrop_id), scene.key, scene.name, scene.notes)
