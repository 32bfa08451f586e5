"""Markdown, HTML and the debris of PDFs, reduced to plain lines and three marks."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from characters.statblocks.words import seal, seal_quotes

# Control characters, which `source.decode` has removed from the text itself.
HEADING, BOLD, BULLET = "\x01", "\x02", "\x03"

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("\u00ad\u200b\u200c\u200e\u200f\u2060", ""),
        **dict.fromkeys("\u2010\u2011\u2212", "-"),
        **{chr(c): unicodedata.normalize("NFKC", chr(c)) for c in range(0xFB00, 0xFB07)},
        **{chr(c): unicodedata.normalize("NFKC", chr(c)) for c in range(0xFF01, 0xFF5F)},
    }
)
_TAG = re.compile(
    r"<(/?)(br|hr|p|div|li|ul|ol|tr|td|th|table|tbody|thead|h[1-6]|b|strong|i|em|u|a|span|small"
    r"|code|blockquote|details|summary|html|body)(?:\s[^<>]{0,300})?/?>",
    re.IGNORECASE,
)
_INLINE_TAGS = {"b": "**", "strong": "**", "td": " | ", "th": " | "} | dict.fromkeys(
    ("i", "em", "u", "a", "span", "small", "code"), ""
)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#[0-9]{2,5}|#x[0-9a-fA-F]{2,4});")
_LINK = re.compile(r"(!?)\[([^\[\]]{0,200})\]\((?![0-9]?d[0-9])(?:[^()]|\([^()]{0,80}\)){0,500}+\)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]")
_ATTRIBUTES = re.compile(r"\{[:#][^{}]{0,100}\}|<!--[^<>]{0,300}-->")
_ESCAPE = re.compile(r"\\([^\w\s]|_|$)")
_RULE = re.compile(r"[-=*_~`|: ]{3,}")
_OPENING = re.compile(
    r"(?:> ?)*+(?P<bullet>[-*+–—] |[•◦▪●‣·■►] ?|[0-9]{1,3}[.)] )?(?P<hashes>#{1,6}+(?![0-9]) ?)?"
)
_STRONG = re.compile(r"\*{2,}|_{2,}")
_EMPHASIS = re.compile(r"(?<![^\W_])[*_]|[*_](?![^\W_])|`")
_TIMES = re.compile(r"(?<=[0-9]) \* (?=d?[0-9])")
_ITALIC_LINE = re.compile(r"([*_])[^*_]+\1")
_FRONT_MATTER = re.compile(
    r"\s*+---[ \t]*\n(?:[a-z_-]+:.*\n|[ \t]+.*\n|- .*\n|\n){1,40}+---[ \t]*\n"
)
_TITLE = re.compile(r"^title:(.*)", re.MULTILINE)
_NUMBER_FIELD = re.compile(r"^hp:", re.MULTILINE)
_MARKS = str.maketrans({HEADING: "", BOLD: "", BULLET: "- "})


@dataclass(slots=True)
class Line:
    text: str
    number: int
    # Of a heading, from 1; else 0.
    level: int = 0
    italic: bool = False
    start: int = 0
    indent: int = 0
    # The index of the heading that it stands under, if any.
    under: int | None = None


class Page:
    """A source as one clean `text`, which remembers where each line came from."""

    def __init__(self, source: str) -> None:
        self._raw = source.split("\n")
        self.lines: list[Line] = []
        for number, text in _numbered(source):
            self._add(text, number)
        start = 0
        headings: list[int] = []
        for index, line in enumerate(self.lines):
            while line.level and headings and self.lines[headings[-1]].level >= line.level:
                headings.pop()
            line.under = headings[-1] if headings else None
            if line.level:
                headings.append(index)
            line.start = start
            start += len(line.text) + 1
        self._starts = [line.start for line in self.lines]
        self.text = "\n".join(line.text for line in self.lines)

    def index(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def original(self, start: int, end: int) -> str:
        """The source's own lines, or just this stretch where a line holds several blocks."""
        first = self.lines[self.index(start)]
        last = self.lines[self.index(max(start, end - 1))]
        raw = self._raw[first.number - 1 : last.number]
        if sum(map(len, raw)) > 3 * (end - start) + 500:
            return unmarked(self.text[start:end]).strip()
        return "\n".join(raw).strip()

    def _add(self, text: str, number: int) -> None:
        above = self.lines[-1] if self.lines else Line("", number)
        if _RULE.fullmatch(text):
            if "|" in text:
                return
            if text.startswith("==") and above.text and not above.level:
                above.text, above.level = f"{HEADING}{above.text}{HEADING}", 1
            text = ""
        line = _line(text, number, in_bracket=_closes(above.text, text))
        margin = self._raw[number - 1][:16].expandtabs(4)
        line.indent = len(margin) - len(margin.lstrip())
        if _bold_wraps(above, line):
            above.text = f"{above.text} {line.text}"
        elif line.text or above.text:
            self.lines.append(line)


