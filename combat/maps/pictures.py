"""Map pictures. Fray keeps only its own encoding of an upload, without the metadata."""

import io
from typing import IO, NamedTuple

from PIL import Image, ImageOps

from characters.limits import MB
from combat.rules.commands import Refused, gettext_noop

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 50
MAX_ASPECT = 10
# Larger pictures are scaled down to this many pixels a side.
STORED_SIDE = 3072
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
CONTENT_TYPE = "image/webp"

_BARE_WEBP = ((b"VP8 ",), (b"VP8X", b"ALPH", b"VP8 "))
_UNREADABLE = gettext_noop("That file is not a whole PNG, JPEG, WebP, GIF or BMP picture.")
_TOO_LARGE = gettext_noop("That picture has more than %(limit)s million pixels. Scale it down.")


class Picture(NamedTuple):
    content: bytes
    # Height over width.
    aspect: float


def encode(upload: IO[bytes]) -> Picture:
    """Raises Refused. This is slow, so call it before taking the write lock."""
    return _compress(_read(upload))


def _read(upload: IO[bytes]) -> Image.Image:
    if upload.seek(0, io.SEEK_END) > MAX_MEGABYTES * MB:
        raise Refused(gettext_noop("A picture can be at most %(limit)s MB."), limit=MAX_MEGABYTES)
    upload.seek(0)
    try:
        return _decode(upload)
    except Refused:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(_TOO_LARGE, limit=MAX_MEGAPIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refused(_UNREADABLE) from None


def _compress(image: Image.Image) -> Picture:
    encoded = io.BytesIO()
    image.thumbnail((STORED_SIDE, STORED_SIDE))
    image.info.clear()
    image.save(encoded, "WEBP", quality=82, method=2)
    return Picture(encoded.getvalue(), image.height / image.width)


def _decode(upload: IO[bytes]) -> Image.Image:
    image: Image.Image = Image.open(upload, formats=FORMATS)
    if image.width * image.height > MAX_MEGAPIXELS * 10**6:
        raise Refused(_TOO_LARGE, limit=MAX_MEGAPIXELS)
    if max(image.size) > MAX_ASPECT * min(image.size):
        raise Refused(
            gettext_noop("A picture can be at most %(limit)s times as long as it is wide."),
            limit=MAX_ASPECT,
        )
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Converting 16-bit grey directly would clip nearly all of it to white.
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def adopt(content: bytes) -> Picture:
    """A picture from an export. One in Fray's own encoding keeps its bytes, and so its quality."""
    if not _is_bare_webp(content):
        return encode(io.BytesIO(content))
    image = _read(io.BytesIO(content))
    whole = max(image.size) <= STORED_SIDE
    return Picture(content, image.height / image.width) if whole else _compress(image)


def _is_bare_webp(content: bytes) -> bool:
    """Whether it holds the chunks of one still picture, and nothing beside or after them."""
    names: list[bytes] = []
    at = 12
    while at < len(content) and len(names) <= len(_BARE_WEBP[-1]):
        names.append(content[at : at + 4])
        size = int.from_bytes(content[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    return content[8:12] == b"WEBP" and at == len(content) and tuple(names) in _BARE_WEBP
