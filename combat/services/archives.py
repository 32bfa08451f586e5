"""What a campaign's export and a server's backup share: a zip file with a manifest."""

import json
import zlib
from typing import IO
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError

from combat.rules.formats import NewerFormatError

MANIFEST = "manifest.json"
# Of the cause that a refusal quotes.
MAX_CAUSE = 200

# What reading a damaged file can raise. RuntimeError covers encryption, unknown compression and
# over-nested JSON.
DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, ArithmeticError, AttributeError),
    *(LookupError, TypeError, ValueError, ValidationError, DataError, IntegrityError),
)


class ForeignError(Exception):
    """The file is not an archive of the kind that was wanted."""


class CutError(Exception):
    """The file begins as a zip file, and does not open as one."""


class Zipped:
    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._zipped = ZipFile(file)
        except (*DAMAGE, OSError):
            file.seek(0)
            raise (CutError if file.read(2) == b"PK" else ForeignError) from None
        # zipfile reads no more of a member than its declared size, so the sum is a bound.
        self.unpacked_bytes = sum(member.file_size for member in self._zipped.infolist())

    def open(self, member: str) -> IO[bytes]:
        try:
            return self._zipped.open(member)
        except OSError as error:
            raise BadZipFile(error.strerror) from None

    def manifest(self, kind: str, newest: int, most_bytes: int) -> dict[str, object]:
        """Raises ForeignError for another `kind`, and NewerFormatError beyond format `newest`."""
        found = None
        if MANIFEST in self._zipped.namelist():
            with self.open(MANIFEST) as source:
                found = json.loads(source.read(most_bytes))
        if not isinstance(found, dict) or found.get("kind") != kind:
            raise ForeignError
        if type(number := found.get("format")) is int and number > newest:
            raise NewerFormatError(number)
        return found
