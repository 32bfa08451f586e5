"""`manage.py resetpassword [NAME]`: a way back in that needs no mail server."""

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser

from characters.management import origin
from characters.models.links import LIFETIMES, Purpose
from characters.services import accounts


class Command(BaseCommand):
    help = "Print a one-time link at which a GM chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", help="the GM's name; by default, the owner")

    def handle(self, *args: object, name: str | None, **options: object) -> None:
        gms = User.objects.filter(is_active=True).order_by("pk")
        user = gms.filter(is_superuser=True).first() if name is None else accounts.named(name)
        if user is None and name is None:
            raise CommandError("There is no owner yet. Start Fray and open the link it prints.")
        if user is None or not user.is_active:
            names = ", ".join(gms.values_list("username", flat=True)) or "none"
            raise CommandError(f"No GM is called {name!r}. The GMs are: {names}.")
        hours = LIFETIMES[Purpose.RESET].total_seconds() / 3600
        home = origin.known()
        where = "this link" if home else "this path after Fray's address"
        self.stdout.write(f"To choose a password for {user}, open {where} within {hours:g} hours:")
        self.stdout.write(home + accounts.reset_link(user))
