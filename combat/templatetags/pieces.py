"""Parts of a screen that are drawn once, and then reused."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from combat.drawing import draw

KEPT_PIECES = 4096

register = template.Library()


class _Address(NamedTuple):
    """All that the `command` and `panel` tags need of a table."""

    url: Hashable


@register.simple_tag
def piece(name: str, /, **values: Hashable) -> SafeString:
    """Draw a partial from these values alone, or reuse the drawing made from the same ones.

    Most of a screen is the same as in the last push, and as on the next player's phone. The
    partial sees nothing else, so it cannot carry one viewer's secret to another.
    """
    return _drawn(name, get_language(), *values.items())


@lru_cache(maxsize=KEPT_PIECES)
def _drawn(name: str, language: str, *values: tuple[str, Hashable]) -> SafeString:
    context = dict(values)
    return draw(name, {**context, "table": _Address(context.get("url"))})
