"""Recognises Fray's own encoding by its headers, without decoding a pixel."""

import struct

from characters.pictures.terms import Picture

# Release 1 kept transparency, which takes two more chunks.
_BARE = ([b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "])
_FRAME = struct.Struct("<3s3sHH")
_KEY_FRAME = b"\x9d\x01\x2a"


def recognise(content: bytes) -> Picture | None:
    """The picture, if this is one whole, still, lossy WebP with nothing beside or after it."""
    chunks = _chunks(content)
    if [name for name, _ in chunks] not in _BARE or len(frame := chunks[-1][1]) < _FRAME.size:
        return None
    tag, mark, width, height = _FRAME.unpack_from(frame)
    first_partition = _number(tag) >> 5
    if mark != _KEY_FRAME or first_partition >= len(frame) or not (width and height):
        return None
    if len(chunks) > 1:
        canvas = chunks[0][1]
        if (_number(canvas[4:7]) + 1, _number(canvas[7:]) + 1) != (width, height):
            return None
    return Picture(content, width, height, {})


def _chunks(content: bytes) -> list[tuple[bytes, memoryview]]:
    """Empty unless they fill the file exactly."""
    if content[:12] != struct.pack("<4sI4s", b"RIFF", max(len(content) - 8, 0), b"WEBP"):
        return []
    chunks: list[tuple[bytes, memoryview]] = []
    at = 12
    while at < len(content) and len(chunks) < len(_BARE[-1]):
        size = _number(content[at + 4 : at + 8])
        chunks.append((content[at : at + 4], memoryview(content)[at + 8 : at + 8 + size]))
        at += 8 + size + size % 2
    return chunks if at == len(content) else []


def _number(digits: bytes | memoryview) -> int:
    return int.from_bytes(digits, "little")
