"""Comparing, finding and ordering what people have named.

All of it is done here and none in SQL. SQLite knows the case of ASCII letters only, PostgreSQL
follows the locale of its server, and neither ignores accents.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.db.models import Case, Model, QuerySet, When
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)

# What a paste from a PDF or a web page brings along unseen.
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not take apart, as a keyboard without them spells them.
_RESPELLED = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i"}


def caseless(name: str) -> str:
    """Equal for two spellings of one name: in any case, spacing or Unicode form."""
    if not name.isascii():
        parts = unicodedata.normalize("NFKD", _UNSEEN.sub("", name).replace("\u2019", "'"))
        name = unicodedata.normalize("NFKD", parts.casefold())
    return " ".join(name.lower().split())


def plain(text: str) -> str:
    """`caseless` without accents, to search and sort by. Pêcheur and Pécheur remain two names."""
    text = caseless(text)
    if not text.isascii():
        text = _ACCENTS.sub("", text)
        for letter, spelling in _RESPELLED.items():
            text = text.replace(letter, spelling)
    return text


def called(rows: QuerySet[M], name: str, field: str = "name") -> list[int]:
    """The rows of this name, oldest first: those spelled most like it, and no others."""
    wanted = plain(name)
    alike = sorted(row for row in rows.values_list("pk", field) if plain(row[1]) == wanted)
    for spelling in (str, caseless):
        if closer := [pk for pk, stored in alike if spelling(stored) == spelling(name)]:
            return closer
    return [pk for pk, _stored in alike]


def matching(rows: QuerySet[M], query: str, fields: Sequence[str] = ("name",)) -> list[int]:
    """The rows with every word of the query in one of the fields, in the order of the first.

    A field may be a related row's, such as `attacks__name`.
    """
    words = set(plain(query).split())
    # Afresh, or a filter on some of a row's parts would hide the others.
    rows = rows.model._base_manager.filter(pk__in=rows.values("pk")).order_by()
    names = {pk: plain(name) for pk, name in rows.values_list("pk", fields[0])}
    found = {word: {pk for pk, name in names.items() if word in name} for word in words}
    # One at a time: a join of all the parts would multiply their rows.
    for field in fields[1:] if words else ():
        for pk, text in rows.values_list("pk", field).iterator():
            if text := plain(text or ""):
                for word in words:
                    if word in text:
                        found[word].add(pk)
    return sorted(set(names).intersection(*found.values()), key=lambda pk: (names[pk], pk))


def ordered(rows: QuerySet[M], *fields: str) -> list[int]:
    """Like `order_by`, but with text in the order of a dictionary. Empty values come first."""
    found = list(rows.order_by("pk").values_list("pk", *(name.lstrip("-") for name in fields)))
    for place, name in reversed(list(enumerate(fields, 1))):
        keys = {row[0]: _sort_key(row[place]) for row in found}
        found.sort(key=lambda row: keys[row[0]], reverse=name.startswith("-"))
    return [row[0] for row in found]


def _sort_key(value: object) -> tuple[bool, Any]:
    return value is not None, plain(value) if isinstance(value, str) else value


def among(rows: QuerySet[M], pks: Iterable[int]) -> QuerySet[M]:
    """However many they are: SQLite limits the parameters of a statement, but not its numbers."""
    listed = ", ".join(f"{pk:d}" for pk in pks)
    return rows.filter(pk__in=RawSQL(listed, ())) if listed else rows.none()  # noqa: S611


def picked(rows: QuerySet[M], pks: Sequence[int]) -> QuerySet[M]:
    """These rows in this order. For a page of them, not for thousands."""
    places = Case(*(When(pk=pk, then=place) for place, pk in enumerate(pks)), default=0)
    return among(rows, pks).order_by(places)


def by_name(rows: QuerySet[M], *fields: str) -> QuerySet[M]:
    """A short list in the order of `ordered`."""
    return picked(rows, ordered(rows, *fields or ("name",)))
