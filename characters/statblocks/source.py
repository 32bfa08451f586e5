"""Bytes to text, whatever program saved them."""

import codecs
import re

from characters.statblocks.reading import MAX_BYTES, MAX_LINES, UnreadableError
from characters.untranslated import gettext_noop

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# PDF, zip (xlsx, docx, ods), old Office files, PNG, JPEG, gzip and RTF.
_DOCUMENTS = (
    b"%PDF",
    b"PK\3\4",
    b"\xd0\xcf\x11\xe0",
    b"\x89PNG",
    b"\xff\xd8",
    b"\x1f\x8b",
    b"{\\rtf",
)
_LINE_END = re.compile("\r*\n|[\r\v\f\x85\u2028\u2029]")
_CR_RUN = re.compile("\r{3,}")
UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,30}m")
_FENCED = re.compile(r"(\s*+)```[a-z]{0,12}(\n.*\n)```\s*+", re.DOTALL)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def decode(source: str | bytes) -> str:
    """Text with plain line ends, and no character that a database would refuse."""
    if len(source) > MAX_BYTES:
        raise UnreadableError(
            gettext_noop("That is more than %(limit)s MB. Split it into smaller files."),
            limit=MAX_BYTES // 2**20,
        )
    text = source if isinstance(source, str) else _from_bytes(source)
    text = _CR_RUN.sub(lambda run: "\n" * len(run[0]), text)
    text = UNSTORABLE.sub("", _COLOUR_CODE.sub("", _LINE_END.sub("\n", text)))
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1] + fenced[2]
    if text.count("\n") > MAX_LINES:
        raise UnreadableError(
            gettext_noop("That is more than %(limit)s lines. Split it into smaller files."),
            limit=MAX_LINES,
        )
    return text


def _from_bytes(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return raw.decode(encoding, "replace")
    head = raw[:2000]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > min(even, odd) * 4:
        return raw.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    if raw.startswith(_DOCUMENTS) or 0 in head.rstrip(b"\0"):
        raise UnreadableError(
            gettext_noop("That is not a text file. Copy its text and paste it, or save it as CSV.")
        )
    # Whatever is not UTF-8 is Windows-1252, which also mends a file joined from one of each.
    return _STRAY_BYTE.sub(_windows, raw.decode("utf-8", "surrogateescape"))


def _windows(stray: re.Match[str]) -> str:
    return bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace")
