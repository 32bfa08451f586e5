"""People at a real server, over real HTTP and websockets, without a browser."""

import re
import secrets
from html import unescape

import httpx
from websockets.sync.client import connect

WAIT_SECONDS = 20


def version_of(html):
    return int(re.search(r'data-version="(\d+)"', html)[1])


class Remote:
    def __init__(self, server):
        self.server = server
        # There is no TLS here, and loading certificates would take longer than most tests.
        self.http = httpx.Client(
            base_url=server.url, verify=False, trust_env=False, timeout=WAIT_SECONDS
        )
        self.url = ""

    @classmethod
    def gm(cls, server, links):
        return cls(server).enter(links["gm"])

    @classmethod
    def player(cls, server, links, name):
        person = cls(server)
        free = re.search(r'name="character"\s+value="(\w+)"', person.http.get(links["invite"]).text)
        person.character = free[1]
        return person.enter(links["invite"], name=name, character=free[1])

    @classmethod
    def watcher(cls, server, links):
        person = cls(server)
        person.url = links["watch"]
        return person

    def enter(self, path, **fields):
        self.http.get(path)
        reply = self.post(path, fields)
        assert reply.status_code == 302, reply.text
        self.url = reply.headers["location"]
        return self

    def post(self, path, fields, **headers):
        token = next(value for name, value in self.http.cookies.items() if "csrf" in name)
        return self.http.post(path, data=fields, headers={"X-CSRFToken": token, **headers})

    def get(self, route):
        return self.http.get(self.url + route)

    def screen(self):
        return self.get("screen/").text

    def send(self, verb, /, *, seen=None, key=None, route="act/", **fields):
        version = version_of(self.screen()) if seen is None else seen
        ticket = {"_verb": verb, "_version": version, "_key": key or secrets.token_hex(8)}
        return self.post(self.url + route, ticket | fields, **{"HX-Request": "true"})

    def act(self, verb, /, **fields):
        reply = self.send(verb, **fields)
        assert reply.status_code == 200, unescape(reply.text.rpartition('"reply-notice">')[2][:300])
        return reply.text

    @property
    def cookie_header(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())}

    def socket(self, url=None, language="en", **options):
        return connect(
            f"{self.server.ws_url}{url or self.url}live/?language={language}",
            additional_headers=self.cookie_header,
            proxy=None,
            **{"origin": self.server.url, "max_queue": None, **options},
        )


def until(socket, text):
    """Every frame up to the first that holds this text."""
    frames = [socket.recv(WAIT_SECONDS)]
    while text not in frames[-1]:
        assert len(frames) < 200, f"no frame holds {text!r}"
        frames.append(socket.recv(WAIT_SECONDS))
    return frames
