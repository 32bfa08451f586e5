"""uvicorn's websockets, changed for readers that stall."""

import asyncio
import socket
from contextlib import suppress

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

UNSENT_BYTES = 16_384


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
