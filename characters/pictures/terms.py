"""What the server and the converter agree on: the limits, the result, and the ways to fail."""

from collections.abc import Callable, Mapping
from typing import IO, NamedTuple

from characters.untranslated import UntranslatedError, gettext_noop

MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 100
MAX_SIDE = 30_000
# For one conversion.
MAX_MEMORY_MB = 1024
MAX_SECONDS = 60

CONTENT_TYPE = "image/webp"

DAMAGED = gettext_noop("That %(kind)s picture is damaged or cut short. Save or download it again.")
NO_MEMORY = gettext_noop(
    "The server has too little memory for that picture. "
    "Scale it down, or save it as an ordinary JPEG or PNG."
)

Facts = Mapping[str, float]
# Takes a picture out of another kind of file, and tells what else that file said of it.
Unwrap = Callable[[IO[bytes]], tuple[IO[bytes], Facts]]


class PictureError(UntranslatedError):
    """Why a file did not become a picture, and what its sender can do."""


class Picture(NamedTuple):
    """Upright and in WebP, without metadata."""

    content: bytes
    width: int
    height: int
    facts: Facts

    @property
    def aspect(self) -> float:
        return self.height / self.width


def check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6 or max(width, height) > MAX_SIDE:
        raise PictureError(
            gettext_noop(
                "That picture is %(width)s × %(height)s pixels. "
                "Scale it down to at most %(limit)s million pixels, and %(side)s a side."
            ),
            width=width,
            height=height,
            limit=MAX_MEGAPIXELS,
            side=MAX_SIDE,
        )
