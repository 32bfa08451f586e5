"""The tiles of stored pictures. A picture never changes, so what is made from one can be kept."""

import threading
from functools import lru_cache

from django.http import Http404
from django.shortcuts import get_object_or_404

from characters.pictures import own
from characters.services import pacing
from combat.maps import tiles
from combat.maps.masks import Mask
from combat.models.pictures import MapPicture

# In each process. A decoded picture takes up to 28 MB, and a tile some 50 kB.
KEPT_PICTURES = 3
KEPT_TILES = 256

_decoding = threading.Lock()


def tiling(campaign: int, picture: str, mask: Mask) -> tiles.Tiling:
    return tiles.tiling(picture, _size(campaign, picture), mask)


def content(campaign: int, picture: str, cut: tiles.Cut) -> bytes:
    """A table's tiles are made one at a time, so those who ask together share the work."""
    with pacing.job(f"tiles:{campaign}"):
        return _painted(campaign, picture, cut)


@lru_cache(maxsize=KEPT_TILES)
def _painted(campaign: int, picture: str, cut: tiles.Cut) -> bytes:
    return tiles.paint(_pixels(campaign, picture), cut)


@lru_cache(maxsize=KEPT_PICTURES)
def _pixels(campaign: int, picture: str) -> tiles.Pixels:
    with _decoding:
        try:
            return tiles.decode(_stored(campaign, picture))
        except ValueError:
            # An import checks only its headers.
            raise Http404 from None


@lru_cache(maxsize=1024)
def _size(campaign: int, picture: str) -> tuple[int, int]:
    found = own.recognise(_stored(campaign, picture))
    return (found.width, found.height) if found else (0, 0)


def _stored(campaign: int, picture: str) -> bytes:
    return bytes(get_object_or_404(MapPicture, campaign=campaign, key=picture).content)
