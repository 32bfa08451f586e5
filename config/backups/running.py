"""Who is using the data folder. The system frees these locks when a process dies."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

MAINTENANCE_WAIT_SECONDS = 60
POSTGRES_NAME = "fray-server"


@contextmanager
def maintenance() -> Iterator[None]:
    """Only one process at a time migrates, restores or becomes a server."""
    lock = FileLock(_folder() / "maintenance.lock")
    try:
        lock.acquire(timeout=MAINTENANCE_WAIT_SECONDS)
    except Timeout:
        raise CommandError("Another Fray is restoring or upgrading this data. Try later.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def serving() -> Iterator[None]:
    """Held by each server process for as long as it lives."""
    with ExitStack() as held:
        mark = _folder() / f"server-{uuid4().hex}.lock"
        held.callback(mark.unlink, missing_ok=True)
        with maintenance():
            _live_marks()
            held.enter_context(FileLock(mark))
        if connection.vendor == "sqlite":
            # Each request has its own connection, and the last one to close folds the write-ahead
            # log into the database. This idle one spares every request that work.
            idle = held.enter_context(closing(sqlite3.connect(connection.settings_dict["NAME"])))
            idle.execute("PRAGMA schema_version").fetchall()
        else:
            os.environ["PGAPPNAME"] = POSTGRES_NAME
        yield


def server_is_running() -> bool:
    """Ask inside `maintenance()`. PostgreSQL also knows of servers on other machines."""
    if _live_marks():
        return True
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = %s",
            [POSTGRES_NAME],
        )
        return cursor.fetchone() is not None


def _live_marks() -> list[Path]:
    """The marks of running servers. Those that killed servers left are cleared away."""
    live = []
    for mark in _folder().glob("server-*.lock"):
        try:
            with FileLock(mark, timeout=0):
                pass
            mark.unlink(missing_ok=True)
        except Timeout:
            live.append(mark)
    return live


def _folder() -> Path:
    folder: Path = settings.FRAY_DATA / "locks"
    folder.mkdir(exist_ok=True)
    return folder
