"""A picture as a reply. Its address proves nothing: each route first checks who may see it."""

from django.http import HttpResponse

from characters.pictures.terms import CONTENT_TYPE


def kept(content: bytes | memoryview, kind: str = CONTENT_TYPE) -> HttpResponse:
    """What an address gives never changes, and no cache but the browser's own may keep it."""
    headers = {"Cache-Control": "private, max-age=604800, immutable"}
    return HttpResponse(bytes(content), kind, headers=headers)
