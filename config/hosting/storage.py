"""Whether Fray can store anything, and if not, which path is at fault and why."""

import os
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import connection

from config.backups import running


def trouble() -> str:
    """A sentence about the data folder or its database file, or "" if both can be written."""
    folder: Path = settings.FRAY_DATA
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"?")
    except OSError as error:
        return f"Cannot write to the data folder {folder}: {cause(error)}."
    if connection.vendor == "sqlite":
        for file in running.database_files():
            # Not tried by opening it: closing any handle drops all of this process's locks on it.
            if file.exists() and not os.access(file, os.W_OK):
                return f"Cannot write to {file}: it is read-only, or belongs to another user."
    return ""


def cause(error: Exception) -> str:
    """In the system's or the database's own words, on one line and with no full stop."""
    said = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return " ".join(said.split()).rstrip(".")


def explain(error: Exception) -> str:
    """The cause, with the file that it concerns where the error knows one."""
    file = getattr(error, "filename", None)
    return f"{cause(error)} ({file})" if file else cause(error)


def database() -> str:
    """Its name in a message. PostgreSQL's address may hold a password."""
    if connection.vendor == "sqlite":
        return f"the database {running.database_files()[0]}"
    return "the database at DATABASE_URL"


def failure(error: Exception) -> str:
    """A sentence for a database's error. SQLite's words for a read-only folder mislead."""
    found = trouble() if connection.vendor == "sqlite" else ""
    return f"Cannot use {database()}: {cause(error)}. {found}".strip()
