"""Opens a campaign's file, and refuses one that is foreign, newer, damaged or too large."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from pydantic import ValidationError as ShapeError

from characters.limits import MB
from combat.rules import formats
from combat.rules.commands import Refused, gettext_noop
from combat.rules.formats import NewerFormatError
from combat.services.archives import DAMAGE, MANIFEST, MAX_CAUSE, CutError, ForeignError, Zipped
from combat.services.transfer import contents
from combat.services.transfer.contents import Section

_NEWER = gettext_noop("This file is from a newer Fray. Upgrade this one first.")
_FOREIGN = gettext_noop(
    "This is not a campaign exported from Fray. Give the zip file as it was downloaded. "
    "Stat blocks are imported from a campaign's bestiary."
)


@contextmanager
def refusing_damage_in(part: str) -> Iterator[None]:
    """Turns whatever a damaged file causes into a refusal that names the place."""
    try:
        yield
    except Refused:
        raise
    except NewerFormatError:
        raise Refused(_NEWER) from None
    except ForeignError:
        raise Refused(_FOREIGN) from None
    except DAMAGE as error:
        raise Refused(
            gettext_noop("The file is damaged in %(part)s: %(cause)s. Nothing was imported."),
            part=part,
            cause=" ".join(_cause(error).split())[:MAX_CAUSE].rstrip("."),
        ) from None


def too_large() -> Refused:
    return Refused(
        gettext_noop(
            "The file is too large: it unpacks to more than %(limit)s MB. "
            "The host can raise FRAY_MAX_UPLOAD_MB."
        ),
        limit=contents.max_unpacked_bytes() // MB,
    )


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
            self._zipped = Zipped(file)
        except ForeignError:
            raise Refused(_FOREIGN) from None
        except CutError:
            raise Refused(
                gettext_noop("The file is damaged: it is cut short or altered. Export it again.")
            ) from None
        if self._zipped.unpacked_bytes > contents.max_unpacked_bytes():
            raise too_large()
        with refusing_damage_in(MANIFEST):
            self.format, self.counts = self._manifest()

    def rows(self, section: Section) -> Iterator[bytes]:
        """A table that the manifest does not list is from a later format, and so empty."""
        count = 0
        if section.name not in self.counts:
            return
        with refusing_damage_in(section.member), self._zipped.open(section.member) as source:
            while line := source.readline(contents.max_row_bytes()):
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

    def _manifest(self) -> tuple[int, dict[str, int]]:
        found = self._zipped.manifest(contents.KIND, contents.FORMAT, contents.MAX_MANIFEST_BYTES)
        number = found.get("format")
        if type(number) is not int or number < 1:
            raise bad_value("format")
        counts = formats.load(dict[str, int], found["rows"])
        known = {section.name for section in contents.sections()}
        if any(count for name, count in counts.items() if name not in known):
            raise Refused(_NEWER)
        return number, counts
