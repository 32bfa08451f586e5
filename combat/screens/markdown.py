"""Fray's own HTML as Markdown. Only its tags become markup: all text is escaped."""

import html
import re
from html.parser import HTMLParser

from characters.services.pacing import give_way

_HEADINGS = {"h1": "# ", "h2": "## ", "h3": "### "}
_BREAKS = {"p", "div", "br", "tr", "ul", "ol", "li", *_HEADINGS}
_BOLD = {"b", "strong"}
# Control characters, and those that reverse the direction of what follows.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Inline markup, and what turns a bare address into a link.
_INLINE = re.compile(r"[\\`*_\[\]{}#|~^$@]|:(?=\S)|(?<=www)\.|==", re.IGNORECASE)
# What opens a list or underlines a heading.
_OPENING = re.compile(r"^([0-9]+(?=[.)])|(?=[-+=]))")


def escape(text: str) -> str:
    """Not every dialect lets a backslash escape HTML, so entities do that."""
    spaced = re.sub(r"\s+", " ", _UNPRINTABLE.sub(" ", text))
    return html.escape(_INLINE.sub(r"\\\g<0>", spaced), quote=False)


def from_html(source: str) -> str:
    """Headings, paragraphs, bold, and lists. A list within an item becomes lines of that item.

    `data-picture` on a tag starts its line with the picture that the file defines by that label.
    """
    writer = _Writer()
    writer.feed(source)
    writer.close()
    return "".join(writer.written).lstrip() + "\n" if writer.written else ""


class _Writer(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.written: list[str] = []
        # The line so far, as runs of text that are bold or not.
        self._runs: list[tuple[bool, str]] = []
        self._opening = "\n\n"
        self._bold = self._depth = 0
        self._listing = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BREAKS:
            self._end_line()
        self._bold += tag in _BOLD
        self._depth += tag == "li"
        if tag in _HEADINGS and not self._depth:
            self._opening = f"\n\n{_HEADINGS[tag]}"
        elif tag == "li" and self._depth == 1:
            self._opening = "\n- " if self._listing else "\n\n- "
        if label := dict(attrs).get("data-picture"):
            self._opening += f"![][{label}] "

    def handle_endtag(self, tag: str) -> None:
        if tag in _BREAKS:
            self._end_line()
        self._bold -= tag in _BOLD
        self._depth -= tag == "li"
        if tag in _BREAKS and not self._depth:
            self._opening = "\n\n"

    def handle_data(self, data: str) -> None:
        if data.isspace() and not self._runs:
            return
        bold = self._bold > 0
        if self._runs and self._runs[-1][0] == bold:
            data = self._runs.pop()[1] + data
        self._runs.append((bold, data))

    def _end_line(self) -> None:
        if not self._runs:
            return
        give_way()
        line = " ".join("".join(_mark(*run) for run in self._runs).split())
        self._runs = []
        if line:
            self.written += [self._opening, _OPENING.sub(r"\1\\", line)]
            self._listing = self._depth > 0
            self._opening = "  \n  " if self._depth else "\n\n"


def _mark(bold: bool, text: str) -> str:
    escaped = escape(text)
    return re.sub(r"\S(.*\S)?", r"**\g<0>**", escaped) if bold else escaped
