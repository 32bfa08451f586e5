"""Which cells of a map its fog covers. Everything that players are kept from is decided here."""

import hashlib
import io
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from PIL import Image, ImageChops

from characters.services.pacing import job, paced
from combat.maps import fog
from combat.maps.fog import Pair, Shape

COLOUR = (0x14, 0x16, 0x1A)
# A mask takes up to 300 kB.
KEPT_MASKS = 96
# How far apart, in cells, revealed ground is searched for somewhere to stand.
_PACE = 16
# A zone drawn along the edge of a reveal may overhang it by this many cells.
_SLACK = 2

Box = tuple[int, int, int, int]


class Mask:
    """It never changes. It tells nothing of the shapes that made it, so players may have it."""

    def __init__(self, canvas: Image.Image, size: Pair) -> None:
        self.size = size
        self.columns, self.rows = canvas.size
        self.clear = canvas.getbbox() is None
        self._bits = canvas.tobytes()
        self._stride = len(self._bits) // self.rows
        self.digest = digest(b"%d/%b" % (self.columns, self._bits))
        # Each push asks about every zone.
        self.touches = lru_cache(maxsize=64)(self._touches)

    def canvas(self) -> Image.Image:
        return Image.frombytes("1", (self.columns, self.rows), self._bits)

    def covers(self, at: Pair) -> bool:
        column, row = self._cell(at)
        return bool(self._bits[row * self._stride + column // 8] & 0x80 >> column % 8)

    @cached_property
    def ground(self) -> list[Pair]:
        """Revealed points all over the map, to ten centimetres."""
        across, down = self.size[0] / self.columns, self.size[1] / self.rows
        xs = [round(column * across, 1) for column in range(_PACE, self.columns - 1, _PACE)]
        ys = [round(row * down, 1) for row in range(_PACE, self.rows - 1, _PACE)]
        points = [(x, y) for y in ys for x in xs if not self.covers((x, y))]
        return points[:: len(points) // 500 + 1]

    @cached_property
    def clearing(self) -> tuple[float, ...]:
        """The left, top, right and bottom of all revealed ground, in metres, if there is any."""
        box = ImageChops.invert(self.canvas()).getbbox() or ()
        scales = (self.size[0] / self.columns, self.size[1] / self.rows)
        return tuple(round(cells * scales[side % 2], 1) for side, cells in enumerate(box))

    @cached_property
    def veil(self) -> bytes:
        """A PNG to lay over the map: opaque where it is covered, and transparent elsewhere."""
        image = Image.frombytes("P", (self.columns, self.rows), self._bits, "raw", "P;1")
        image.putpalette(COLOUR * 2)
        image.save(content := io.BytesIO(), "PNG", transparency=0, bits=1)
        return content.getvalue()

    def _touches(self, low: Pair, high: Pair) -> bool:
        """Whether any of this rectangle is covered."""
        (left, top), (right, bottom) = self._cell(low), self._cell(high)
        slack = min(_SLACK, (right - left) // 2, (bottom - top) // 2)
        span = (1 << right - left + 1 - 2 * slack) - 1 << 8 * self._stride - 1 - right + slack
        starts = range((top + slack) * self._stride, (bottom - slack + 1) * self._stride)
        rows = (self._bits[start : start + self._stride] for start in starts[:: self._stride])
        return any(int.from_bytes(row) & span for row in rows)

    def _cell(self, at: Pair) -> tuple[int, int]:
        column, row = at[0] * self.columns / self.size[0], at[1] * self.rows / self.size[1]
        return min(int(column), self.columns - 1), min(int(row), self.rows - 1)


@dataclass
class _Slot:
    mask: Mask | None = None
    drawing: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=KEPT_MASKS)
def _slot(shapes: tuple[Shape, ...], size: Pair) -> _Slot:
    return _Slot()


def of(shapes: Sequence[Shape], size: Pair) -> Mask | None:
    """None for a map without fog. A mask that is one shape on from a kept one starts from that."""
    shapes = tuple(fog.in_force(shapes))
    if not any(each.cover for each in shapes):
        return None
    slot = _slot(shapes, size)
    with slot.drawing:
        if slot.mask is None:
            before = _slot(shapes[:-1], size).mask
            canvas = before.canvas() if before else fog.blank("1", size)
            with job(f"fog:{id(slot)}"):
                for shape in paced(shapes[-1:] if before else shapes):
                    shape.draw(canvas, size, 255 * shape.cover)
            slot.mask = Mask(canvas, size)
        return slot.mask


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
