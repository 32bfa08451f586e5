"""A data folder that cannot be written. Each message names the path and the cause."""

import errno
import os
import shutil
import tempfile

import pytest
from django.core.management import CommandError, call_command

from tests.hosting.visitors import owner_of
from tests.server import FRAY, Server


def test_health_and_backup_name_a_folder_that_cannot_be_written(
    db, client, settings, tmp_path, monkeypatch
):
    def refuse(*args, **kwargs):
        raise OSError(errno.EROFS, "Read-only file system")

    settings.FRAY_DATA = tmp_path
    assert client.get("/health/").json() == {"status": "ok"}
    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    monkeypatch.setattr(os, "mkdir", refuse)
    assert client.get("/health/").json()["failing"] == "data folder"
    with pytest.raises(CommandError) as refusal:
        call_command("backup")
    assert f"{tmp_path / 'backups'}: Read-only file system." in str(refusal.value)


@pytest.fixture
def server(tmp_path):
    """Bound by permissions as any user is, also when root runs the tests."""
    if os.name == "nt" or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("It needs POSIX permissions, and as root setpriv")
    bound = ("setpriv", "--bounding-set=-dac_override,-dac_read_search") * (os.geteuid() == 0)
    made = Server(tmp_path, command=(*bound, *FRAY))
    yield made
    made.data.chmod(0o700)


def refusal(server, *arguments):
    done = server.manage(*arguments, check=False) if arguments else server.run(*server.arguments())
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.hosting
def test_a_folder_that_becomes_read_only(server, tmp_path):
    down = {"status": "down", "failing": "data folder"}
    database = server.data / "fray.sqlite3"
    with server:
        owner = owner_of(server)
        database.chmod(0o400)
        assert owner.http.get("/health/").json() == down
        database.chmod(0o600)
        assert owner.http.get("/health/").json() == {"status": "ok"}

        server.data.chmod(0o500)
        health = owner.http.get("/health/")
        assert (health.status_code, health.json()) == (503, down)
        assert f"{server.data / 'backups'}: Permission denied" in refusal(server, "backup")
        rescued = server.manage("backup", tmp_path).stdout.strip()

    denied = f"data folder {server.data}: Permission denied"
    assert denied in refusal(server)
    assert denied in refusal(server, "restore", rescued)
    server.data.chmod(0o700)
    for log in server.data.glob("fray.sqlite3-*"):
        log.unlink()
    server.data.chmod(0o500)
    for command in (["demo"], ["resetpassword"], ["axes_reset"], ["backup", tmp_path]):
        assert denied in refusal(server, *command)


@pytest.mark.hosting
@pytest.mark.parametrize("name", ["secret-key", "fray.sqlite3", "locks"])
def test_one_file_that_is_another_users(server, name):
    server.start().stop()
    (server.data / name).chmod(0)
    try:
        assert str(server.data / name) in refusal(server)
    finally:
        (server.data / name).chmod(0o700)
