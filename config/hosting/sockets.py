"""uvicorn's websockets, changed for many readers of one message and for readers that stall."""

import asyncio
import socket
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Frame, Opcode
from websockets.typing import ExtensionParameter

UNSENT_BYTES = 16_384
# The best of zlib's fast levels.
QUICK_LEVEL = 3
# Marks the end of a flushed block. RFC 7692 leaves it out of the frame.
_TAIL = b"\x00\x00\xff\xff"


@lru_cache(maxsize=16)
def _deflate(message: bytes, window_bits: int) -> bytes:
    encoder = zlib.compressobj(QUICK_LEVEL, wbits=-window_bits)
    return (encoder.compress(message) + encoder.flush(zlib.Z_SYNC_FLUSH)).removesuffix(_TAIL)


class SharedDeflate(PerMessageDeflate):
    """No message refers to an earlier one, so a screen is compressed once for all its watchers."""

    def encode(self, frame: Frame) -> Frame:
        if frame.opcode is not Opcode.TEXT or not frame.fin:
            return super().encode(frame)
        return Frame(
            Opcode.TEXT, _deflate(bytes(frame.data), self.local_max_window_bits), rsv1=True
        )


class SharedDeflateFactory(ServerPerMessageDeflateFactory):
    def __init__(self) -> None:
        super().__init__(server_no_context_takeover=True, client_no_context_takeover=True)

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        windows = agreed.remote_max_window_bits, agreed.local_max_window_bits
        return answer, SharedDeflate(True, True, *windows)


class Socket(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conn.available_extensions = [SharedDeflateFactory()]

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
