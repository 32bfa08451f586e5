"""A map as one viewer may see it. Only the figures in that viewer's own view reach it."""

import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from combat.maps.layout import MAX_SPOTS, Circle, Layout, Ping, Point, Showing, Spot, Zone
from combat.maps.masks import Mask
from combat.maps.tiles import Tile, Tiling
from combat.models import Step, Table
from combat.models.battlefield import Battlefield
from combat.models.encounters import Encounter
from combat.models.pictures import key_of
from combat.registry import TABLE_KITS
from combat.rules.cast import Cast, Figure, Look, Member, Side
from combat.rules.commands import Viewer
from combat.rules.rulings import Arrival
from combat.selectors import tiles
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
    fighting: bool
    # The picture's key, or "".
    picture: str
    aim_panel: str

    @property
    def showing(self) -> Showing:
        return self.layout.showing(fighting=self.fighting)

    @cached_property
    def mask(self) -> Mask | None:
        return self.layout.mask()

    @property
    def public_picture(self) -> str:
        """The picture's key, if players may have every pixel of it."""
        bare = self.mask is None or self.mask.clear
        return self.picture if bare and self.showing is Showing.ALL else ""

    @cached_property
    def tiling(self) -> Tiling | None:
        """What players get of a picture that has fog."""
        if not (self.mask and self.picture and self.showing is Showing.ALL):
            return None
        return tiles.tiling(self.battlefield.campaign_id, self.picture, self.mask)

    def covers(self, at: Point) -> bool:
        return self.mask is not None and self.mask.covers(at)

    def found(self, figures: Iterable[Figure | Member]) -> list[str]:
        """The hidden ones from over whom the fog has been lifted."""
        lurking = (each.id for each in figures if each.hidden and each.id in self.layout.lurking)
        return [key for key in lurking if not self.covers(self.spots[key].at)]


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
    size: int = 1
    fogged: bool = False

    @property
    def caption(self) -> str:
        return shortened(self.figure.name, MAX_CAPTION)


class Arrow(NamedTuple):
    key: str
    side: Side
    head: Point
    degrees: float
    length: float
    to: str


class Area(NamedTuple):
    zone: Zone
    width: float
    height: float
    # Some of it is covered, so players do not get it.
    fogged: bool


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
    fighting: bool
    # The picture's key, or "". Under fog, players get `tiles` in its place.
    picture: str
    tiles: tuple[Tile, ...]
    # The name of the fog's own picture, or "" if nothing is covered.
    veil: str
    # The edges of the revealed ground, while some is covered.
    clearing: tuple[float, ...]
    areas: list[Area]
    tokens: list[Token]
    arrows: list[Arrow]
    blasts: list[Blast]
    pings: list[Ping]
    aim_panel: str
    # The rest is for the GM. The players have the map, and they lack it or its picture.
    shown: bool = False
    withheld: bool = False
    # The change of fog that a step back would take back, or "".
    step: str = ""
    found: Sequence[Token] = ()
    # The pings and circles that fog keeps from the players.
    unseen: Sequence[Ping | Blast] = ()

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
    return _loaded(battlefield, state.members.values(), aim_panel, fighting=state.fighting)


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
    drawn = seen(_loaded(battlefield, figures, "", fighting=False), Viewer(gm=True), figures)
    return drawn and replace(drawn, withheld=False, found=())


def cloaked(encounter: Encounter, arrivals: Sequence[Arrival]) -> list[Arrival]:
    """An encounter's foes, with those hidden whom its map puts under fog."""
    battlefield = Battlefield.objects.filter(encounter=encounter, on=True).first()
    if battlefield is None or not (mask := (layout := battlefield.layout()).mask()):
        return list(arrivals)
    spots = layout.placed(stand_ins(encounter))
    return [
        replace(each, hidden=True) if key in spots and mask.covers(spots[key].at) else each
        for key, each in zip(stand_in_keys(arrivals), arrivals, strict=True)
    ]


