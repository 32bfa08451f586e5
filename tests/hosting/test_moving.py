"""With --lan, Fray follows the laptop to another network."""

import re
import socket
import sys

import pytest
from django.test import Client
from websockets.sync.client import connect

from characters.views.links import qr_svg
from config.hosting import lan
from tests.hosting.visitors import hears, owner_of
from tests.server import Server, wait_until

# The server's interfaces are whatever a file says, and it really listens on loopback only.
WITH_A_PRETEND_NETWORK = """
import os, pathlib
from config.hosting import lan, server
lan.addresses = lambda: pathlib.Path(os.environ["NETWORK"]).read_text().split()
lan.WATCH_SECONDS, server.EVERY_INTERFACE = 0.1, server.LOOPBACK
from config.cli import main
main()
"""


@pytest.mark.parametrize("given", ["", "http://laptop.local:8000"])
def test_links_and_hosts_follow_the_address_unless_one_was_given(
    liminal, settings, monkeypatch, given
):
    settings.FRAY_LAN_PORT, settings.FRAY_LAN_URL = 8000, given
    settings.ALLOWED_HOSTS = ["testserver"]
    client, campaign = Client(), liminal.campaign
    client.force_login(campaign.gms.get())
    for address in ("192.0.2.7", "198.51.100.7"):
        host = {"Host": f"{address}:8000"}
        assert client.get("/about/", headers=host).status_code == 400
        monkeypatch.setattr(lan, "addresses", lambda now=address: [now])
        page = client.get(f"{campaign.get_absolute_url()}people/").text
        invite = f"{given or f'http://{address}:8000'}/join/{campaign.invite_secret}/"
        assert invite in page
        assert qr_svg(invite) in page
        assert client.get("/about/", headers=host).status_code == 200


@pytest.mark.hosting
def test_a_server_started_on_no_network_follows_to_one_and_to_the_next(tmp_path):
    (network := tmp_path / "network").write_text("")
    command = (sys.executable, "-c", WITH_A_PRETEND_NETWORK)
    with Server(tmp_path, "--lan", command=command, NETWORK=network) as server:
        owner = owner_of(server)
        for address in ("192.0.2.7", "198.51.100.7"):
            network.write_text(address)
            host = f"{address}:{server.port}"
            people = owner.http.get(f"{owner.table}people/").text
            watch = re.search(rf"http://{host}(/watch/[\w-]+/)", people)[1]
            assert owner.http.get(watch, headers={"Host": host}).is_success
            link = socket.create_connection(("127.0.0.1", server.port))
            with connect(f"ws://{host}{watch}live/", sock=link, origin=f"http://{host}") as live:
                assert hears(live, "data-version")
            wait_until(lambda at=host: f"network: http://{at}/" in server.log, "the new address")
        assert f"http://{host}/link/" in server.manage("resetpassword").stdout
