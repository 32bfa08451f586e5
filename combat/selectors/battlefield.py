"""A map as one viewer may see it. Only the figures in that viewer's own view reach it."""

import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from combat.maps.layout import MAX_SPOTS, Circle, Layout, Ping, Point, Spot, Zone
from combat.models import Step, Table
from combat.models.battlefield import Battlefield
from combat.models.encounters import Encounter
from combat.models.pictures import key_of
from combat.registry import TABLE_KITS
from combat.rules.cast import Cast, Figure, Look, Member, Side
from combat.rules.commands import Viewer
from combat.rules.rulings import Arrival
from combat.selectors.encounters import entrance
from combat.selectors.names import shortened

# A screen that wakes later than this has missed a ping.
PING_SECONDS = 10
# Slack for a finger, before a move counts as too long.
TOLERANCE = 0.25
MAX_CAPTION = 18


@dataclass(frozen=True)
class Loaded:
    """Holds every secret. `spots` has everyone at the table."""

    battlefield: Battlefield
    layout: Layout
    spots: dict[str, Spot]
    started: bool
    # The picture's key, or "".
    picture: str
    aim_panel: str


@dataclass(frozen=True, slots=True)
class Token:
    """`origin`, `gone` (in metres) and `too_far` are only for those who may move it.

    `own` marks a player's token, unless they run several.
    """

    figure: Figure
    at: Point
    movable: bool
    origin: Point | None
    gone: float
    too_far: bool
    own: bool = False

    @property
    def caption(self) -> str:
        return shortened(self.figure.name, MAX_CAPTION)


class Arrow(NamedTuple):
    key: str
    side: Side
    head: Point
    degrees: float
    length: float


class Area(NamedTuple):
    zone: Zone
    width: float
    height: float


class Blast(NamedTuple):
    owner: str
    circle: Circle
    # The ids of the tokens in it.
    inside: list[str]
    # Why it is not what will be hit: "draft" until declared, "stale" if others are the targets.
    doubt: str = ""
    # This viewer can settle that doubt by declaring it.
    declarable: bool = False
    # It is a foe's, which players do not see.
    secret: bool = False


@dataclass(frozen=True)
class Map:
    key: str
    width: float
    height: float
    grid: float
    # The picture's key, or "".
    picture: str
    # For the GM: the players do not see the picture yet.
    withheld: bool
    areas: list[Area]
    tokens: list[Token]
    arrows: list[Arrow]
    blasts: list[Blast]
    pings: list[Ping]
    aim_panel: str

    @property
    def strays(self) -> list[Token]:
        return [each for each in self.tokens if each.too_far]

    @property
    def blasting(self) -> bool:
        """This viewer can declare a blast now."""
        return any(each.movable and each.figure.may_blast for each in self.tokens)


def at_table(campaign: int, state: Cast[Member]) -> Battlefield | None:
    """This place's map, whether on or off."""
    maps = list(Battlefield.objects.filter(campaign=campaign, place=state.where))
    # Every command asks this, so a table without a map stops at one plain query.
    if deployed := [each.version for each in maps if each.version]:
        steps = Step.objects.filter(table=campaign, version__in=deployed, undone=True)
        undone = set(steps.values_list("version", flat=True))
        maps = [each for each in maps if each.version not in undone]
    return maps[-1] if maps else None


def load(table: Table, state: Cast[Member]) -> Loaded | None:
    battlefield = at_table(table.pk, state)
    if battlefield is None or not battlefield.on:
        return None
    aim_panel = TABLE_KITS[table.campaign.rules].aim_panel
    return _loaded(battlefield, state.members.values(), aim_panel, started=state.fighting)


def faded(loaded: Loaded) -> Loaded | None:
    """The same map without the pings that have grown old, if any has."""
    pings = _recent(loaded.layout.pings)
    if len(pings) == len(loaded.layout.pings):
        return None
    return replace(loaded, layout=replace(loaded.layout, pings=pings))


def prepared(encounter: Encounter) -> Map | None:
    """An encounter's map with stand-ins for its foes and the party, for the GM."""
    battlefield = Battlefield.objects.filter(encounter=encounter, on=True).first()
    if battlefield is None:
        return None
    figures = stand_ins(encounter)
    return seen(_loaded(battlefield, figures, "", started=True), Viewer(gm=True), figures)


