"""Turns a posted form into a command. The command's own types say what is valid."""

import re
from dataclasses import fields
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from django.http import QueryDict
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from combat.rules import formats
from combat.rules.commands import Command, Refused, gettext_noop
from combat.services import Ticket

_KEY = re.compile(r"[\w-]{8,64}", re.ASCII)
_VERSION = re.compile(r"[0-9]{1,15}")

_TOO_LONG = gettext_noop("“%(field)s” is too long: the limit is %(max_length)s.")
_PROBLEMS = {
    "missing": gettext_noop("“%(field)s” is missing."),
    "too_short": gettext_noop("“%(field)s” is missing."),
    "string_too_long": _TOO_LONG,
    "too_long": _TOO_LONG,
    "int_parsing": gettext_noop("“%(field)s” must be a whole number."),
    "greater_than_equal": gettext_noop("“%(field)s” must be at least %(ge)s."),
    "less_than_equal": gettext_noop("“%(field)s” must be at most %(le)s."),
}
_INVALID = gettext_noop("“%(field)s” has a value that is not allowed.")


def read_ticket(posted: QueryDict) -> Ticket:
    version, key = posted.get("_version", ""), posted.get("_key", "")
    if not (_VERSION.fullmatch(version) and _KEY.fullmatch(key)):
        raise Refused(gettext_noop("That form is incomplete. Reload the page and try again."))
    return Ticket(int(version), key)


def read_command(kind: type[Command], posted: QueryDict) -> Command:
    values: dict[str, Any] = {}
    for name, many in _shape(kind).items():
        given = [text for value in posted.getlist(name) if (text := value.strip())]
        if any("\0" in text for text in given):
            raise Refused(_INVALID, field=name)
        if given:
            values[name] = given if many else given[-1]
    try:
        return formats.load(kind, values)
    except ValidationError as error:
        raise _refusal(error.errors()[0]) from None


@cache
def _shape(kind: type[Command]) -> dict[str, bool]:
    """Each field, and whether it takes several values."""
    hints = get_type_hints(kind)
    return {field.name: _is_many(hints[field.name]) for field in fields(kind)}


def _is_many(hint: Any) -> bool:
    origin = get_origin(hint)
    if origin in (list, tuple, set, frozenset):
        return True
    inner = get_args(hint)[:1] if origin is Annotated else get_args(hint)
    return any(map(_is_many, inner))


def _refusal(problem: ErrorDetails) -> Refused:
    field = str(problem["loc"][0]).replace("_", " ") if problem["loc"] else ""
    return Refused(_PROBLEMS.get(problem["type"], _INVALID), field=field, **problem.get("ctx", {}))
