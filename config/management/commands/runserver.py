"""Django's `runserver`, with uvicorn in place of a server that knows no websockets."""

import os
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import runserver
from django.utils import autoreload

from config import server
from config.startup import prepare


class Command(runserver.Command):
    help = "Starts a development server, with live pushes, that restarts when the code changes."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        # Drawn pieces are kept, so a changed template needs a restart as changed code does.
        autoreload.file_changed.disconnect(dispatch_uid="template_loaders_file_changed")
        if not options["skip_checks"]:
            self.check(display_num_errors=True)
        try:
            listener = server.listen(self.addr, int(self.port))
            owner_link = prepare()
        except CommandError as error:
            self.stderr.write(str(error))
            # Under the reloader this is not the main thread, where sys.exit would stop nothing.
            os._exit(1)
        home = f"http://[{self.addr}]" if ":" in self.addr else f"http://{self.addr}"
        self.stdout.write(f"Starting development server at {home}:{self.port}/")
        server.greet_owner(f"{home}:{self.port}", owner_link)
        server.run(listener)
