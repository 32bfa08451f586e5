"""A simulation that one server starts and another follows."""

import re

import psutil
import pytest

from tests.hosting.daemons import Redis
from tests.remote import Remote
from tests.server import Server, wait_until

pytestmark = pytest.mark.hosting


def simulations(server):
    def is_one(process):
        try:
            return "combat.odds.worker" in process.cmdline()
        except psutil.Error:
            return False

    return list(filter(is_one, psutil.Process(server.process.pid).children()))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_any_server_follows_and_stops_it_and_it_dies_with_its_own(tmp_path):
    with (
        Redis() as redis,
        Server(tmp_path, REDIS_URL=redis.url) as first,
        Server(tmp_path, REDIS_URL=redis.url) as second,
    ):
        gm = Remote.gm(first, first.demo("liminal"))
        # Nothing gets through this Armour, so no run of fights ends by itself.
        gm.act("add", route="foes/", text="Wall: 9 HP, 20 Armor, 20 Stability, fearless")

        def start():
            reply = gm.post(f"{gm.url}odds/start/", {})
            job = second.url + re.search(r'hx-get="([^"]+)"', reply.text)[1]
            wait_until(lambda: "The party wins" in gm.http.get(job).text, "the first tally")
            return job

        assert "Stopped before the end" in gm.post(f"{start()}stop/", {}).text
        wait_until(lambda: not simulations(first), "the simulation to stop")

        start()
        (process,) = simulations(first)
        first.process.kill()
        first.process.wait()
        wait_until(lambda: has_ended(process), "the simulation to follow its server")
