"""Keeps a page's commands in the order tapped, when one that it gave up on arrives after all."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.core.cache import cache

from characters.access import Visitor
from characters.services.transactions import writing
from combat.models import Table
from combat.rules.commands import Refused, gettext_noop

# No request is on its way for longer, and nobody taps in more pages at once.
REMEMBERED_SECONDS = 3600
MAX_PAGES = 8


@dataclass(frozen=True)
class Order:
    """The page that sent a command, and a number that rises with each of its taps."""

    page: str
    number: int


@contextmanager
def in_order(visitor: Visitor, order: Order | None, key: str) -> Iterator[None]:
    """Lock the campaign for a command, or raise Refused if a newer one from its page came first.

    A retry of what was carried out under this request `key` is let through, to be told so.
    """
    if order is None:
        yield
        return
    name = f"order:{visitor.campaign.key}:{visitor.sender}"
    with writing(visitor.campaign):
        pages: dict[str, int] = cache.get(name, {})
        if order.number >= pages.pop(order.page, 0):
            latest = [*pages.items(), (order.page, order.number)][-MAX_PAGES:]
            cache.set(name, dict(latest), REMEMBERED_SECONDS)
        elif not Table(pk=visitor.campaign.pk).has_run(f"{visitor.sender}/{key}"):
            raise Refused(gettext_noop("A newer tap arrived first, so this one was left out."))
        yield
