"""A face as a screen draws it, and the one that a name gets by itself."""

import re
import zlib
from functools import cache, lru_cache
from typing import NamedTuple

from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.faces import emblems
from characters.models.names import plain

# As many as fray.css has for each side.
PARTY_TINTS = 8
FOE_TINTS = 4

# For names that say nothing. None of these tells what its wearer is.
_FOR_PARTY = (
    "old-lantern compass feather moon lighthouse rose oak-leaf hourglass pocket-watch "
    "candle-light key anchor owl fox-head stag-head open-book"
)
_FOR_FOES = "cowled beast-eye triple-claws duality-mask shadow-follower eyeball"
_PORTRAIT = re.compile(r"portraits/([^/]+)/$")


class Face(NamedTuple):
    src: str
    party: bool
    tint: int
    # The number or letter that tells foes of a kind apart.
    mark: str = ""

    @property
    def portrait(self) -> str:
        """Its key, or "" for an emblem."""
        found = _PORTRAIT.search(self.src)
        return found[1] if found else ""

    def below(self, base: str) -> "Face":
        """A portrait is fetched below its reader's own address, which tells what they may see."""
        return self if self.src.startswith("/") else self._replace(src=base + self.src)


@lru_cache(maxsize=4096)
def drawn(face: Face) -> SafeString:
    return format_html(
        '<span class="face {}{}" aria-hidden="true"{}><img src="{}" alt=""></span>',
        "t" if face.party else "foe t",
        face.tint,
        face.mark and format_html(' data-n="{}"', face.mark),
        face.src,
    )


def portrait_path(key: str) -> str:
    return f"portraits/{key}/"


def emblem_url(key: str) -> str:
    """With no digest, to keep a screen short: an emblem's file never changes."""
    return f"{settings.STATIC_URL}{emblems.FOLDER}/{key}.svg"


@lru_cache(maxsize=4096)
def by_name(name: str, party: bool, turn: int = 0) -> Face:
    """From the name alone, so it tells no more than that. Each `turn` gives the next choice."""
    number = zlib.crc32(plain(name).encode())
    spares, tints = _spares(party), PARTY_TINTS if party else FOE_TINTS
    emblem = emblems.fitting(name) or spares[(number // tints + turn) % len(spares)]
    return Face(emblem_url(emblem.key), party, (number + turn) % tints)


@cache
def _spares(party: bool) -> list[emblems.Emblem]:
    return [emblems.called(icon) for icon in (_FOR_PARTY if party else _FOR_FOES).split()]