def stand_ins(encounter: Encounter) -> list[Figure]:
    characters = list(encounter.campaign.blocks.filter(is_character=True, retired=False))
    # A fight started with no party takes every character.
    party = [each for each in characters if each.in_party] or characters
    figures = [Figure(each.key, each.name, Side.PARTY, Look.UNHURT) for each in party]
    foes = entrance(encounter).arrivals
    alike = Counter(each.source for each in foes)
    for key, foe in zip(stand_in_keys(foes), foes, strict=True):
        name = foe.name if alike[foe.source] == 1 else f"{foe.name} {key.rpartition('-')[2]}"
        figures.append(Figure(key, name, foe.side, Look.UNHURT, foe.hidden))
    return figures[-MAX_SPOTS:]


def stand_in_keys(foes: Sequence[Arrival | Member]) -> list[str]:
    """Foes have no ids until they enter, so a prepared map counts those of each source."""
    sources = [each.source for each in foes]
    return [f"{each}-{sources[:place].count(each) + 1}" for place, each in enumerate(sources)]


def seen(loaded: Loaded | None, viewer: Viewer, figures: Sequence[Figure]) -> Map | None:
    if loaded is None:
        return None
    layout, picture = loaded.layout, loaded.picture
    tokens = {each.id: _token(each, loaded.spots[each.id], viewer) for each in figures}
    if not viewer.gm and len(own := viewer.controls & tokens.keys()) == 1:
        tokens |= {key: replace(tokens[key], own=True) for key in own}
    return Map(
        key=loaded.battlefield.key,
        width=layout.width,
        height=layout.height,
        grid=layout.grid,
        picture=picture if viewer.gm or loaded.started else "",
        withheld=viewer.gm and bool(picture) and not loaded.started,
        areas=[
            Area(each, round(each.high.x - each.low.x, 1), round(each.high.y - each.low.y, 1))
            for each in layout.zones
        ],
        tokens=list(tokens.values()),
        arrows=[
            _arrow(token, tokens[target])
            for token in tokens.values()
            for target in token.figure.targets
            if target in tokens and tokens[target].at != token.at
        ],
        blasts=list(_blasts(layout, tokens)),
        pings=_recent(layout.pings),
        aim_panel=loaded.aim_panel,
    )


def too_far(figure: Figure, origin: Point, at: Point) -> bool:
    return figure.move is not None and round(math.dist(origin, at), 1) > figure.move + TOLERANCE


def _loaded(
    battlefield: Battlefield, pieces: Iterable[Figure | Member], aim_panel: str, *, started: bool
) -> Loaded:
    layout, picture = battlefield.layout(), key_of(battlefield.picture_id)
    return Loaded(battlefield, layout, layout.placed(pieces), started, picture, aim_panel)


def _recent(pings: Iterable[Ping]) -> list[Ping]:
    return [each for each in pings if time.time() - each.time < PING_SECONDS]


def _arrow(token: Token, target: Token) -> Arrow:
    key, head = f"{token.figure.id}-{target.figure.id}", target.at
    degrees = math.degrees(math.atan2(head.y - token.at.y, head.x - token.at.x))
    length = math.dist(token.at, head)
    return Arrow(key, token.figure.side, head, round(degrees, 1), round(length, 1))


def _token(figure: Figure, spot: Spot, viewer: Viewer) -> Token:
    movable = viewer.gm or (figure.id in viewer.controls and not figure.out)
    if not movable or figure.move is None or figure.out:
        return Token(figure, spot.at, movable, None, 0, too_far=False)
    origin = spot.origin(figure.turn)
    gone = round(math.dist(origin, spot.at), 1)
    return Token(figure, spot.at, movable, origin, gone, too_far(figure, origin, spot.at))


def _blasts(layout: Layout, tokens: Mapping[str, Token]) -> Iterator[Blast]:
    """Once an attack is declared, a circle that says otherwise is only for who can change it."""

    def inside(circle: Circle) -> list[str]:
        return [key for key, each in tokens.items() if circle.holds(each.at)]

    if own := layout.circles.get(""):
        yield Blast("", own, inside(own))
    for key, token in tokens.items():
        figure = token.figure
        # A foe's aim is as secret as its declaration.
        secret = figure.side is not Side.PARTY
        if secret and not token.movable:
            continue
        draft = layout.draft_of(figure)
        if circle := layout.blast_of(figure):
            held = inside(circle)
            standing = {each for each in held if not tokens[each].figure.out}
            if standing <= set(figure.targets) <= set(held):
                yield Blast(key, circle, held, secret=secret)
            elif token.movable and not draft:
                yield Blast(key, circle, held, "stale", figure.may_blast)
        if draft and (token.movable or not (figure.targets or figure.blasting or figure.acted)):
            yield Blast(key, draft, inside(draft), "draft", figure.may_blast)
