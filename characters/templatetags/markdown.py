"""What people type, shown as Markdown: `markdown` for a text, `markdown_line` for chat."""

import re
import threading
from collections.abc import Iterator
from functools import lru_cache, partial

from django import template
from django.utils.html import format_html, linebreaks
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from characters.limits import MAX_NOTES

register = template.Library()

# Past any of these, a text is shown as typed. Short rows are padded to the table's width, so a
# small text can ask for many cells.
MAX_LENGTH = 2 * MAX_NOTES
MAX_CELLS = 10_000
MAX_BRACKETS = 1000
MAX_DEPTH = 8

_SCHEMES = ("http://", "https://", "mailto:")
# A table's address is a secret, so no link says where it was followed from.
_LINK = {"target": "_blank", "rel": "noopener noreferrer nofollow"}
_TIMES = r"(?<=[^\W_]|\))\*(?=[^\W_]|\()|(?<=\d)\*\*(?=\d)"
_BACKSLASH = r"\\(?![*`~\[])_?"
_TOO_DEEP = re.compile(
    rf"^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){{{MAX_DEPTH + 1}}}", re.MULTILINE
)
_FENCED = re.compile("<pre>.*?</pre>", re.DOTALL)
_UNDER_A_HEADER = re.compile(r"^[-:|> \t\r]+$", re.MULTILINE)


class _Parser(MarkdownIt):
    def __init__(self, literal: str, without: list[str]) -> None:
        super().__init__("js-default", {"breaks": True, "linkify": True, "maxNesting": 30})
        # An indented line, one above dashes and "[door]: locked" are meant as they are typed.
        self.disable(["image", "code", "lheading", "reference", *without])
        assert self.linkify
        self.linkify.set({"fuzzy_link": False})
        self.inline.ruler.before("escape", "literal", partial(_keep, re.compile(literal)))
        self.core.ruler.push("fit", _fit)

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(_SCHEMES)

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return link


def _keep(literal: re.Pattern[str], state: StateInline, silent: bool) -> bool:
    found = literal.match(state.src, state.pos, state.posMax)
    if found:
        if not silent:
            state.pending += found[0]
        state.pos = found.end()
    return bool(found)


def _fit(state: StateCore) -> None:
    """Make the tokens fit for a page that has its own outline, and allows no inline style."""
    for token in _walk(state.tokens):
        if token.type == "link_open":
            token.attrs.update(_LINK)
        elif token.type in {"heading_open", "heading_close"}:
            token.tag = "p"
            token.attrs = {"class": "heading"} if token.nesting > 0 else {}
        elif token.type in {"th_open", "td_open"}:
            token.attrs = {}
        elif token.type == "fence":
            token.info = ""


def _walk(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from token.children or ()


_TEXT = _Parser(_TIMES, without=[])
_LINE = _Parser(f"{_TIMES}|{_BACKSLASH}", without=["entity"])
# The finder of bare addresses keeps its place in itself.
_parsing = threading.Lock()


def _is_tame(text: str) -> bool:
    if len(text) > MAX_LENGTH or text.count("[") > MAX_BRACKETS or _TOO_DEEP.search(text):
        return False
    columns = max((line.count("|") for line in _UNDER_A_HEADER.findall(text)), default=0)
    return columns * text.count("\n") <= MAX_CELLS


@lru_cache(maxsize=256)
def _text(text: str) -> SafeString:
    if not _is_tame(text):
        return mark_safe(linebreaks(text, autoescape=True))  # noqa: S308
    with _parsing:
        html = _TEXT.render(text)
    # A screen is pushed on one line.
    return mark_safe(_FENCED.sub(lambda code: code[0].replace("\n", "&#10;"), html))  # noqa: S308


@register.filter
def markdown(text: str | None) -> str:
    """A block of its own, so never inside a <p>. Empty for an empty text."""
    return format_html('<div class="prose typed">{}</div>', _text(str(text))) if text else ""


@register.filter
def markdown_start(text: str, length: int) -> SafeString:
    """For a list. Only a little more than it shows is parsed, enough to close what is open."""
    return mark_safe(Truncator(markdown(text[: 3 * length])).chars(length, html=True))  # noqa: S308


@register.filter
def markdown_line(text: str) -> SafeString:
    """Emphasis, code and links only: what starts a line, such as "1." or "-", stays as typed."""
    with _parsing:
        html: str = _LINE.renderInline(str(text))
    return mark_safe(html.replace("\n", ""))  # noqa: S308