def mask_of(campaign: int, key: str) -> Mask | None:
    """Of any of a campaign's maps, for the GM."""
    battlefield = Battlefield.objects.filter(campaign=campaign, key=key).last()
    return battlefield.layout().mask() if battlefield else None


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
    if loaded is None or not (viewer.gm or loaded.showing):
        return None
    layout, mask, tiling = loaded.layout, loaded.mask, None if viewer.gm else loaded.tiling
    tokens = {each.id: _token(each, loaded, viewer) for each in in_sight(loaded, viewer, figures)}
    areas = [_area(each, mask) for each in layout.zones]
    if not viewer.gm and len(own := viewer.controls & tokens.keys()) == 1:
        tokens |= {key: replace(tokens[key], own=True) for key in own}
    drawn = Map(
        key=loaded.battlefield.key,
        width=layout.width,
        height=layout.height,
        grid=layout.grid,
        fighting=loaded.fighting,
        picture=loaded.picture if viewer.gm else "" if tiling else loaded.public_picture,
        tiles=tiling.tiles if tiling else (),
        veil=mask.digest if mask and not mask.clear else "",
        clearing=mask.clearing if mask and not mask.clear else (),
        areas=[each for each in areas if viewer.gm or not each.fogged],
        tokens=list(tokens.values()),
        arrows=[
            _arrow(token, tokens[target])
            for token in tokens.values()
            for target in token.figure.targets
            if target in tokens and tokens[target].at != token.at
        ],
        blasts=[
            each
            for each in _blasts(layout, tokens, figures)
            if viewer.gm or each.owner in viewer.controls or not loaded.covers(each.circle.at)
        ],
        pings=[each for each in _recent(layout.pings) if viewer.gm or not loaded.covers(each.at)],
        aim_panel=loaded.aim_panel,
    )
    if not viewer.gm:
        return drawn
    return replace(
        drawn,
        shown=bool(loaded.showing),
        withheld=loaded.showing < (Showing.ALL if loaded.picture else Showing.GROUND),
        step=layout.fog.step,
        unseen=[
            *(each for each in drawn.pings if loaded.covers(each.at)),
            *(each for each in drawn.blasts if loaded.covers(each.circle.at)),
        ],
        found=[tokens[key] for key in loaded.found(figures)],
    )


def in_sight(loaded: Loaded, viewer: Viewer, figures: Sequence[Figure]) -> Sequence[Figure]:
    """Those whose place this viewer may know: not under fog, or else their own."""
    if viewer.gm or loaded.mask is None:
        return figures
    covers, spots = loaded.mask.covers, loaded.spots
    return [each for each in figures if each.id in viewer.controls or not covers(spots[each.id].at)]


def too_far(figure: Figure, origin: Point, at: Point) -> bool:
    return figure.move is not None and round(math.dist(origin, at), 1) > figure.move + TOLERANCE


def _loaded(
    battlefield: Battlefield, pieces: Iterable[Figure | Member], aim_panel: str, *, fighting: bool
) -> Loaded:
    layout, picture = battlefield.layout(), key_of(battlefield.picture_id)
    return Loaded(battlefield, layout, layout.placed(pieces), fighting, picture, aim_panel)


def _recent(pings: Iterable[Ping]) -> list[Ping]:
    return [each for each in pings if time.time() - each.time < PING_SECONDS]


def _arrow(token: Token, target: Token) -> Arrow:
    key, head = f"{token.figure.id}-{target.figure.id}", target.at
    degrees = math.degrees(math.atan2(head.y - token.at.y, head.x - token.at.x))
    length = math.dist(token.at, head)
    return Arrow(
        key, token.figure.side, head, round(degrees, 1), round(length, 1), target.figure.id
    )


def _area(zone: Zone, mask: Mask | None) -> Area:
    width, height = round(zone.high.x - zone.low.x, 1), round(zone.high.y - zone.low.y, 1)
    return Area(zone, width, height, mask is not None and mask.touches(zone.low, zone.high))


def _token(figure: Figure, loaded: Loaded, viewer: Viewer) -> Token:
    spot = loaded.spots[figure.id]
    size, fogged = spot.size, loaded.covers(spot.at)
    movable = viewer.gm or (figure.id in viewer.controls and not figure.out)
    if not movable or figure.move is None or figure.out:
        return Token(figure, spot.at, movable, None, 0, too_far=False, size=size, fogged=fogged)
    origin = spot.origin(figure.turn)
    gone = round(math.dist(origin, spot.at), 1)
    far = too_far(figure, origin, spot.at)
    return Token(figure, spot.at, movable, origin, gone, far, size=size, fogged=fogged)


def _blasts(
    layout: Layout, tokens: Mapping[str, Token], known: Sequence[Figure]
) -> Iterator[Blast]:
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
            # Whether a target under fog is in the circle must make no difference.
            fogged = {each.id for each in known} - tokens.keys()
            if standing <= set(figure.targets) - fogged <= set(held):
                yield Blast(key, circle, held, secret=secret)
            elif token.movable and not draft:
                yield Blast(key, circle, held, "stale", figure.may_blast)
        if draft and (token.movable or not (figure.targets or figure.blasting or figure.acted)):
            yield Blast(key, draft, inside(draft), "draft", figure.may_blast)
