"""Opens a campaign's file, and refuses one that is foreign, newer, damaged or too large."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _
from pydantic import ValidationError as ShapeError

from combat.rules.commands import Refused, gettext_noop
from combat.rules.formats import NewerFormatError
from combat.services.transfer import contents
from combat.services.transfer.contents import MANIFEST, MB, Section

MAX_CAUSE = 200

_NEWER = gettext_noop("This file is from a newer Fray. Upgrade this one first.")
_FOREIGN = gettext_noop(
    "This is not a campaign exported from Fray. Give the zip file as it was downloaded. "
    "Stat blocks are imported from a campaign's bestiary."
)
# RuntimeError covers encryption, unknown compression and over-nested JSON.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, ArithmeticError, AttributeError),
    *(LookupError, TypeError, ValueError, ValidationError, DataError, IntegrityError),
)


@contextmanager
def blaming(part: str) -> Iterator[None]:
    """Turns whatever a damaged file causes into a refusal that names the place."""
    try:
        yield
    except Refused:
        raise
    except NewerFormatError:
        raise Refused(_NEWER) from None
    except _DAMAGE as error:
        raise Refused(
            gettext_noop("The file is damaged in %(part)s: %(cause)s. Nothing was imported."),
            part=part,
            cause=" ".join(_cause(error).split())[:MAX_CAUSE].rstrip("."),
        ) from None


def bad_value(name: str) -> ValueError:
    return ValueError(_("“%(name)s” is missing or wrong") % {"name": name})


def _cause(error: Exception) -> str:
    match error:
        case ValidationError():
            return " ".join(error.messages)
        case ShapeError():
            first = error.errors()[0]
            return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        case RecursionError():
            return _("the JSON is nested too deeply")
    return str(error) or type(error).__name__


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._zipped = ZipFile(file)
        except (*_DAMAGE, OSError):
            file.seek(0)
            if file.read(2) != b"PK":
                raise Refused(_FOREIGN) from None
            raise Refused(
                gettext_noop("The file is damaged: it is cut short or altered. Export it again.")
            ) from None
        self._check_size()
        with blaming(MANIFEST):
            self.format, self.counts = self._manifest()

    def rows(self, section: Section) -> Iterator[bytes]:
        """A table that the manifest does not list is from a later format, and so empty."""
        count = 0
        if section.name not in self.counts:
            return
        with blaming(section.member), self._open(section.member) as source:
            while line := source.readline(contents.MAX_ROW_BYTES):
                count += 1
                yield line
            if count != self.counts[section.name]:
                raise ValueError(_("the number of rows is wrong"))

    def read(self, section: Section, line: bytes) -> dict[str, Any]:
        """A row in today's format."""
        row: dict[str, Any] = json.loads(line)
        for number in range(self.format, contents.FORMAT):
            row = contents.UPGRADES[number](section.name, row)
        return row

    def _open(self, member: str) -> IO[bytes]:
        try:
            return self._zipped.open(member)
        except OSError as error:
            raise BadZipFile(error.strerror) from None

    def _check_size(self) -> None:
        """zipfile reads no more of a member than its declared size, so the sum is a bound."""
        size = sum(member.file_size for member in self._zipped.infolist())
        if size > contents.max_unpacked_bytes():
            raise Refused(
                gettext_noop(
                    "The file is too large: it unpacks to %(size)s MB, "
                    "and the limit is %(limit)s MB."
                ),
                size=-(-size // MB),
                limit=contents.max_unpacked_bytes() // MB,
            )

    def _manifest(self) -> tuple[int, dict[str, int]]:
        found = None
        if MANIFEST in self._zipped.namelist():
            with self._open(MANIFEST) as source:
                found = json.loads(source.read(MB))
        if not isinstance(found, dict) or found.get("kind") != contents.KIND:
            raise Refused(_FOREIGN)
        number = found.get("format")
        if type(number) is not int or number < 1:
            raise bad_value("format")
        if number > contents.FORMAT:
            raise Refused(_NEWER)
        counts = dict(found["rows"])
        known = {section.name for section in contents.sections()}
        if any(count for name, count in counts.items() if name not in known):
            raise Refused(_NEWER)
        return number, counts
