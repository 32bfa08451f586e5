"""What lies on a battlefield, in metres from its top left corner. No rule reads it."""

import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import partial
from itertools import chain
from typing import Annotated, NamedTuple, Protocol

from annotated_types import Interval, MaxLen

from combat.maps import masks
from combat.maps.fog import Fog, Shape
from combat.maps.masks import Mask
from combat.maps.receipts import Receipts
from combat.rules.cast import MAX_MEMBERS, Figure, Side
from combat.rules.commands import Id

MIN_METRES = 4
MAX_METRES = 1000
MIN_GRID = 0.5
MAX_GRID = 100
MIN_RADIUS = 0.5
MAX_RADIUS = 200
MAX_ZONES = 30
MAX_LABEL = 40
MAX_PINGS = 4
# A token's width, in squares.
MAX_SIZE = 4
# Those who have left keep their spot, because Undo can bring them back.
MAX_SPOTS = 2 * MAX_MEMBERS

Metres = Annotated[float, Interval(ge=0, le=MAX_METRES)]
Extent = Annotated[float, Interval(ge=MIN_METRES, le=MAX_METRES)]
Radius = Annotated[float, Interval(ge=MIN_RADIUS, le=MAX_RADIUS)]
Label = Annotated[str, MaxLen(MAX_LABEL)]

# Where newcomers line up, as fractions of the map. The foes mirror the party.
_COLUMNS = (0.36, 0.1)
_ROWS = (0.46, 0.26, 0.66, 0.06, 0.86)
_LINE = [(x, y) for x in _COLUMNS for y in _ROWS]
_LINE += [(x, y + 0.1) for x in (0.23, 0.45, 0.03) for y in _ROWS]


class Point(NamedTuple):
    x: Metres
    y: Metres


@dataclass(frozen=True)
class Spot:
    """Where a token stands, and where it stood when `turn` began. Nobody chose a `default` one."""

    at: Point
    start: Point | None = None
    turn: Id = ""
    size: Annotated[int, Interval(ge=1, le=MAX_SIZE)] = 1
    default: bool = False

    def origin(self, turn: str) -> Point:
        return self.start if self.start and turn == self.turn else self.at

    def moved(self, at: Point, start: Point | None = None, turn: str = "") -> "Spot":
        return Spot(at, start, turn, self.size)


@dataclass(frozen=True)
class Zone:
    key: Id
    label: Label
    low: Point
    high: Point


@dataclass(frozen=True)
class Circle:
    """A blast. It lasts while its owner's `turn` does."""

    at: Point
    radius: Radius
    turn: Id = ""

    def holds(self, point: Point) -> bool:
        return math.dist(self.at, point) <= self.radius + 1e-6


@dataclass(frozen=True)
class Ping:
    """`name` is a player's, or "" for the GM."""

    key: Id
    at: Point
    name: Annotated[str, MaxLen(150)]
    time: Annotated[float, Interval(ge=0, le=2**40)]


class Showing(IntEnum):
    """How much of a map the players have, always under its fog."""

    NOTHING = 0
    # All but the picture.
    GROUND = 1
    ALL = 2


class Piece(Protocol):
    """A combatant, as far as placing it goes."""

    @property
    def id(self) -> str: ...
    @property
    def side(self) -> Side: ...
    @property
    def hidden(self) -> bool: ...


