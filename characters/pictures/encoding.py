"""Fray's own encoding. The server makes tiles with it, and must not load the decoders."""

import io

from PIL import Image


def compress(image: Image.Image) -> bytes:
    encoded = io.BytesIO()
    image.info.clear()
    image.save(encoded, "WEBP", quality=82, method=2)
    return encoded.getvalue()
