"""Parts of a screen that are drawn once, and then reused."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, NamedTuple

from django import template
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.template.context import Context
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from combat import drawing

# Enough for some 60 busy tables.
KEPT_PIECES = 12_000

register = template.Library()


class _Address(NamedTuple):
    """All that the `command` and `panel` tags need of a table."""

    url: Hashable


class Piece(template.Node):
    def __init__(self, name: str, values: dict[str, FilterExpression]) -> None:
        self.name, self.keys = name, tuple(values)
        self.values = list(values.values())

    def render(self, context: Context) -> SafeString:
        language = getattr(context, "language", None) or get_language()
        values = [each.resolve(context) for each in self.values]
        return _drawn(self.name, language, self.keys, *values)


@register.tag
def piece(parser: Parser, token: Token) -> Piece:
    """`{% piece "file.html#partial" name=value %}` draws it from those hashable values alone.

    It reuses the drawing made from the same ones: most of a screen is as in the last push, and as
    on the next player's phone. It sees nothing else, so it cannot carry a secret to another viewer.
    """
    _, name, *bits = token.split_contents()
    return Piece(name.strip('"'), token_kwargs(bits, parser))


@lru_cache(maxsize=KEPT_PIECES, typed=True)
def _drawn(name: str, language: str, keys: tuple[str, ...], *values: Hashable) -> SafeString:
    context: dict[str, Any] = dict(zip(keys, values, strict=True))
    context["table"] = _Address(context.get("url"))
    return drawing.draw(name, context, language)


@register.simple_tag(takes_context=True)
def part(context: Context, name: str) -> SafeString:
    """A partial of the rule set's screen for this role, such as `status`."""
    return drawing.template(f"{context['table'].screen}#{name}").render(context)
