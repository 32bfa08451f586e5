"""Gives a parsed template quicker nodes for its commonest cases, and the same output.

Half of Django's rendering goes to cases that a table's screen rarely has: methods, dates, lazy
text. Each node here tries the plain case, and leaves any other to Django.
"""

from collections.abc import Iterator
from html import escape
from typing import Any

from django.template import Context, Node, NodeList, Variable
from django.template.base import FilterExpression, VariableNode, render_value_in_context
from django.template.smartif import TokenBase
from django.templatetags.i18n import TranslateNode
from django.utils.safestring import SafeString


class _Variable(Variable):
    def resolve(self, context: Any) -> Any:
        names: Any = self.lookups
        try:
            value = context[names[0]]
            for name in names[1:]:
                if value.__class__ is dict:
                    value = value[name]
                elif isinstance(value, tuple) or not hasattr(value, "__getitem__"):
                    value = getattr(value, name)
                else:
                    return super().resolve(context)
        except (KeyError, AttributeError):
            return super().resolve(context)
        return super().resolve(context) if callable(value) else value


class _Value(VariableNode):
    """`{{ value }}`"""

    def render_annotated(self, context: Context) -> str:
        value = self.filter_expression.resolve(context)
        if value.__class__ is SafeString:
            return value
        if value.__class__ is str and context.autoescape:
            return escape(value)
        if value.__class__ is int and context.use_l10n is False:
            return str(value)
        return render_value_in_context(value, context)


class _Phrase(Node):
    """`{% translate "…" %}`, worded once for each language."""

    child_nodelists = ()

    def __init__(self, node: TranslateNode) -> None:
        self._node = node
        self._worded: dict[str, str] = {}

    def render_annotated(self, context: Context) -> str:
        language = getattr(context, "language", None)
        if language is None:
            return self._node.render(context)
        if language not in self._worded:
            self._worded[language] = self._node.render(context)
        return self._worded[language]


def add_shortcuts(nodes: NodeList) -> None:
    for part in list(_parts(nodes, set())):
        if isinstance(part, NodeList):
            part[:] = map(_quicker, part)
        elif isinstance(part, FilterExpression) and _is_lookup(part.var):
            part.var = _Variable(part.var.var)


def _is_lookup(value: object) -> bool:
    return type(value) is Variable and bool(value.lookups) and not value.translate


def _quicker(node: Any) -> Any:
    if type(node) is VariableNode:
        return _Value(node.filter_expression)
    if type(node) is not TranslateNode or node.asvar or node.message_context:
        return node
    text = node.filter_expression
    return _Phrase(node) if getattr(text.var, "literal", None) and not text.filters else node


def _parts(part: object, seen: set[int]) -> Iterator[object]:
    """Every node list and expression at or below this, but for a translation's own."""
    if id(part) in seen or isinstance(part, TranslateNode):
        return
    seen.add(id(part))
    yield part
    if isinstance(part, Node | TokenBase):
        below = list(vars(part).values())
    elif isinstance(part, dict):
        below = list(part.values())
    else:
        below = list(part) if isinstance(part, list | tuple) else []
    for each in below:
        yield from _parts(each, seen)
