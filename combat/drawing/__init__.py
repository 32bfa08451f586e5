"""Renders the templates that every push waits for."""

from functools import cache
from typing import Any

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from combat.drawing.shortcuts import add_shortcuts


class _Context(Context):
    """Knows the active language, which is slow to ask for."""

    language: str


def draw(name: str, values: dict[str, Any], language: str = "") -> SafeString:
    """On one line: indentation is a third of a screen, and no pushed element keeps white space.

    Numbers are not localised. They are small and whole, or coordinates, and it is slow.
    """
    context = _Context(values, use_l10n=False)
    context.language = language or get_language()
    html = template(name).render(context)
    return SafeString(" ".join(filter(None, map(str.strip, html.split("\n")))))


@cache
def template(name: str) -> Template:
    engine = Engine.get_default()
    add_shortcuts(engine.get_template(name.partition("#")[0]).nodelist)
    return engine.get_template(name)
