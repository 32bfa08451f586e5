import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from characters.faces import emblems

# With a margin, so that an emblem fills a round face as a portrait does.
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-112 -112 736 736" color="#f1eee6">{}</svg>'
)


class Command(BaseCommand):
    help = "For developers: write a static file for each emblem in the catalogue."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("icons", type=Path, help="icons.json of @iconify-json/game-icons")

    def handle(self, icons: Path, **_options: Any) -> None:
        try:
            known = json.loads(icons.read_bytes())["icons"]
            bodies = {key: known[each.icon]["body"] for key, each in emblems.catalogue().items()}
        except (OSError, ValueError, KeyError) as error:
            raise CommandError(f"{icons} does not give every emblem: {error}") from None
        for key, body in bodies.items():
            path = Path(settings.STATICFILES_DIRS[0], emblems.FOLDER, f"{key}.svg")
            path.write_text(_SVG.format(body) + "\n")
