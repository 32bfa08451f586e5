"""The one way to open a transaction that writes."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection, transaction

from characters.models import Campaign

_sqlite_writer = threading.RLock()


@contextmanager
def writing(campaign: Campaign | None = None) -> Iterator[None]:
    """A transaction in which nobody else changes this campaign.

    SQLite's immediate transactions already exclude each other; the lock only queues them more
    fairly than its busy loop. Enter this before any other transaction opens, or the two deadlock.
    """
    if connection.vendor == "sqlite":
        with ExitStack() as turn:
            turn.enter_context(_sqlite_writer)
            with transaction.atomic():
                # The next writer need not wait while this one's change is announced.
                transaction.on_commit(turn.close)
                yield
        return
    with transaction.atomic():
        if campaign is not None:
            list(Campaign.objects.filter(pk=campaign.pk).select_for_update().values("pk"))
        yield
