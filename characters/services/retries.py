"""Makes a form that is sent twice write once. A table's commands have their own keys."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.contrib.auth.models import User
from django.core.cache import cache
from django.utils.crypto import salted_hmac

from characters.models import Campaign
from characters.models.campaign import new_key
from characters.services.transactions import writing

REMEMBERED_SECONDS = 3600
KEY_LENGTH = len(new_key())

T = TypeVar("T")


def unless_repeated(
    lock: Campaign | User,
    receipt: str,
    write: Callable[[], T],
    holds: Callable[[T], bool] = lambda known: True,
) -> T:
    """Run `write`, or return what it gave for this receipt before if that still `holds`.

    `lock` is the campaign written to, or else the GM who writes. An empty receipt is not
    remembered, nor is a result of None.
    """
    result: T | None = None
    try:
        with writing(lock if isinstance(lock, Campaign) else None):
            if isinstance(lock, User):
                list(User.objects.filter(pk=lock.pk).select_for_update(no_key=True).values("pk"))
            if (known := remembered(receipt)) is not None and holds(known):
                return cast(T, known)
            result = write()
            # Before the lock is freed, since the double may be waiting for it.
            remember(receipt, result)
            return result
    except Exception:
        if result is not None:
            cache.delete(_key(receipt))
        raise


def remember(receipt: str, result: object) -> None:
    if receipt:
        cache.set(_key(receipt), result, REMEMBERED_SECONDS)


def remembered(receipt: str) -> Any:
    """What the write with this receipt gave, or None."""
    return cache.get(_key(receipt)) if receipt else None


def key_for(receipt: str) -> str:
    """Like `new_key`, but always the same for one receipt."""
    return _key(receipt)[:KEY_LENGTH]


def _key(receipt: str) -> str:
    return salted_hmac(__name__, receipt).hexdigest()
