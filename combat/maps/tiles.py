"""A picture under fog, cut into tiles from which every covered pixel has been painted out."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageFilter

from characters.pictures.encoding import compress
from combat.maps import masks
from combat.maps.masks import Box, Mask

# In pixels. Tiles overlap, or a browser would show seams between them.
SIDE = 512
OVERLAP = 2
# The stored picture is lossy, so the pixels beside a covered one have a trace of its colour.
BLEED = 4


class Tile(NamedTuple):
    """In metres. `key` is its place, and `name` changes with the fog that lies on it."""

    key: str
    name: str
    x: float
    y: float
    width: float
    height: float


class Cut(NamedTuple):
    """All that goes into a tile, but for the picture. Equal cuts give equal tiles."""

    # In the picture's pixels.
    box: Box
    # How far the fog is grown, the box with that margin, and where this lies among `cells`.
    margin: int
    around: Box
    among: tuple[float, float, float, float]
    cells: tuple[int, int]
    covered: bytes


class Tiling(NamedTuple):
    """Without the tiles that are wholly covered. `cuts` is by name."""

    tiles: tuple[Tile, ...]
    cuts: Mapping[str, Cut]


class Pixels(NamedTuple):
    """Rows of RGB."""

    content: memoryview
    width: int


@lru_cache(maxsize=masks.KEPT_MASKS // 2)
def tiling(picture: str, pixels: tuple[int, int], mask: Mask) -> Tiling:
    """Names come from the picture's key and the mask alone, so they say nothing of its pixels."""
    tiles, cuts = [], {}
    for cut in _cuts(pixels, mask):
        left, top, right, bottom = cut.box
        across, down = mask.size[0] / pixels[0], mask.size[1] / pixels[1]
        key = f"{left // SIDE}-{top // SIDE}"
        name = f"{key}-{masks.digest(f'{picture}{cut[:-1]}'.encode() + cut.covered)}"
        metres = (left * across, top * down, (right - left) * across, (bottom - top) * down)
        tiles.append(Tile(key, name, *(round(each, 4) for each in metres)))
        cuts[name] = cut
    return Tiling(tuple(tiles), cuts)


def _cuts(pixels: tuple[int, int], mask: Mask) -> Iterator[Cut]:
    (width, height), canvas = pixels, mask.canvas()
    # A shape's edge may be drawn two cells from where it lies.
    margin = BLEED + math.ceil(2 * width / mask.columns)

    def grown(box: Box, before: int, after: int) -> Box:
        low = max(box[0] - before, 0), max(box[1] - before, 0)
        return *low, min(box[2] + after, width), min(box[3] + after, height)

    for y, x in product(range(0, height, SIDE), range(0, width, SIDE)):
        box = grown((x, y, x + SIDE, y + SIDE), 0, OVERLAP)
        around = grown(box, margin, margin)
        left, right = (each * mask.columns / width for each in around[::2])
        top, bottom = (each * mask.rows / height for each in around[1::2])
        column, row = int(left), int(top)
        cells = canvas.crop((column, row, math.ceil(right), math.ceil(bottom)))
        if cells.getextrema()[0] == 0:
            among = (left - column, top - row, right - column, bottom - row)
            yield Cut(box, margin, around, among, cells.size, cells.tobytes())


def decode(content: bytes) -> Pixels:
    """Raises ValueError. Pillow would hold Python's lock meanwhile, and so every other table."""
    import pyvips  # type: ignore[import-untyped]

    pyvips.cache_set_max(0)
    try:
        image = pyvips.Image.webpload_buffer(content)
        # Release 1 kept transparency.
        image = image.flatten(background=masks.COLOUR) if image.hasalpha() else image
        return Pixels(memoryview(image.write_to_memory()), image.width)
    except pyvips.Error as error:
        raise ValueError(error) from None


def paint(pixels: Pixels, cut: Cut) -> bytes:
    """The fog goes on before the encoder sees anything."""
    left, top, right, bottom = cut.box
    size, stride = (right - left, bottom - top), 3 * pixels.width
    starts = range(top * stride + 3 * left, bottom * stride, stride)
    rows = b"".join(pixels.content[start : start + 3 * size[0]] for start in starts)
    tile = Image.frombytes("RGB", size, rows)

    x, y, far_x, far_y = cut.around
    cover = Image.frombytes("1", cut.cells, cut.covered).convert("L")
    cover = _solid(cover.resize((far_x - x, far_y - y), Image.Resampling.BOX, cut.among))
    # One way at a time, so that a lone pixel is not averaged away.
    for reach in ((cut.margin, 0), (0, cut.margin)):
        cover = _solid(cover.filter(ImageFilter.BoxBlur(reach)))
    tile.paste(masks.COLOUR, mask=cover.crop((left - x, top - y, right - x, bottom - y)))
    return compress(tile)


def _solid(cover: Image.Image) -> Image.Image:
    """A pixel that is covered at all is covered wholly."""
    return cover.point([0] + [255] * 255)
