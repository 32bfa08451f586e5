"""Renders the templates that every push waits for, and keeps the rows and log entries."""

import re
from collections.abc import Hashable, Mapping
from functools import lru_cache

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from characters.services.pacing import give_way

# Enough for the screens of some 60 busy tables.
KEPT_DRAWINGS = 4000
# On both sides of a drawing that a browser may skip while its text is the same: see parts.js.
PART = "<!--part-->"

_OPENING = re.compile(r'<(\w+)[^>]*? id="[^"]')
_FIELD = re.compile(r'<(select|textarea|input(?! type="hidden"))')


def find(*names: str) -> Template:
    """The first of these templates or partials that exists."""
    return Engine.get_default().select_template(list(names))


def draw(template: Template, values: Mapping[str, object]) -> SafeString:
    """On one line: indentation is a third of a screen, and no pushed element keeps white space.

    Numbers are not localised: they are small and whole, or coordinates.
    """
    give_way()
    html = template.render(Context(dict(values), use_l10n=False))
    return SafeString(" ".join(filter(None, map(str.strip, html.split("\n")))))


def draw_once(template: Template, **values: Hashable) -> SafeString:
    """A whole row or log entry, drawn again only if these values or the language differ.

    The template sees nothing else, so a kept drawing cannot carry a secret to another viewer.
    """
    return _kept(template, get_language(), **values)


@lru_cache(maxsize=KEPT_DRAWINGS, typed=True)
def _kept(template: Template, language: str, /, **values: Hashable) -> SafeString:
    return delimited(draw(template, values))


def delimited(html: SafeString) -> SafeString:
    """Marks one element with an id, unless it has a field, whose value is not in its text."""
    opening = _OPENING.match(html)
    if not opening or _FIELD.search(html):
        return html
    depth = 0
    for tag in re.finditer(rf"<(/?){opening[1]}[ >]", html):
        depth += -1 if tag[1] else 1
        if not depth:
            whole = tag.end() == len(html)
            return SafeString(PART + html.replace(PART, "") + PART) if whole else html
    return html
