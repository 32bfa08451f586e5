"""`manage.py resetpassword [NAME]`: a way back in that needs no mail server."""

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser

from characters.management import origin
from characters.models import names
from characters.models.links import LIFETIMES, Purpose
from characters.services import accounts


class Command(BaseCommand):
    help = "Print a one-time link at which a GM chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", help="the GM's name; by default, the owner")

    def handle(self, *args: object, name: str | None, **options: object) -> None:
        user = _owner() if name is None else _named(name)
        hours = LIFETIMES[Purpose.RESET].total_seconds() / 3600
        home = origin.known()
        where = "this link" if home else "this path after Fray's address"
        self.stdout.write(f"To choose a password for {user}, open {where} within {hours:g} hours:")
        self.stdout.write(home + accounts.reset_link(user))


def _owner() -> User:
    owner = User.objects.filter(is_active=True, is_superuser=True).order_by("pk").first()
    if owner is None:
        raise CommandError("There is no owner yet. Start Fray and open the link it prints.")
    return owner


def _named(name: str) -> User:
    found = [user for user in accounts.named(name) if user.is_active]
    if len(found) > 1:
        spellings = ", ".join(user.username for user in found)
        raise CommandError(f"Several GMs have a name like {name!r}. Give one of: {spellings}.")
    if not found:
        gms = User.objects.filter(is_active=True).values_list("username", flat=True)
        known = ", ".join(sorted(gms, key=names.plain)) or "none"
        raise CommandError(f"No GM is called {name!r}. The GMs are: {known}.")
    return found[0]
