"""Someone at a real server's table, over plain HTTP and a websocket."""

import re
import secrets
from html import unescape

import httpx
from websockets.sync.client import connect

WAIT_SECONDS = 30
OWNER = {"username": "Owner", "password": "a long and unusual phrase"}


class Visitor:
    def __init__(self, origin, tls=None):
        self.origin, self.tls = origin, tls
        self.http = httpx.Client(
            base_url=origin,
            verify=tls or False,
            trust_env=False,
            follow_redirects=True,
            timeout=WAIT_SECONDS,
        )
        self.table = None

    def enter(self, link, **fields):
        """Open a link and press its button."""
        page = self.http.get(link)
        hidden = re.findall(r'type="hidden"\s+name="(\w+)"\s+value="([^"]*)"', page.text)
        arrived = self.post(link, {name: unescape(value) for name, value in hidden} | fields)
        assert arrived.history, arrived.text
        self.table = arrived.raise_for_status().url.path
        return self

    def post(self, path, fields=None, headers=None, **options):
        token = self.http.cookies.get("csrftoken", "")
        headers = {"Origin": self.origin, "X-CSRFToken": token, **(headers or {})}
        return self.http.post(path, data=fields, headers=headers, **options)

    def version(self):
        return int(re.search(r'data-version="(\d+)"', self.http.get(self.table).text)[1])

    def command(self, verb, version=0, through="", **fields):
        """`through` is another server's address, to send this one command to."""
        ticket = {"_verb": verb, "_version": version, "_key": secrets.token_hex(8)}
        headers = {"HX-Request": "true", "Origin": through or self.origin}
        return self.post(f"{through}{self.table}act/", ticket | fields, headers)

    def socket(self, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            f"ws{self.origin.removeprefix('http')}{self.table}live/",
            origin=origin or self.origin,
            additional_headers={"Cookie": cookies},
            ssl=self.tls,
            proxy=None,
            open_timeout=WAIT_SECONDS,
        )


def hears(socket, words):
    """Whether these words come within a few frames. Raises TimeoutError if it goes quiet."""
    return any(words in socket.recv(WAIT_SECONDS) for _ in range(40))


def plays(gm, socket):
    """Whether something that the GM says is pushed to this socket."""
    words = f"Marker {secrets.token_hex(4)}"
    gm.command("say", text=words).raise_for_status()
    return hears(socket, words)


def owner_of(server):
    return Visitor(server.url).enter(re.findall(r"/link/[\w-]+/", server.log)[-1], **OWNER)
