"""The links that commands print lead to the server that runs."""

import re

import pytest

from tests.remote import Remote


@pytest.mark.exhaustive
def test_commands_print_the_port_that_the_server_uses(server):
    printed = server.manage("demo").stdout
    links = re.findall(r"http://\S+", printed)
    assert [link.startswith(f"{server.url}/") for link in links] == [True] * 3
    gm = Remote(server).enter(links[0])
    name = re.search(r'value="(Demo GM \d+)"', gm.http.get("/account/").text)[1]
    assert f"\n{server.url}/link/" in server.manage("resetpassword", name).stdout
