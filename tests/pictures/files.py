"""Pictures as cameras and editors write them, and as they should not."""

import io
import json
import struct
import zlib
from base64 import b64encode

from PIL import Image

from characters.pictures import decoding, encoding, finishing, kinds

RED, BLUE = (255, 0, 0), (0, 0, 255)
_ASCII, _SHORT, _LONG = 2, 3, 4


def saved(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def halves(size=(80, 40)):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    return image


def exif(*entries, claimed=None):
    """Each entry is a tag, a type, a count and four bytes, whether or not they suit each other."""
    table = b"".join(struct.pack("<HHI4s", *entry) for entry in entries)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, claimed or len(entries)) + table + bytes(4)


TURNED = (0x0112, _SHORT, 1, b"\x06")
TURNED_AS_LONG = (0x0112, _LONG, 1, b"\x06")
TURNED_AS_TEXT = (0x0112, _ASCII, 2, b"6")
RESOLUTION_AS_TEXT = (0x011A, _ASCII, 3, b"72")
GPS_BEYOND_THE_END = (0x8825, _LONG, 1, b"\xff\xff\xff")
MAKER_BEYOND_THE_END = (0x010F, _ASCII, 5000, b"\xff\xff")


def with_chunk(png, name, data, checksum=None):
    """The PNG, with one more chunk after its header."""
    checksum = zlib.crc32(name + data) if checksum is None else checksum
    return png[:33] + struct.pack(f">I4s{len(data)}sI", len(data), name, data, checksum) + png[33:]


def claiming(width, height):
    """A PNG whose header alone is that large."""
    png = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def universal_vtt(picture, across=20, down=10, **changes):
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": across, "y": down}}
    document = {
        "format": 0.3,
        "resolution": resolution | {"pixels_per_grid": 10},
        "line_of_sight": [[{"x": 1, "y": 1}, {"x": 3, "y": 1}]],
        "portals": [],
        "lights": [],
        "image": b64encode(picture).decode(),
    }
    return json.dumps(document | changes, indent="\t")


def converted(content, side=100):
    """What the converter makes of it, but in this process, which is quicker."""
    file = io.BytesIO(content)
    image = finishing.finish(decoding.decode(file, kinds.identify(file), side))
    return Image.open(io.BytesIO(encoding.compress(image)))
