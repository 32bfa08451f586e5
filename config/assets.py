"""Static files, served from where they lie: there is nothing to collect.

An address carries its file's digest, so a browser keeps it for good and an upgrade changes it.
"""

import gzip
import hashlib
from functools import cache, lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


class Asset(NamedTuple):
    digest: str
    gzipped: bytes


def _asset(path: str) -> Asset:
    return _read(path, Path(path).stat().st_mtime_ns)


@lru_cache(maxsize=512)
def _read(path: str, _modified: int) -> Asset:
    content = Path(path).read_bytes()
    return Asset(hashlib.sha256(content).hexdigest()[:10], gzip.compress(content, mtime=0))


_find = cache(finders.find)


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        path = _find(name) if name else None
        if isinstance(path, str) and Path(path).is_file():
            return f"{super().url(name)}?v={_asset(path).digest}"
        return super().url(name)


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """WhiteNoise, compressing in memory and answering whole, since ASGI cannot stream a file."""

    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(status=found.status, headers=dict(found.headers))
        response["Cache-Control"] = "no-cache"
        patch_vary_headers(response, ["Accept-Encoding"])
        if found.file is None:
            if response.status_code == HTTPStatus.NOT_MODIFIED:
                del response["Content-Type"]
            return response
        with found.file as file:
            response.content = file.read()
        if found.status == HTTPStatus.OK:
            asset = _asset(file.name)
            if request.GET.get("v") == asset.digest:
                response["Cache-Control"] = "max-age=31536000, public, immutable"
            smaller = len(asset.gzipped) < len(response.content)
            if smaller and "gzip" in request.headers.get("Accept-Encoding", ""):
                response.content = asset.gzipped
                response["Content-Encoding"] = "gzip"
        response["Content-Length"] = len(response.content)
        return response
