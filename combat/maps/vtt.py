"""Universal VTT files, as Dungeondraft and others export them: JSON with a picture in base64.

`unwrap` runs in the picture converter's process, so this module loads no Django.
"""

import io
import json
import math
import re
from base64 import b64decode
from typing import IO, Any

from characters.pictures import kinds
from characters.pictures.terms import Facts, PictureError
from characters.untranslated import gettext_noop

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
# The files count in squares and give them no length. Their makers draw for squares of five feet.
SQUARE_METRES = 1.5

# With any byte order mark, and in any of JSON's encodings.
_JSON_OBJECT = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]*\{")
_DAMAGED = gettext_noop("That Universal VTT file is damaged or cut short. Export it again.")
_NO_PICTURE = gettext_noop(
    "That file holds no picture. Export the map as Universal VTT with its picture, or as PNG."
)
_NO_SCALE = gettext_noop(
    "That Universal VTT file does not say how many squares wide it is. Export the map as PNG."
)


def looks_like(file: IO[bytes]) -> bool:
    return bool(_JSON_OBJECT.match(kinds.head(file)))


def unwrap(file: IO[bytes]) -> tuple[IO[bytes], Facts]:
    """The picture, and how many `squares` wide it is. Walls, doors and lights are left out."""
    try:
        document = json.load(file)
        image = document.get("image")
        if not (image and isinstance(image, str)):
            raise PictureError(_NO_PICTURE)
        # It may be written as a data: address, or without its padding.
        content = b64decode(image.rpartition(",")[2] + "==")
        return io.BytesIO(content), {"squares": _squares(document)}
    except PictureError:
        raise
    except (ValueError, RecursionError):
        raise PictureError(_DAMAGED) from None


def _squares(document: Any) -> float:
    try:
        squares = float(document["resolution"]["map_size"]["x"])
    except (LookupError, TypeError, ValueError, OverflowError):
        raise PictureError(_NO_SCALE) from None
    if not 0 < squares < math.inf:
        raise PictureError(_NO_SCALE)
    return squares
