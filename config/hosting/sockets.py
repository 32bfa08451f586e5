"""uvicorn's protocols, changed for readers that stall and for Windows."""

import asyncio
import socket
from contextlib import suppress

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

UNSENT_BYTES = 16_384
# On Windows `select` raises at 513 sockets, which would end the loop. Some are the loop's own.
MAX_SELECTED = 500


class FewConnections(HttpToolsProtocol):
    """uvicorn's `limit_concurrency` acts too late: it reads a request in order to refuse it."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MAX_SELECTED:
            self.logger.warning("Refused a connection: %d are open already.", MAX_SELECTED)
            transport.abort()


class Socket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """With small buffers, a screen waits in its outbox, where a newer one replaces it."""
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(UNSENT_BYTES)
        # Not every system has this option.
        with suppress(AttributeError, OSError):
            link = transport.get_extra_info("socket")
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT_BYTES)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # Closing waits for what is unsent, which a reader that has stalled never takes.
        if self.transport.get_write_buffer_size():
            self.transport.abort()
