"""What happens before the first request: check the services, back up, migrate."""

import os
import sys

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection

from characters.services.accounts import owner_link
from config.backups import archive, running, schema


def prepare() -> str | None:
    """Make the database ready, and return the first owner's link if there is no owner yet."""
    check_data_folder()
    try:
        with running.maintenance():
            _check_redis()
            check_database()
            _migrate()
            return owner_link()
    except (Error, OSError) as error:
        raise CommandError(f"Cannot prepare the database: {one_line(error)}") from None
    finally:
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]


def check_data_folder() -> None:
    folder = settings.FRAY_DATA
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise CommandError(f"Cannot write to the data folder {folder}. Set FRAY_DATA to another.")


def check_database() -> None:
    """Connect once without the pool, which would retry for a while and then hide the cause."""
    if connection.vendor != "postgresql":
        return
    import psycopg

    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        raise CommandError(f"Cannot reach PostgreSQL at DATABASE_URL: {one_line(error)}") from None


def one_line(error: Exception) -> str:
    return " ".join(str(error).split())


def _check_redis() -> None:
    if settings.REDIS_URL:
        from config.hosting.redis import trouble

        if error := trouble():
            raise CommandError(f"Cannot reach Redis at REDIS_URL: {one_line(error)}")


def _migrate() -> None:
    applied = schema.applied()
    if unknown := schema.unknown(applied):
        raise CommandError(
            f"A newer Fray has changed this database ({unknown}). Upgrade Fray, or restore a "
            f"backup from {settings.FRAY_DATA / 'backups'}."
        )
    if not schema.pending():
        return
    if applied:
        kept = archive.new_path("before-upgrade")
        archive.write(kept)
        sys.stdout.write(f"Upgrading the database. Backed up first to {kept}\n")
    call_command("migrate", interactive=False, verbosity=0)
