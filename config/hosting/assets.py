"""A static file's address carries its digest: a browser keeps it until an upgrade changes it."""

import hashlib
from functools import lru_cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        path = _find(name) if name else None
        if path and path.is_file():
            return f"{super().url(name)}?v={_digest(path, path.stat().st_mtime_ns)}"
        return super().url(name)


@lru_cache(maxsize=512)
def _find(name: str) -> Path | None:
    found = finders.find(name)
    return Path(found) if found else None


@lru_cache(maxsize=512)
def _digest(path: Path, _modified: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:10]
