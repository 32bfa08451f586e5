"""Reads the optional field that says where a command comes among its page's taps."""

import re

from django.http import QueryDict

from combat.forms.commands import INCOMPLETE
from combat.rules.commands import Refused
from combat.services.ordering import Order

_ORDER = re.compile(r"([\w-]{8,64})\.([0-9]{1,15})", re.ASCII)


def read_order(posted: QueryDict) -> Order | None:
    if "_order" not in posted:
        return None
    if not (found := _ORDER.fullmatch(posted.get("_order", ""))):
        raise Refused(INCOMPLETE)
    return Order(found[1], int(found[2]))
