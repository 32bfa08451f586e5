"""Restoring between real processes."""

from pathlib import Path

import pytest

from tests.hosting.daemons import Postgres
from tests.hosting.visitors import Visitor, owner_of, plays
from tests.server import Server

pytestmark = pytest.mark.hosting


def test_a_backup_mends_a_corrupt_database_after_a_crash(tmp_path):
    with Server(tmp_path) as server:
        owner = owner_of(server)
        owner.command("say", text="Before the backup")
        backup = server.manage("backup").stdout.strip()
        owner.command("say", text="After the backup")
        server.kill()
        for log in server.data.glob("fray.sqlite3-*"):
            log.write_bytes(b"rubbish")
        (server.data / "fray.sqlite3").write_bytes(b"rubbish" * 1000)
        [line] = server.run(*server.arguments()).stderr.splitlines()
        assert "not a database" in line

        kept = Path(server.manage("restore", backup).stdout.split("kept in ")[1].strip())
        assert (kept / "fray.sqlite3").read_bytes().startswith(b"rubbish")
        server.start()
        table = owner.http.get(owner.table).text
        assert "Before the backup" in table
        assert "After the backup" not in table


def test_a_backup_moves_a_table_to_postgresql_and_back(tmp_path):
    with Server(tmp_path / "laptop") as laptop:
        links = laptop.demo()
        player = Visitor(laptop.url).enter(links["invite"], name="Ada")
        player.command("say", text="Said on the laptop")
        backup = laptop.manage("backup").stdout.strip()

    with Postgres() as postgres:
        database = postgres.new_database()
        club = Server(tmp_path / "club", DATABASE_URL=database)
        club.manage("restore", backup)
        with club:
            player.origin = player.http.base_url = club.url
            assert "Said on the laptop" in player.command("say", text="Said at the club").text
            backup = club.manage("backup").stdout.strip()
            elsewhere = Server(tmp_path / "elsewhere", DATABASE_URL=database)
            assert "server is running" in elsewhere.manage("restore", backup, check=False).stderr

    laptop.manage("restore", backup)
    with laptop:
        player.origin = player.http.base_url = laptop.url
        assert "Said at the club" in player.http.get(player.table).text
        with player.socket() as live:
            assert plays(player, live)
