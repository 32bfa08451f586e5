"""Bytes to text, whatever program saved them."""

import re

import chardet

from characters.limits import MB
from characters.statblocks.reading import MAX_BYTES, MAX_LINES, UnreadableError
from characters.untranslated import gettext_noop

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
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


def decode(source: str | bytes) -> str:
    """Text with plain line ends, and no character that a database would refuse."""
    if len(source) > MAX_BYTES:
        raise UnreadableError(
            gettext_noop("That is more than %(limit)s MB. Split it into smaller files."),
            limit=MAX_BYTES // MB,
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
    if raw.startswith(_DOCUMENTS):
        raise UnreadableError(
            gettext_noop("That is not a text file. Copy its text and paste it, or save it as CSV.")
        )
    found = chardet.detect(raw, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
    return raw.decode(found["encoding"] or "utf-8", "replace")
