"""What the table's page loads of script and style, for a test and for the benchmark."""

import gzip
from contextlib import closing

from tests.remote import Remote

BUDGET_BYTES = 60_000
# With those that the screen has asked for.
ASSETS = """() => [...document.querySelectorAll("script[src], link[rel=stylesheet]")]
    .map((each) => each.src ?? each.href)"""


def fighting_pages(server, rules):
    """The address and cookies of the GM, a player and a watcher, in a fight without a map."""
    links = server.demo(rules)
    gm = Remote.gm(server, links)
    people = gm, Remote.player(server, links, "Pia"), Remote.watcher(server, links)
    gm.act("start")
    pages = []
    for person in people:
        with closing(person.http):
            held = person.http.cookies.items()
        cookies = [{"name": name, "value": value, "url": server.url} for name, value in held]
        pages.append((server.url + person.url, cookies))
    return pages


def weight(server, urls):
    assert all(url.startswith(f"{server.url}/") for url in urls), urls
    with closing(Remote(server).http) as http:
        return sum(len(gzip.compress(http.get(url).raise_for_status().content)) for url in urls)
