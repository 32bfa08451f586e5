"""Puts a backup in place. Nothing is replaced until all of it has been read and found whole."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from combat import services
from config.backups import archive, running, schema


def restore(path: Path) -> Path | None:
    """Returns where the data that it replaced is kept, if there was any."""
    with archive.read(path) as backup, running.maintenance():
        if running.server_is_running():
            raise CommandError("A Fray server is running on this data. Stop it, then restore.")
        if connection.vendor != "sqlite":
            return _replace_tables(backup)
        with tempfile.TemporaryDirectory(prefix=".restore-", dir=settings.FRAY_DATA) as aside:
            return _replace_file(backup, Path(aside) / "database")


def _load(backup: archive.Backup) -> None:
    schema.build(backup.manifest.migrations)
    with transaction.atomic():
        backup.load_rows()
    if connection.vendor == "postgresql":
        # All of this is one transaction, in which no table can be altered while a check waits.
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    call_command("migrate", interactive=False, verbosity=0)
    # Versions have gone back, so open pages must not trust the ones they hold.
    services.renew_epochs()


def _keep() -> Path | None:
    if not schema.applied():
        return None
    kept = archive.new_path("before-restore")
    archive.write(kept)
    return kept


def _replace_file(backup: archive.Backup, draft: Path) -> Path | None:
    live, *logs = running.database_files()
    with _connected_to(draft):
        _load(backup)
    try:
        kept = _keep()
    except (DatabaseError, CommandError):
        # Corrupt, or from a newer Fray: it cannot be archived, so its files are kept as they are.
        connection.close()
        kept = archive.new_path("before-restore").with_suffix("")
        kept.mkdir()
        for each in [*logs, live]:
            if each.exists():
                each.rename(kept / each.name)
    connection.close()
    # A leftover write-ahead log would be replayed into the new file.
    for log in logs:
        log.unlink(missing_ok=True)
    draft.replace(live)
    return kept


@contextmanager
def _connected_to(file: Path) -> Iterator[None]:
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = file
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual


def _replace_tables(backup: archive.Backup) -> Path | None:
    """PostgreSQL can drop and build tables in one transaction. Others' tables are left alone."""
    applied = schema.applied()
    if unknown := schema.unknown(applied):
        raise CommandError(
            f"A newer Fray has changed this database ({unknown}), so this one cannot keep what "
            "it would replace. Point DATABASE_URL at an empty database, then restore."
        )
    kept = _keep()
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            for table in [*schema.tables(applied), "django_migrations"]:
                cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")
            _load(backup)
    except CommandError:
        if kept:
            kept.unlink()
        raise
    return kept
