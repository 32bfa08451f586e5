"""Map pictures. Fray keeps only its own encoding of an upload, without the metadata."""

import base64
import binascii
import io
import re
import secrets
from dataclasses import dataclass
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image, ImageOps

from combat.rules.commands import Refused, gettext_noop

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 50
MAX_ASPECT = 10
# Larger pictures are scaled down to this many pixels a side.
STORED_SIDE = 3072
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
CONTENT_TYPE = "image/webp"
NAME = re.compile(r"maps/[0-9a-f]{32}\.webp\Z")

_UNREADABLE = gettext_noop("That file is not a whole PNG, JPEG, WebP, GIF or BMP picture.")
_TOO_LARGE = gettext_noop("That picture has more than %(limit)s million pixels. Scale it down.")


@dataclass(frozen=True)
class Picture:
    content: bytes
    # Height over width.
    aspect: float


def encode(upload: IO[bytes]) -> Picture:
    """Raises Refused. This is slow, so call it before taking the write lock."""
    if upload.seek(0, io.SEEK_END) > MAX_MEGABYTES * 2**20:
        raise Refused(gettext_noop("A picture can be at most %(limit)s MB."), limit=MAX_MEGABYTES)
    upload.seek(0)
    try:
        image = _decode(upload)
    except Refused:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(_TOO_LARGE, limit=MAX_MEGAPIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refused(_UNREADABLE) from None
    encoded = io.BytesIO()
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
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((STORED_SIDE, STORED_SIDE))
    return image


def store(picture: Picture) -> str:
    return default_storage.save(f"maps/{secrets.token_hex(16)}.webp", ContentFile(picture.content))


def discard(name: str) -> None:
    if NAME.match(name):
        default_storage.delete(name)


def as_text(name: str) -> str:
    """A stored picture for an export, or "" if there is none."""
    if not (name and default_storage.exists(name)):
        return ""
    with default_storage.open(name) as stored:
        return base64.b64encode(stored.read()).decode()


def from_text(text: object) -> Picture:
    """A picture from an export, which is trusted no more than an upload."""
    try:
        return encode(io.BytesIO(base64.b64decode(str(text).encode(), validate=True)))
    except (binascii.Error, UnicodeError):
        raise Refused(_UNREADABLE) from None
