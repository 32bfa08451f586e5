from pathlib import Path

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error

from config.backups import archive
from config.hosting import storage
from config.hosting.startup import check_database


class Command(BaseCommand):
    help = "Writes the database, pictures included, to one archive. Games can go on meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help="a new file, or a folder to put it in; default: backups/ in the data folder",
        )

    def handle(self, *args: object, file: Path | None, **options: object) -> None:
        check_database()
        try:
            if file is None or file.is_dir():
                file = archive.new_path("fray", file)
            archive.write(file)
        except OSError as error:
            place = file or settings.FRAY_DATA / "backups"
            raise CommandError(
                f"Cannot write {place.absolute()}: {storage.cause(error)}. "
                "To back up elsewhere, give `backup` a file or a folder."
            ) from None
        except Error as error:
            raise CommandError(storage.failure(error)) from None
        self.stdout.write(str(file))
