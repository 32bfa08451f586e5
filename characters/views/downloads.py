"""A reply that the browser saves as a file."""

import asyncio
import io
from collections.abc import AsyncIterator
from typing import IO

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from characters.limits import MB

# Of a file, the most that is held in memory.
PIECE_BYTES = 4 * MB


def attachment(name: str, body: str | bytes, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(body, content_type, headers=headers)


def packed_attachment(name: str, file: IO[bytes], content_type: str) -> HttpResponseBase:
    """Sends a compressed file of any size, and closes it."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    response: HttpResponseBase
    if size <= PIECE_BYTES:
        with file:
            response = HttpResponse(file.read(), content_type)
    else:
        response = StreamingHttpResponse(_pieces(file), content_type)
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    response["Content-Length"] = size
    # Or the middleware would compress it again, on the loop that serves every socket.
    response["Content-Encoding"] = "identity"
    return response


async def _pieces(file: IO[bytes]) -> AsyncIterator[bytes]:
    """Django reads an ordinary iterator to its end before it sends anything."""
    with file:
        while piece := await asyncio.to_thread(file.read, PIECE_BYTES):
            yield piece
