"""What the rule sets' own wording is built from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import gettext

from combat.selectors.names import abridged, shortened

# Beyond this many, a list of names on a screen ends in a count.
MAX_LISTED = 4


class Badge(NamedTuple):
    """A tag on a row. `tone` is its CSS class."""

    text: str
    tone: str = ""


def glossary(terms: Mapping[str, object]) -> Callable[[str], str]:
    """A rule set's `term` filter, which gives its word for a name in the reader's language."""

    def term(name: str) -> str:
        return str(terms.get(name, name))

    return term


def worded(message: str, /, **values: str | int) -> SafeString:
    """A translated message that holds markup, filled in as `blocktranslate` does."""
    escaped = {key: conditional_escape(str(each)) for key, each in values.items()}
    return SafeString(message % escaped)


def listed(names: Iterable[str]) -> str:
    """Such as “Isa, Guard 1, 2 and 3”, so that a crowd does not fill the log."""
    return str(get_text_list(abridged(names), gettext("and")))


def few(names: Sequence[str]) -> str:
    """`listed`, cut short enough for a row."""
    short = [shortened(name) for name in names]
    if len(short) <= MAX_LISTED:
        return listed(short)
    first = abridged(short[: MAX_LISTED - 1])
    return f"{', '.join(first)} +{len(short) - len(first)}"