def unmarked(text: str) -> str:
    return text.translate(_MARKS)


def tidy(text: str) -> str:
    """A spreadsheet's cell, which may have emphasis but no structure."""
    text = unicodedata.normalize("NFC", seal_quotes(text)).translate(_PLAIN)
    text = _EMPHASIS.sub("", _STRONG.sub("", text))
    return "\n".join(" ".join(line.split()) for line in text.split("\n"))


def _numbered(source: str) -> Iterator[tuple[int, str]]:
    skipped = 0
    if (front := _FRONT_MATTER.match(source)) and not _NUMBER_FIELD.search(front[0]):
        skipped, source = front[0].count("\n"), source[front.end() :]
        if title := _TITLE.search(front[0]):
            yield front[0].count("\n", 0, title.start()) + 1, "# " + title[1].strip(" \"'")
    source = seal_quotes(source)
    if not source.isascii():
        source = unicodedata.normalize("NFC", source).translate(_PLAIN)
    for number, raw in enumerate(source.split("\n"), skipped + 1):
        text = _ATTRIBUTES.sub("", raw) if "{" in raw or "<!" in raw else raw
        pieces = _TAG.sub(_tag, text).split("\n") if "<" in text else [text]
        for piece in [piece for piece in pieces if piece.strip()] or [""]:
            plain = _ENTITY.sub(_entity, piece) if "&" in piece else piece
            yield number, " ".join(plain.split())


def _tag(match: re.Match[str]) -> str:
    name = match[2].lower()
    if not match[1] and name[1:].isdigit():
        return f"\n{'#' * int(name[1])} "
    return "\n- " if name == "li" and not match[1] else _INLINE_TAGS.get(name, "\n")


def _entity(match: re.Match[str]) -> str:
    return html.unescape(match[0])


def _line(text: str, number: int, *, in_bracket: bool) -> Line:
    opening = None if in_bracket else _OPENING.match(text)
    text = text[opening.end() :] if opening else text
    if "[" in text:
        text = _WIKI_LINK.sub(r"\1", _LINK.sub(lambda link: "" if link[1] else link[2], text))
    if "\\" in text:
        text = _ESCAPE.sub(lambda found: seal(found[1]) if found[1] in "*_" else found[1], text)
    if " * " in text:
        text = _TIMES.sub(" × ", text)
    italic = bool(_ITALIC_LINE.fullmatch(text))
    text = _EMPHASIS.sub("", _STRONG.sub(BOLD, text)).strip()
    if opening and opening["hashes"]:
        title = text.rstrip("# ")
        return Line(f"{HEADING}{title}{HEADING}", number, opening["hashes"].count("#"))
    return Line(
        BULLET + text if opening and opening["bullet"] and text else text, number, 0, italic
    )


def _closes(above: str, text: str) -> bool:
    """Whether this line ends a bracket that the line above opened: then `- d10)` is no bullet."""
    close = text.find(")")
    return close >= 0 and "(" not in text[:close] and above.rfind("(") > above.rfind(")")


def _bold_wraps(above: Line, line: Line) -> bool:
    if len(above.text) > 300 or above.level or line.level or line.text.startswith((BULLET, BOLD)):
        return False
    return above.text.count(BOLD) % 2 == 1 and line.text.count(BOLD) % 2 == 1
