"""Whatever wrote a picture, it comes out as it looked."""

import io
import random
import zlib

import pytest
from PIL import Image, ImageCms, ImageDraw, ImageOps, ImageStat

from characters.pictures import kinds, own
from characters.pictures.terms import PictureError
from tests.pictures import files
from tests.pictures.files import BLUE, RED, converted, exif, halves, saved, with_chunk

KINDS = ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP"]
WITH_EXIF = KINDS[:4]


def ends(image):
    """The colours near its top left and bottom right corners."""
    return image.getpixel((3, 3)) + image.getpixel((image.width - 4, image.height - 4))


def about(*colours):
    return pytest.approx(sum(colours, ()), abs=12)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("size", "stored"), [((80, 40), (80, 40)), ((457, 903), (51, 100))])
def test_a_picture_is_scaled_down_and_never_up(kind, size, stored):
    image = converted(saved(halves(size), kind))
    assert (image.format, image.size, ends(image)) == ("WEBP", stored, about(RED, BLUE))


def test_strips_leave_no_seam():
    slope = Image.linear_gradient("L").resize((333, 1001))
    image = converted(saved(slope, "BMP"), side=400).convert("L")
    column = [image.getpixel((60, row)) for row in range(400)]
    assert column == pytest.approx([row * 255 / 399 for row in range(400)], abs=4)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "AVIF", "GIF", "MPO"])
def test_an_animation_or_a_phones_several_frames_give_the_first(kind):
    later = [Image.new("RGB", (240, 120), "green")]
    image = converted(saved(halves((240, 120)), kind, save_all=True, append_images=later))
    assert (image.size, ends(image), image.n_frames) == ((100, 50), about(RED, BLUE), 1)


def test_a_progressive_jpeg_is_read():
    assert ends(converted(saved(halves((800, 400)), "JPEG", progressive=True))) == about(RED, BLUE)


@pytest.mark.parametrize("kind", WITH_EXIF)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_out_upright(kind, orientation):
    image = halves()
    image.paste("white", (0, 0, 20, 20))
    image.getexif()[0x0112] = orientation
    result = converted(saved(image, kind, exif=image.getexif().tobytes()))
    upright = ImageOps.exif_transpose(image)
    assert result.size == upright.size
    for seen in (lambda each: each, ImageOps.mirror):
        assert ends(seen(result)) == about(ends(seen(upright)))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize(
    "metadata",
    [
        exif(files.TURNED, files.RESOLUTION_AS_TEXT),
        exif(files.TURNED, files.GPS_BEYOND_THE_END),
        exif(files.MAKER_BEYOND_THE_END, files.TURNED),
        exif(files.TURNED, claimed=9),
        exif(files.TURNED_AS_LONG),
        exif(files.TURNED_AS_TEXT),
    ],
    ids=["resolution", "gps", "maker", "count", "long", "text"],
)
def test_a_photo_with_faulty_exif_comes_out_upright(kind, metadata):
    image = converted(saved(halves(), kind, exif=metadata))
    assert (image.size, ends(image)) == ((40, 80), about(RED, BLUE))


@pytest.mark.parametrize("fault", [b"\x01\x1a\0\x02", b"XX\0*"], ids=["type", "header"])
def test_an_avif_with_faulty_exif_comes_out_upright(fault):
    metadata = Image.Exif()
    metadata.update({0x0112: 6, 0x011A: 72})
    sound = b"MM\0*" if fault.endswith(b"*") else b"\x01\x1a\0\x05"
    content = saved(halves(), "AVIF", exif=metadata)
    assert content.count(sound) == 1
    image = converted(content.replace(sound, fault))
    assert (image.size, ends(image)) == ((40, 80), about(RED, BLUE))


@pytest.mark.parametrize(
    "content",
    [
        saved(halves(), "JPEG", exif=b"Exif\0\0nonsense"),
        saved(halves(), "JPEG", exif=exif((0x0112, 3, 1, b"\x63"))),
        saved(halves(), "JPEG", xmp=b"<x:xmpmeta \xff"),
        saved(halves(), "JPEG") + b"a motion photo's video",
        saved(halves(), "JPEG", extra=b"\xff\xe2\0\x0aMPF\0junk"),
        *(saved(halves(), kind, icc_profile=b"nonsense" * 30) for kind in WITH_EXIF),
        with_chunk(saved(halves(), "PNG"), b"tEXt", b"Title\0Cellar", checksum=0),
        with_chunk(saved(halves(), "PNG"), b"iCCP", b"sRGB\0\0not deflated"),
        with_chunk(saved(halves(), "PNG"), b"zTXt", b"Layers\0\0" + zlib.compress(b"a" * 2**24)),
        with_chunk(saved(halves(), "PNG"), b"pHYs", b"\1"),
    ],
    ids=lambda content: "",
)
def test_broken_metadata_is_ignored(content):
    image = converted(content)
    assert (image.size, ends(image)) == ((80, 40), about(RED, BLUE))


@pytest.mark.parametrize("kind", WITH_EXIF)
def test_no_metadata_survives(kind):
    metadata = Image.Exif()
    metadata[0x010E] = "home address"
    metadata.get_ifd(0x8825)[2] = (45, 30, 0)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    image = converted(saved(halves(), kind, exif=metadata, xmp=b"<a/>", icc_profile=profile))
    assert not {"exif", "xmp", "icc_profile"} & image.info.keys()
    assert own.recognise(image.fp.getvalue())