@dataclass
class Layout:
    """`spots` and both kinds of circle are by combatant.

    `circles` are being aimed, and the one under "" is the GM's own. A declaration takes its circle
    to `declared`, where it no longer moves.

    `fought` says that a fight has started on it since the GM last held any of it back. `lurking`
    are the hidden ones who stood under fog before a change of it.
    """

    width: Extent = 30
    height: Extent = 20
    # The side of a square, or 0 for no grid.
    grid: Annotated[float, Interval(ge=0, le=MAX_GRID)] = 2
    zones: Annotated[list[Zone], MaxLen(MAX_ZONES)] = field(default_factory=list)
    spots: Annotated[dict[Id, Spot], MaxLen(MAX_SPOTS)] = field(default_factory=dict)
    circles: Annotated[dict[Id, Circle], MaxLen(MAX_MEMBERS + 1)] = field(default_factory=dict)
    declared: Annotated[dict[Id, Circle], MaxLen(MAX_MEMBERS)] = field(default_factory=dict)
    pings: Annotated[list[Ping], MaxLen(MAX_PINGS)] = field(default_factory=list)
    fog: Fog = field(default_factory=Fog)
    shown: Showing = Showing.NOTHING
    fought: bool = False
    # What was shown before the end of a fight showed more, for an Undo of that end.
    unfought: Showing | None = None
    lurking: Annotated[list[Id], MaxLen(MAX_SPOTS)] = field(default_factory=list)
    receipts: Receipts = field(default_factory=Receipts)

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    def mask(self) -> Mask | None:
        return masks.of(self.fog.shapes, self.size)

    def covers(self, at: Point) -> bool:
        mask = self.mask()
        return mask is not None and mask.covers(at)

    def showing(self, *, fighting: bool) -> Showing:
        """A fight shows it only while it runs, so undoing the start takes that back."""
        return Showing.ALL if fighting and self.fought else self.shown

    def hold_back(self, most: Showing, *, fighting: bool) -> None:
        """Until the GM shows it, or another fight starts."""
        self.shown, self.fought = min(most, self.showing(fighting=fighting)), False
        self.unfought = None

    def deployed(self, *, fighting: bool) -> None:
        """It comes to the table, where no step back undoes its preparation."""
        self.fog.steps, self.lurking, self.receipts = 0, [], Receipts()
        self.shown, self.fought, self.unfought = Showing.NOTHING, fighting, None

    def afresh(self) -> None:
        """Forget how it was played."""
        self.deployed(fighting=False)
        self.spots, self.circles, self.declared, self.pings = {}, {}, {}, []
        self.fog = Fog([Shape(cover=True)] if self.fog.shapes else [])

    def point(self, x: float, y: float) -> Point:
        """The nearest point on the map, to ten centimetres."""
        return Point(min(round(max(x, 0), 1), self.width), min(round(max(y, 0), 1), self.height))

    def sound(self) -> bool:
        """What the types cannot say: all lies on the map, and no two zones share a key."""
        points = [at for spot in self.spots.values() for at in (spot.at, spot.start or spot.at)]
        points += [at for zone in self.zones for at in (zone.low, zone.high)]
        circles = [*self.circles.values(), *self.declared.values()]
        points += [each.at for each in circles] + [each.at for each in self.pings]
        return (
            all(at.x <= self.width and at.y <= self.height for at in points)
            and all(zone.low.x <= zone.high.x and zone.low.y <= zone.high.y for zone in self.zones)
            and len({zone.key for zone in self.zones}) == len(self.zones)
            and not 0 < self.grid < MIN_GRID
            and self.fog.sound()
        )

    def draft_of(self, figure: Figure) -> Circle | None:
        circle = self.circles.get(figure.id)
        return circle if circle and circle.turn == figure.turn else None

    def blast_of(self, figure: Figure) -> Circle | None:
        """Its declared circle counts while a blast stands declared, so it follows Undo."""
        circle = self.declared.get(figure.id)
        return circle if circle and circle.turn == figure.turn and figure.blasting else None

    def placed(self, pieces: Iterable[Piece]) -> dict[str, Spot]:
        """A spot for each piece. No visible one makes room for an unseen one, and so betrays it."""
        pieces = sorted(pieces, key=lambda piece: piece.hidden)
        spots = {each.id: self.spots[each.id] for each in pieces if each.id in self.spots}
        if len(spots) == len(pieces):
            return spots
        mask, room = self.mask(), min(self.width, self.height) * 0.13
        if mask and (mask.clear or not mask.ground):
            mask = None
        taken: dict[Side, list[Point]] = {side: [] for side in Side}
        unseen: list[Point] = []
        for piece in sorted(pieces, key=lambda piece: piece.id not in spots):
            if piece.id not in spots:
                others = [*chain(*taken.values()), *(unseen if piece.hidden else ())]
                if mask and not piece.hidden:
                    candidates = self._revealed(piece, mask, taken[piece.side])
                    at = _roomiest(candidates, others, min(room, max(self.grid, 0.6 * room)))
                else:
                    at = _roomiest(self._candidates(piece), others, room)
                spots[piece.id] = Spot(at, default=True)
            at = spots[piece.id].at
            (unseen if piece.hidden or (mask and mask.covers(at)) else taken[piece.side]).append(at)
        return spots

    def gather(self, pieces: Sequence[Piece]) -> None:
        """Bring onto revealed ground those of the party whom nobody has placed yet."""
        party = [each.id for each in pieces if each.side is Side.PARTY and not each.hidden]
        spots = {key: self.spots[key] for key in party}
        lost = {key: it for key, it in spots.items() if it.default and self.covers(it.at)}
        if not (lost and (mask := self.mask()) and mask.ground):
            return
        self.spots = {key: spot for key, spot in self.spots.items() if key not in lost}
        self.pin(pieces)
        self.spots |= {key: replace(self.spots[key], size=it.size) for key, it in lost.items()}

    def pin(self, pieces: Iterable[Piece]) -> None:
        """Keep the default spots, so that nobody shifts when another leaves or is revealed."""
        present = self.placed(pieces)
        left = [(key, spot) for key, spot in self.spots.items() if key not in present]
        self.spots = dict([*left, *present.items()][-MAX_SPOTS:])
        self.circles = {key: each for key, each in self.circles.items() if key in {"", *present}}
        self.declared = {key: each for key, each in self.declared.items() if key in present}

    def resize(self, width: float, height: float, *, stretch: bool) -> None:
        """With `stretch`, everything keeps its place on the picture, and else its metres."""
        across, down = (width / self.width, height / self.height) if stretch else (1, 1)
        self.width, self.height = width, height

        def moved(at: Point) -> Point:
            return self.point(at.x * across, at.y * down)

        if stretch:
            self.fog.stretch(across, down)
        self.spots = {
            key: replace(spot, at=moved(spot.at), start=None) for key, spot in self.spots.items()
        }
        zones = [replace(each, low=moved(each.low), high=moved(each.high)) for each in self.zones]
        self.zones = zones
        self.circles, self.declared, self.pings = {}, {}, []

    def _candidates(self, piece: Piece) -> Iterator[Point]:
        """The line, then points drawn from its id. A place in a line would count hidden ones."""
        fractions = [] if piece.hidden else list(_LINE)
        for attempt in range(12):
            drawn = zlib.crc32(f"{attempt}{piece.id}".encode())
            fractions.append((0.05 + drawn % 997 / 997 * 0.4, 0.1 + drawn % 991 / 991 * 0.8))
        for x, y in fractions:
            yield self.point(
                self.width * (x if piece.side is Side.PARTY else 1 - x), self.height * y
            )

    def _revealed(self, piece: Piece, mask: Mask, friends: Sequence[Point]) -> list[Point]:
        """Revealed points, from the nearest to its side's first token, or else to its line."""
        first = friends[0] if friends else next(self._candidates(piece))
        nearest = sorted(mask.ground, key=partial(math.dist, first))
        # A sample that differs for each piece, and thins out with distance.
        drawn = zlib.crc32(piece.id.encode()) % 7
        places = [0, *(n * (n + drawn) // 2 for n in range(1, 32))]
        return [self.point(*nearest[place]) for place in places if place < len(nearest)]


def _roomiest(candidates: Iterable[Point], others: list[Point], room: float) -> Point:
    """The first that has `room` around it, or else the least crowded."""
    best, widest = Point(0, 0), -1.0
    for at in candidates:
        gap = min((math.dist(at, other) for other in others), default=room)
        if gap >= room:
            return at
        if gap > widest:
            best, widest = at, gap
    return best
