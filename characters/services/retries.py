"""Makes a form that is sent twice write once. A table's commands have their own keys."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.core.cache import cache
from django.utils.crypto import salted_hmac

from characters.models import Campaign
from characters.services.transactions import writing

REMEMBERED_SECONDS = 3600

T = TypeVar("T")


def unless_repeated(campaign: Campaign, receipt: str, write: Callable[[], T]) -> T:
    """Run `write` with the campaign locked, or return what it gave for this receipt before.

    An empty receipt is not remembered, nor is a result of None.
    """
    key = salted_hmac(__name__, f"{campaign.key} {receipt}").hexdigest()
    result: T | None = None
    try:
        with writing(campaign):
            if receipt and (known := cache.get(key)) is not None:
                return cast(T, known)
            result = write()
            # Before the lock is freed, since the double may be waiting for it.
            if receipt:
                cache.set(key, result, REMEMBERED_SECONDS)
            return result
    except Exception:
        if result is not None:
            cache.delete(key)
        raise
