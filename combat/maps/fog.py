"""A map's fog: shapes in metres, each covering or revealing whatever the earlier ones left."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Annotated

from annotated_types import Interval, MaxLen
from PIL import Image, ImageDraw

from characters.models.campaign import new_key
from characters.services.pacing import paced
from combat.rules.commands import Id, Refused, gettext_noop

# Of one shape, as it is posted.
MAX_POINTS = 500
MIN_BRUSH = 0.1
MAX_BRUSH = 200
# Of one map, not counting the shapes that later ones have wholly replaced.
MAX_SHAPES = 2000
MAX_CORNERS = 40_000
MAX_STEPS = 20
# Fog is drawn in square cells, this many along the map's longer side.
CELLS = 1536
# No stored point lies further out, in metres.
_FAR = 2000

Pair = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """A polygon, or with a `radius` a brush's path, or without points the whole map.

    `points` stays text, because every command loads the map and few need them.
    """

    cover: bool
    points: str = ""
    radius: Annotated[float, Interval(ge=0, le=_FAR)] = 0
    key: Id = field(default_factory=new_key, compare=False)

    def draw(self, canvas: Image.Image, size: Pair, ink: int) -> None:
        across, down = canvas.width / size[0], canvas.height / size[1]
        cells = [(x * across, y * down) for x, y in parse(self.points)]
        pen, reach = ImageDraw.Draw(canvas), self.radius * across
        if not cells:
            pen.rectangle((0, 0, *canvas.size), ink)
        elif not reach:
            pen.polygon(cells, ink)
        else:
            pen.line(cells, ink, max(1, round(2 * reach)))
            for cell in paced(cells):
                pen.circle(cell, reach, ink)


@dataclass
class Fog:
    """The last `steps` shapes can be taken back, one at a time."""

    # A full map can still be covered or revealed whole.
    shapes: Annotated[list[Shape], MaxLen(MAX_SHAPES + 1)] = field(default_factory=list)
    steps: Annotated[int, Interval(ge=0, le=MAX_STEPS)] = 0

    @property
    def step(self) -> str:
        return self.shapes[-1].key if self.steps else ""

    def add(self, shape: Shape, size: Pair) -> None:
        """Raises Refused if the map has no room for it. A repeat of the last one is no step."""
        if shape == (self.shapes[-1] if self.shapes else replace(shape, cover=False)):
            return
        shapes, steps = [*self.shapes, shape], min(self.steps + 1, MAX_STEPS)
        shapes = [*in_force(shapes[:-steps]), *shapes[-steps:]]
        if not _fit(shapes):
            shapes, steps = _thinned(shapes, size)
        self.shapes, self.steps = shapes, steps

    def step_back(self) -> None:
        if not self.steps:
            raise Refused(gettext_noop("There is no change of the fog to take back."))
        self.shapes, self.steps = self.shapes[:-1], self.steps - 1

    def stretch(self, across: float, down: float) -> None:
        self.shapes = [
            replace(
                each,
                points=_text((x * across, y * down) for x, y in parse(each.points)),
                radius=min(each.radius * across, _FAR),
            )
            for each in self.shapes
        ]

    def sound(self) -> bool:
        """What the types cannot say, for fog from a file."""
        ends_whole = self.shapes and not self.shapes[-1].points
        if self.steps > len(self.shapes) or not _fit(self.shapes[: -1 if ends_whole else None]):
            return False
        try:
            drawn = [(each, parse(each.points)) for each in self.shapes if each.points]
        except ValueError:
            return False
        return all(
            (1 if each.radius else 3) <= len(points) <= 4 * MAX_POINTS
            and all(abs(number) <= _FAR for point in points for number in point)
            for each, points in drawn
        )


def parse(points: str) -> list[Pair]:
    """Reads `x,y x,y …`. Raises ValueError."""
    pairs = [(float(x), float(y)) for x, y in (each.split(",") for each in points.split())]
    if not all(math.isfinite(x) and math.isfinite(y) for x, y in pairs):
        raise ValueError(points)
    return pairs


def polygon(cover: bool, points: Sequence[Pair], size: Pair) -> Shape:
    """The part of it that lies on a map of this size. Raises Refused if that is nothing."""
    # Further out, the sums below could overflow.
    corners = [(_within(x, 1e9), _within(y, 1e9)) for x, y in points]
    for axis, length in enumerate(size):
        corners = list(_cut(list(_cut(corners, axis, 0, 1)), axis, length, -1))
    if not _has_area(corners):
        raise Refused(gettext_noop("That shape encloses no part of the map."))
    edges = pairwise([*corners, corners[0]])
    area = abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in edges)) / 2
    on_edge = all(x in (0, size[0]) or y in (0, size[1]) for x, y in corners)
    if on_edge and math.isclose(area, size[0] * size[1]):
        return Shape(cover)
    return Shape(cover, _text(corners))


def stroke(cover: bool, path: Sequence[Pair], radius: float) -> Shape:
    """A brush's trail, without the points that lie too close together to matter."""
    kept = [path[0]]
    for point in path[1:-1]:
        if math.dist(point, kept[-1]) >= radius / 4:
            kept.append(point)
    return Shape(cover, _text(dict.fromkeys(path) if len(path) < 3 else [*kept, path[-1]]), radius)


