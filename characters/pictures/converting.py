"""The server's side: each picture waits its turn, and is converted by a process of its own."""

import io
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from characters.limits import MB
from characters.pictures import kinds, own
from characters.pictures.terms import MAX_MEGABYTES, MAX_SECONDS, Picture, PictureError, Unwrap
from characters.untranslated import gettext_noop

logger = logging.getLogger(__name__)

# Over all of a server's workers, with the one being converted.
MAX_WAITING = 8
MAX_WAIT_SECONDS = 60

COMMAND = (sys.executable, "-P", "-m", "characters.pictures.converter")
# Each thread would reserve a heap of its own, which counts against `ulimit -v`.
_FRUGAL = {"MALLOC_ARENA_MAX": "1", "VIPS_CONCURRENCY": "1"}
_WINDOWS_FLAGS = 0
if sys.platform == "win32":
    _WINDOWS_FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW

_BUSY = gettext_noop("The server is busy with other pictures. Send yours again in a minute.")
_TOO_SLOW = gettext_noop(
    "That picture took more than %(limit)s seconds to convert. Scale it down, or try again later."
)
_STOPPED = gettext_noop(
    "Converting that picture was cut short, perhaps for lack of memory. "
    "Scale it down, or try again."
)
_NO_MEANS = gettext_noop("The server cannot convert pictures just now: %(reason)s.")


def convert(upload: IO[bytes], side: int, unwrap: Unwrap | None = None) -> Picture:
    """The picture, opaque and at most `side` pixels a side. Raises PictureError.

    This can take minutes, so call it outside any transaction. `unwrap` runs in the converter, so
    it is a module's own function, and that module does not load Django.
    """
    if upload.seek(0, io.SEEK_END) > MAX_MEGABYTES * MB:
        message = gettext_noop("A picture can be at most %(limit)s MB.")
        raise PictureError(message, limit=MAX_MEGABYTES)
    arguments = [str(side)]
    if unwrap:
        arguments.append(f"{unwrap.__module__}:{unwrap.__name__}")
    else:
        # What can be refused at a glance waits for nobody.
        kinds.identify(upload)
    if not connection.in_atomic_block:
        # PostgreSQL's pool has few connections, and commands need them.
        connection.close()
    try:
        with _turn(), _on_disk(upload) as file:
            return _run(file, arguments)
    except Timeout:
        raise PictureError(_BUSY) from None
    except OSError as error:
        logger.error("Could not convert a picture: %s", error)
        raise PictureError(_NO_MEANS, reason=error.strerror) from None


def adopt(content: bytes, side: int) -> Picture:
    """A picture from an export. One in Fray's own encoding keeps its bytes, and so its quality."""
    picture = own.recognise(content)
    if picture and max(picture.width, picture.height) <= side:
        return picture
    return convert(io.BytesIO(content), side)


@contextmanager
def _turn() -> Iterator[None]:
    """Raises Timeout. The system frees these locks when a process dies."""
    folder: Path = settings.FRAY_DATA / "locks"
    folder.mkdir(exist_ok=True)
    with _place_in_line(folder), FileLock(folder / "picture.lock", timeout=MAX_WAIT_SECONDS):
        yield


@contextmanager
def _place_in_line(folder: Path) -> Iterator[None]:
    with ExitStack() as held:
        for number in range(MAX_WAITING):
            with suppress(Timeout):
                held.enter_context(FileLock(folder / f"picture-{number}.lock", timeout=0))
                break
        else:
            raise PictureError(_BUSY)
        yield


@contextmanager
def _on_disk(upload: IO[bytes]) -> Iterator[IO[bytes]]:
    """A file that the converter can seek in. Django has put any large upload in one."""
    if hasattr(upload, "temporary_file_path"):
        yield upload
        return
    with tempfile.TemporaryFile() as copy:
        upload.seek(0)
        shutil.copyfileobj(upload, copy)
        copy.flush()
        yield copy


def _run(file: IO[bytes], arguments: list[str]) -> Picture:
    with tempfile.TemporaryFile() as reply, tempfile.TemporaryFile() as complaints:
        try:
            status = subprocess.call(  # noqa: S603
                [*COMMAND, *arguments],
                stdin=file,
                stdout=reply,
                stderr=complaints,
                env={**os.environ, **_FRUGAL, "PYTHONPATH": os.pathsep.join(sys.path)},
                timeout=MAX_SECONDS,
                creationflags=_WINDOWS_FLAGS,
            )
        except subprocess.TimeoutExpired:
            raise PictureError(_TOO_SLOW, limit=MAX_SECONDS) from None
        if status:
            complaints.seek(max(complaints.seek(0, io.SEEK_END) - 2000, 0))
            last_words = complaints.read().decode(errors="replace")
            logger.warning("The picture converter ended with status %s. %s", status, last_words)
            raise PictureError(_STOPPED)
        reply.seek(0)
        said = json.loads(reply.readline())
        if "refusal" in said:
            raise PictureError(said["refusal"], **said["values"])
        return Picture(reply.read(), **said)
