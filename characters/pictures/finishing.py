"""Makes a decoded picture look the same everywhere: upright, in sRGB, and on a ground."""

import io
from contextlib import suppress

from PIL import Image, ImageChops, ImageCms, ImageFilter

from characters.pictures.decoding import Decoded

_UPRIGHT = {
    "2": Image.Transpose.FLIP_LEFT_RIGHT,
    "3": Image.Transpose.ROTATE_180,
    "4": Image.Transpose.FLIP_TOP_BOTTOM,
    "5": Image.Transpose.TRANSPOSE,
    "6": Image.Transpose.ROTATE_270,
    "7": Image.Transpose.TRANSVERSE,
    "8": Image.Transpose.ROTATE_90,
}

LIGHT_GROUND = (255, 255, 255)
DARK_GROUND = (24, 24, 24)
# Both black and white ink show on it.
MIDDLE_GROUND = (128, 128, 128)
# Ink is dark below the first brightness, and pale from the second.
_DARK, _PALE = 96, 176
# Less than this share of the ink is stray pixels.
_STRAY = 0.005


def finish(decoded: Decoded) -> Image.Image:
    """Each step replaces `decoded.image`, so that two copies at most are alive."""
    alpha = None
    if decoded.image.mode.endswith("a"):
        decoded.image = decoded.image.convert(decoded.image.mode.upper())
        alpha = decoded.image.getchannel("A")
        decoded.image = decoded.image.convert(decoded.image.mode[:-1])
    decoded.image = _in_srgb(decoded.image, decoded.profile)
    if alpha:
        decoded.image.paste(_ground(decoded.image, alpha), mask=ImageChops.invert(alpha))
    if decoded.orientation in _UPRIGHT:
        decoded.image = decoded.image.transpose(_UPRIGHT[decoded.orientation])
    return decoded.image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A profile that is broken, or made for another mode, counts as none."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, own, srgb, outputMode="RGB") or image
    return image if image.mode == "RGB" else image.convert("RGB")


def _ground(image: Image.Image, alpha: Image.Image) -> tuple[int, int, int]:
    """One that contrasts with the ink that touches it."""
    near_a_gap = alpha.filter(ImageFilter.BoxBlur(1)).point(lambda value: 255 * (value < 250))
    ink = alpha.point(lambda value: 255 * (value >= 32))
    brightness = image.convert("L").histogram(ImageChops.darker(near_a_gap, ink))
    stray = _STRAY * sum(brightness)
    if sum(brightness[_PALE:]) <= stray:
        return LIGHT_GROUND
    return DARK_GROUND if sum(brightness[:_DARK]) <= stray else MIDDLE_GROUND
