"""Reads a picture's first frame and scales it down, with as little of it in memory as can be.

libvips shrinks while it reads. Pillow holds the whole picture, so it gets only BMP, which libvips
does not know, and AVIF, for which libvips needs more memory still.
"""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any

from PIL import AvifImagePlugin, ExifTags, Image, UnidentifiedImageError

from characters.limits import MB
from characters.pictures.terms import DAMAGED, PictureError, check_size

# `check_size` is the limit, and has a message for people.
Image.MAX_IMAGE_PIXELS = None
AvifImagePlugin.DEFAULT_MAX_THREADS = 1

_STRIP = 128
# About what a decoder needs when it cannot work a few rows at a time.
_WHOLE_BYTES_PER_PIXEL = 10
_LEAST_MEMORY = 64 * MB


@dataclass
class Decoded:
    # In L, RGB or CMYK, or in La or RGBa: with alpha premultiplied.
    image: Image.Image
    # EXIF's number for it.
    orientation: str
    profile: bytes | None


def decode(file: IO[bytes], kind: str, side: int) -> Decoded:
    """Raises PictureError or MemoryError."""
    if kind in ("AVIF", "BMP"):
        with _blaming(kind):
            image = _open(file, kind)
        if image:
            check_size(*image.size)
            with _blaming(kind, whole=image.size):
                return _with_pillow(image, side)
    return _with_vips(file, kind, side)


@contextmanager
def _blaming(kind: str, whole: tuple[int, int] = (0, 0)) -> Iterator[None]:
    """Decoders report a lack of memory as they do damage, so this tries for the memory itself."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        bytes(_LEAST_MEMORY + math.prod(whole) * _WHOLE_BYTES_PER_PIXEL)
        raise PictureError(DAMAGED, kind=kind) from error


def _fitted(width: int, height: int, side: int) -> tuple[int, int]:
    scale = min(side / max(width, height), 1)
    return max(round(width * scale), 1), max(round(height * scale), 1)


def _open(file: IO[bytes], kind: str) -> Image.Image | None:
    """None for an AVIF that libvips should try: Pillow opens none whose EXIF is broken."""
    try:
        return Image.open(file, formats=[kind])
    except (UnidentifiedImageError, ValueError, AttributeError):
        if kind == "AVIF":
            return None
        raise


def _with_pillow(image: Image.Image, side: int) -> Decoded:
    """In strips, since changing its mode or its width all at once would copy the whole of it."""
    width, height = _fitted(*image.size, side)
    step = image.height / height
    margin = math.ceil(3 * step)
    image.load()
    small = Image.new("RGBa" if image.has_transparency_data else "RGB", (width, height))
    for row in range(0, height, _STRIP):
        rows = min(_STRIP, height - row)
        top, bottom = row * step, min((row + rows) * step, image.height)
        first = max(int(top) - margin, 0)
        strip = image.crop((0, first, image.width, min(int(bottom) + margin, image.height)))
        strip = strip.convert(small.mode.upper()).convert(small.mode)
        box = (0, top - first, image.width, bottom - first)
        small.paste(strip.resize((width, rows), Image.Resampling.LANCZOS, box), (0, row))
    return Decoded(small, _orientation(image.info.get("exif")), image.info.get("icc_profile"))


def _with_vips(file: IO[bytes], kind: str, side: int) -> Decoded:
    # Only now, to leave Pillow the room under a limit on address space.
    import pyvips  # type: ignore[import-untyped]

    pyvips.cache_set_max(0)
    source = pyvips.SourceCustom()
    source.on_read(file.read)
    source.on_seek(file.seek)
    name = "heif" if kind == "AVIF" else kind.lower()
    loader = getattr(pyvips.Image, f"{name}load_source")

    def load(**options: float) -> Any:
        # Without `unlimited`, a file with much metadata is refused.
        lenient = {"unlimited": True} if kind in ("PNG", "JPEG") else {}
        return loader(source, access="sequential", fail_on="truncated", **lenient, **options)

    def stated(field: str) -> Any:
        return image.get(field) if image.get_typeof(field) else None

    file.seek(0)
    with _blaming(kind):
        image = load()
    whole = image.width, image.height
    check_size(*whole)
    size = _fitted(*whole, side)
    streams = kind in ("PNG", "JPEG") and not stated("interlaced")
    with _blaming(kind, (0, 0) if streams else whole):
        excess = max(whole) / max(size)
        if kind == "JPEG" and excess >= 2:
            image = load(shrink=min(2 ** int(math.log2(excess)), 8))
        elif kind == "WebP" and excess > 1:
            image = load(scale=max(1 / excess, 1 / min(whole)))
        small = _shrunk(image, size)
    orientation = str(stated("orientation"))
    # libvips misses an orientation written as text. It has turned an AVIF already.
    if orientation == "1" and kind != "AVIF":
        orientation = _orientation(stated("exif-data"))
    return Decoded(small, orientation, stated("icc-profile-data"))


def _orientation(metadata: bytes | None) -> str:
    exif = Image.Exif()
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        exif.load(metadata or b"")
        return str(exif[ExifTags.Base.Orientation])
    return "1"


def _shrunk(image: Any, size: tuple[int, int]) -> Image.Image:
    if image.format == "ushort":
        image = image.msb()
    mode = "CMYK" if image.interpretation == "cmyk" else ("L", "La", "RGB", "RGBa")[image.bands - 1]
    if mode.endswith("a"):
        # Or unseen colours would bleed into the edges. `premultiply` would take 4 bytes a value.
        image = image.flatten(background=0, max_alpha=255).bandjoin(image[-1])
    if size != (image.width, image.height):
        image = image.resize(size[0] / image.width, vscale=size[1] / image.height)
    return Image.frombytes(mode, (image.width, image.height), image.write_to_memory())
