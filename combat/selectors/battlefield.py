"""A map as one viewer may see it. Only the figures in that viewer's own view reach it."""

import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from combat.layout import Circle, Layout, Ping, Point, Spot, Zone
from combat.models import Step, Table
from combat.models.battlefield import Battlefield, MapPicture
from combat.models.encounters import Encounter
from combat.rules.cast import Cast, Figure, Look, Side
from combat.rules.commands import Viewer

# A screen that wakes later than this has missed a ping.
PING_SECONDS = 10
# Slack for a finger, before a move counts as too long.
TOLERANCE = 0.25


@dataclass(frozen=True)
class Loaded:
    """Holds every secret. `spots` has everyone at the table."""

    battlefield: Battlefield
    layout: Layout
    spots: dict[str, Spot]
    started: bool
    # The picture's key, or "".
    picture: str


@dataclass(frozen=True, slots=True)
class Token:
    """`origin`, `gone` (in metres) and `too_far` are only for those who may move it."""

    figure: Figure
    at: Point
    movable: bool
    origin: Point | None
    gone: float
    too_far: bool


class Arrow(NamedTuple):
    side: Side
    tail: Point
    head: Point


class Area(NamedTuple):
    zone: Zone
    width: float
    height: float


class Blast(NamedTuple):
    owner: str
    circle: Circle


@dataclass(frozen=True)
class Map:
    key: str
    width: float
    height: float
    grid: float
    # The picture's route below the viewer's address, or "".
    picture: str
    # For the GM: the players do not see the picture yet.
    withheld: bool
    areas: list[Area]
    tokens: list[Token]
    arrows: list[Arrow]
    blasts: list[Blast]
    pings: list[Ping]


def fight_of(state: Cast[Any]) -> int:
    """The fight that runs, or else the next one."""
    return state.fight if state.fighting else state.fight + 1


def at_table(campaign: int, state: Cast[Any]) -> Battlefield | None:
    """This fight's map, whether on or off."""
    undone = Step.objects.filter(table=campaign, version=OuterRef("version"), undone=True)
    maps = Battlefield.objects.filter(campaign=campaign, fight=fight_of(state))
    return maps.exclude(Exists(undone)).last()


def load(table: Table, state: Cast[Any]) -> Loaded | None:
    battlefield = at_table(table.pk, state)
    if battlefield is None or not battlefield.on:
        return None
    return _loaded(battlefield, state.members.values(), started=state.fighting)


def prepared(encounter: Encounter) -> Map | None:
    """An encounter's map with stand-ins for its foes and the party, for the GM."""
    battlefield = Battlefield.objects.filter(encounter=encounter, on=True).first()
    if battlefield is None:
        return None
    figures = stand_ins(encounter)
    return seen(_loaded(battlefield, figures, started=True), Viewer(gm=True), figures)


def stand_ins(encounter: Encounter) -> list[Figure]:
    party = encounter.campaign.blocks.filter(is_character=True, in_party=True, retired=False)
    figures = [Figure(each.key, each.name, Side.PARTY, Look.UNHURT) for each in party]
    foes = [line for line in encounter.foes.select_related("block") for _ in range(line.count)]
    keys = stand_in_keys(line.block.key for line in foes)
    for key, line in zip(keys, foes, strict=True):
        alone = sum(other.block_id == line.block_id for other in foes) == 1
        name = line.block.name if alone else f"{line.block.name} {key.rpartition('-')[2]}"
        figures.append(Figure(key, name, Side.FOES, Look.UNHURT, line.hidden))
    return figures


def stand_in_keys(sources: Iterable[str]) -> list[str]:
    """Foes have no ids until they enter, so a prepared map counts each bestiary entry's."""
    listed = list(sources)
    return [f"{each}-{listed[:place].count(each) + 1}" for place, each in enumerate(listed)]


def seen(loaded: Loaded | None, viewer: Viewer, figures: Sequence[Figure]) -> Map | None:
    if loaded is None:
        return None
    layout, route = loaded.layout, loaded.picture and f"map/picture/{loaded.picture}/"
    tokens = {each.id: _token(each, loaded.spots[each.id], viewer) for each in figures}
    return Map(
        key=loaded.battlefield.key,
        width=layout.width,
        height=layout.height,
        grid=layout.grid,
        picture=route if viewer.gm or loaded.started else "",
        withheld=viewer.gm and bool(route) and not loaded.started,
        areas=[
            Area(each, round(each.high.x - each.low.x, 1), round(each.high.y - each.low.y, 1))
            for each in layout.zones
        ],
        tokens=list(tokens.values()),
        arrows=[
            Arrow(token.figure.side, token.at, tokens[target].at)
            for token in tokens.values()
            for target in token.figure.targets
            if target in tokens and tokens[target].at != token.at
        ],
        blasts=[
            Blast(owner, circle)
            for owner, circle in layout.circles.items()
            if not owner or _shows(tokens.get(owner), circle)
        ],
        pings=[each for each in layout.pings if time.time() - each.time < PING_SECONDS],
    )


def _loaded(battlefield: Battlefield, pieces: Iterable[Any], *, started: bool) -> Loaded:
    layout = battlefield.layout()
    shown = MapPicture.objects.filter(pk=battlefield.picture_id or 0).values_list("key", flat=True)
    picture = shown.first() if battlefield.picture_id else ""
    return Loaded(battlefield, layout, layout.placed(pieces), started, picture or "")


def _token(figure: Figure, spot: Spot, viewer: Viewer) -> Token:
    movable = viewer.gm or figure.id in viewer.controls
    if not movable or figure.move is None:
        return Token(figure, spot.at, movable, None, 0, too_far=False)
    origin = spot.origin(figure.turn)
    gone = round(math.dist(origin, spot.at), 1)
    return Token(figure, spot.at, movable, origin, gone, gone > figure.move + TOLERANCE)


def _shows(owner: Token | None, circle: Circle) -> bool:
    """A foe's aim is as secret as its declaration."""
    if owner is None or owner.figure.turn != circle.turn:
        return False
    return owner.movable or owner.figure.side is Side.PARTY
