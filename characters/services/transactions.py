"""The one way to open a transaction that writes, and one for a long read."""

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


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read inside sees the same moment, and no writer waits."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # Not `atomic`, which is set to take the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
