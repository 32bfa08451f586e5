from pathlib import Path

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error

from config.backups import archive
from config.hosting.startup import check_database, one_line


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
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except Error as error:
            raise CommandError(f"Cannot read the database: {one_line(error)}") from None
        self.stdout.write(str(file))
