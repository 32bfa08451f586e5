"""What a map asks of its picture. `characters.pictures` does the converting."""

from typing import IO

from characters.pictures import converting, kinds
from characters.pictures.terms import Picture, PictureError
from characters.untranslated import gettext_noop
from combat.maps import vtt

MAX_ASPECT = 10
# Larger pictures are scaled down to this many pixels a side.
STORED_SIDE = 3072
BACKDROP_SIDE = 1600
ACCEPT = ",".join((kinds.ACCEPT, *vtt.SUFFIXES))


def encode(upload: IO[bytes]) -> Picture:
    """Raises PictureError. This is slow, so call it before taking the write lock."""
    unwrap = vtt.unwrap if vtt.looks_like(upload) else None
    return _checked(converting.convert(upload, STORED_SIDE, unwrap))


def encode_backdrop(upload: IO[bytes]) -> Picture:
    """As `encode`. It is dimmed and every phone fetches it, so it is kept smaller."""
    return _checked(converting.convert(upload, BACKDROP_SIDE))


def adopt(content: bytes) -> Picture:
    """A picture from an export. Raises PictureError."""
    return _checked(converting.adopt(content, STORED_SIDE))


def _checked(picture: Picture) -> Picture:
    short, long = sorted((picture.width, picture.height))
    # Scaling down may have rounded half a pixel away.
    if long > MAX_ASPECT * (short + 0.5):
        raise PictureError(
            gettext_noop("A picture can be at most %(limit)s times as long as it is wide."),
            limit=MAX_ASPECT,
        )
    return picture