@pytest.mark.parametrize("kind", WITH_EXIF)
def test_a_colour_profile_is_applied(kind):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    assert ends(converted(saved(halves(), kind, icc_profile=swapped))) == about(BLUE, RED)


@pytest.mark.parametrize(
    ("kind", "mode", "colour"),
    [
        ("JPEG", "CMYK", (0, 0, 0, 127)),
        ("JPEG", "L", 128),
        ("PNG", "I;16", 32768),
        ("PNG", "LA", (0, 127)),
        ("PNG", "RGBA", (128, 128, 128, 255)),
        ("AVIF", "L", 128),
        ("GIF", "L", 128),
        ("BMP", "L", 128),
    ],
)
def test_grey_stays_grey_in_any_colour_mode(kind, mode, colour):
    pixel = converted(saved(Image.new(mode, (200, 200), colour), kind)).getpixel((9, 9))
    assert pixel == pytest.approx((128, 128, 128), abs=4)


def contrast(image, one, other):
    def light(at):
        return (image.convert("L").getpixel(at) / 255) ** 2.2 + 0.05

    return max(light(one), light(other)) / min(light(one), light(other))


def drawing(*inks, unseen=(0, 0, 0, 0)):
    image = Image.new("RGBA", (200, 200), unseen)
    for place, ink in enumerate(inks):
        ImageDraw.Draw(image).rectangle((20 + 100 * place, 20, 60 + 100 * place, 180), ink)
    return image


@pytest.mark.parametrize("ink", ["black", "white", "navy", "yellow"])
@pytest.mark.parametrize("form", ["PNG", "PNG LA", "PNG P", "WEBP", "AVIF", "GIF"])
def test_ink_on_a_transparent_ground_is_legible(ink, form):
    kind, _, mode = form.partition(" ")
    image = converted(saved(drawing(ink).convert(mode or "RGBA"), kind))
    assert image.mode == "RGB"
    assert contrast(image, (20, 50), (50, 50)) > 7


def test_black_and_white_ink_together_are_both_legible():
    image = converted(saved(drawing("black", "white"), "PNG"))
    assert min(contrast(image, (x, 50), (45, 50)) for x in (20, 70)) > 3


def test_the_ground_suits_the_outline_and_not_the_filling():
    room = drawing("black")
    room.paste("white", (26, 26, 55, 175))
    assert converted(saved(room, "PNG")).getpixel((60, 50)) == about((255, 255, 255))


def test_a_transparent_colour_key_counts_and_unseen_colours_do_not_bleed():
    keyed = drawing("black", unseen=(255, 0, 255, 255)).convert("RGB")
    red, green, _ = ImageStat.Stat(converted(saved(keyed, "PNG", transparency=(255, 0, 255)))).mean
    assert red == pytest.approx(green, abs=1)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0.01, 0.5, 0.9])
def test_a_file_cut_short_is_refused(kind, share):
    noise = Image.frombytes("RGB", (220, 220), random.Random(1).randbytes(3 * 220 * 220))
    content = saved(noise, kind, speed=10)
    with pytest.raises(PictureError, match=f"(?i)That {kind} picture is damaged or cut short"):
        converted(content[: int(len(content) * share)])


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_is_read_or_refused(kind):
    chance, sound = random.Random(2), saved(halves(), kind, exif=exif(files.TURNED))
    for _ in range(25):
        content = bytearray(sound)
        content[chance.randrange(min(len(content), 400))] = chance.randrange(256)
        try:
            outcome = converted(bytes(content)).format
        except PictureError:
            outcome = "refused"
        assert outcome in ("WEBP", "refused")


@pytest.mark.parametrize("size", [(10_001, 10_000), (30_001, 2), (60_000, 60_000)])
def test_too_many_pixels_are_refused_by_the_header(size):
    with pytest.raises(PictureError, match=f"is {size[0]} × {size[1]} pixels. Scale it down"):
        converted(files.claiming(*size))


@pytest.mark.parametrize(
    ("start", "named"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC photos. Export this one as JPEG"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "HEIC"),
        (b"%PDF-1.7\n", "PDF files. Export the page"),
        (b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- Inkscape -->\n<svg xmlns="">', "SVG"),
        (b"<!DOCTYPE html><html><svg>", "web page"),
        (b"8BPS\0\1", "PSD"),
        (saved(halves(), "TIFF"), "TIFF"),
        (b"\xff\x0a\0", "JPEG XL"),
        (b"\0\0\0\x18ftypmp42", "video"),
        (b"\x1a\x45\xdf\xa3", "video"),
        (b"PK\x03\x04", "ZIP"),
        (b"BMW owners meet at the cinema tonight", "not a whole PNG"),
        (b"", "not a whole PNG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_by_name(start, named):
    with pytest.raises(PictureError, match=named):
        kinds.identify(io.BytesIO(start))


def test_only_a_whole_bare_webp_is_taken_for_our_own():
    ours = saved(halves(), "WEBP")
    assert own.recognise(ours) == (ours, 80, 40, {})
    clear = saved(drawing("black"), "WEBP")
    others = [
        ours[:-2],
        ours + b"\0\0",
        ours[:23] + b"\0" + ours[24:],
        ours[:20] + b"\xf0\xff\xff" + ours[23:],
        clear[:24] + b"\xff\xff" + clear[26:],
        saved(halves(), "WEBP", exif=exif(files.TURNED)),
        saved(halves(), "WEBP", lossless=True),
    ]
    assert [own.recognise(each) for each in others] == [None] * len(others)
