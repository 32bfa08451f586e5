"""The server's address, for the commands that print a link from another process."""

from contextlib import suppress

from django.conf import settings

_FILE = "address"


def note(origin: str) -> None:
    """A server calls this as it starts. A full disk must not stop it."""
    with suppress(OSError):
        (settings.FRAY_DATA / _FILE).write_text(origin, encoding="utf-8")


def known() -> str:
    """The address that is set, or else the one that this data was last served at, or else ""."""
    noted = ""
    with suppress(OSError, UnicodeError):
        noted = (settings.FRAY_DATA / _FILE).read_text(encoding="utf-8").strip()
    return str(settings.FRAY_PUBLIC_URL or settings.FRAY_LAN_URL or noted).rstrip("/")