def blank(mode: str, size: Pair) -> Image.Image:
    """A canvas with a pixel for each cell of a map of this size."""
    columns, rows = (max(1, round(CELLS * side / max(size))) for side in size)
    return Image.new(mode, (columns, rows))


def in_force(shapes: Sequence[Shape]) -> Sequence[Shape]:
    """From the last one that is of the whole map."""
    return shapes[max((place for place, it in enumerate(shapes) if not it.points), default=0) :]


def _thinned(shapes: Sequence[Shape], size: Pair) -> tuple[list[Shape], int]:
    """Without those that later ones have wholly replaced, and the steps back that this leaves."""
    *earlier, last = shapes = [*in_force(shapes[:-1]), shapes[-1]]
    canvas = blank("I", size)

    def left() -> list[Shape]:
        seen = {number for _, number in canvas.getcolors(len(shapes) + 1) or ()}
        # The whole map's also counts for ground that a larger map adds.
        return [it for number, it in enumerate(shapes, 1) if number in seen or not it.points]

    for number, shape in enumerate(earlier, 1):
        shape.draw(canvas, size, number)
    kept = [*(each for each in left() if each is not last), last]
    if _fit(kept) or not last.points:
        return kept, 1
    last.draw(canvas, size, len(shapes))
    if _fit(kept := left()):
        return kept, 0
    raise Refused(
        gettext_noop(
            "A map's fog holds at most %(shapes)s shapes, with %(points)s points in "
            "all. Cover or reveal a large area in one go to make room."
        ),
        shapes=MAX_SHAPES,
        points=MAX_CORNERS,
    )


def _fit(shapes: Sequence[Shape]) -> bool:
    corners = sum(each.points.count(",") for each in shapes)
    return len(shapes) <= MAX_SHAPES and corners <= MAX_CORNERS


def _cut(corners: Sequence[Pair], axis: int, edge: float, inward: int) -> Iterator[Pair]:
    """The polygon on one side of a line: a pass of Sutherland and Hodgman's clipping."""
    for a, b in pairwise([*corners[-1:], *corners]):
        depth_a, depth_b = ((each[axis] - edge) * inward for each in (a, b))
        if depth_a * depth_b < 0:
            along = a[1 - axis] + (b[1 - axis] - a[1 - axis]) * depth_a / (depth_a - depth_b)
            yield (along, edge) if axis else (edge, along)
        if depth_b >= 0:
            yield b


def _has_area(corners: Sequence[Pair]) -> bool:
    """They are not all in one line. A figure of eight counts, though its halves cancel out."""
    spokes = [(x - corners[0][0], y - corners[0][1]) for x, y in corners]
    return any(abs(a[0] * b[1] - a[1] * b[0]) > 1e-9 for a, b in pairwise(spokes))


def _within(number: float, limit: float) -> float:
    return max(-limit, min(number, limit))


def _text(points: Iterable[Pair]) -> str:
    return " ".join(",".join(f"{round(_within(n, _FAR), 3):g}" for n in each) for each in points)
