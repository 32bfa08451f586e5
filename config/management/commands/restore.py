from pathlib import Path

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error

from config.backups.restoring import restore
from config.hosting import storage
from config.hosting.startup import check_data_folder, check_database


class Command(BaseCommand):
    help = "Puts a backup in place of the database, and keeps what it replaces."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="an archive written by `backup`")

    def handle(self, *args: object, file: Path, **options: object) -> None:
        check_data_folder()
        check_database()
        try:
            kept = restore(file)
        except (Error, OSError) as error:
            raise CommandError(f"Cannot restore {file}: {storage.explain(error)}.") from None
        self.stdout.write(f"Restored {file}.")
        if kept:
            self.stdout.write(f"What it replaced is kept in {kept}")
