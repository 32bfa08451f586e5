"""The latest changes to what players get of a map. They make no step to remember them by."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval, MaxLen

from combat.rules.commands import STALE, Refused

# More than a page can have waiting.
MAX_RECEIPTS = 64

Word = Annotated[str, MaxLen(64)]
Version = Annotated[int, Interval(ge=0, le=2**53)]


class Kind(StrEnum):
    COVER = "cover"
    REVEAL = "reveal"
    BACK = "back"
    SHOW = "show"
    HIDE = "hide"
    # Another picture or scale.
    SETUP = "setup"


# The earlier changes that each must have been made in sight of, since their order matters.
_MUST_HAVE_SEEN = {
    Kind.COVER: {Kind.REVEAL, Kind.BACK, Kind.SETUP},
    Kind.REVEAL: {Kind.COVER, Kind.BACK, Kind.SETUP},
    Kind.BACK: {Kind.COVER, Kind.REVEAL, Kind.BACK, Kind.SETUP},
    Kind.SHOW: {Kind.HIDE, Kind.SETUP},
    Kind.HIDE: {Kind.SHOW},
}


@dataclass(frozen=True)
class Stamp:
    """What comes with a change: a key that a retry repeats, its page, and the version that it saw.

    A prepared map has no versions, and its changes all have 0.
    """

    key: Word = ""
    page: Word = ""
    version: Version = 0


@dataclass
class Receipts:
    """Here a stamp's version is the table's just after that change."""

    latest: Annotated[list[tuple[Kind, Stamp]], MaxLen(MAX_RECEIPTS)] = field(default_factory=list)
    # The version of the newest one that is no longer listed.
    forgotten: Version = 0

    def admit(self, kind: Kind, sent: Stamp, version: int) -> bool:
        """Whether to carry it out, which makes this `version`. Raises Refused if it is stale.

        One page's changes come in the order made, so it need not have seen its own.
        """
        if sent.key and self.has(sent.key):
            return False
        missed = self.since(sent.version, sent.page)
        if missed & _MUST_HAVE_SEEN[kind] or not self.forgotten <= sent.version <= version:
            raise Refused(STALE)
        self.note(kind, Stamp(sent.key, sent.page, version))
        return True

    def has(self, key: str) -> bool:
        return any(each.key == key for _, each in self.latest)

    def since(self, version: int, page: str = "") -> set[Kind]:
        """What has been done after this version, other than from this page."""
        later = ((kind, each) for kind, each in self.latest if each.version > version)
        return {kind for kind, each in later if not page or each.page != page}

    def note(self, kind: Kind, stamp: Stamp) -> None:
        if len(self.latest) == MAX_RECEIPTS:
            self.forgotten = self.latest.pop(0)[1].version
        self.latest.append((kind, stamp))
