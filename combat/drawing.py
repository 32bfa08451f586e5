"""Renders the templates that every push waits for."""

from functools import cache
from typing import Any

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString


def draw(name: str, values: dict[str, Any]) -> SafeString:
    """On one line: indentation is a third of a screen, and no pushed element keeps white space.

    Numbers are not localised. They are small and whole, or coordinates, and it is slow.
    """
    html = _template(name).render(Context(values, use_l10n=False))
    return SafeString(" ".join(filter(None, map(str.strip, html.split("\n")))))


@cache
def _template(name: str) -> Template:
    return Engine.get_default().get_template(name)
