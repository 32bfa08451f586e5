"""Every way to start Fray, each from nothing. These install packages."""

import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import httpx
import pytest

from tests.hosting.visitors import Visitor, owner_of, plays
from tests.server import ROOT, Server, wait_until

pytestmark = pytest.mark.hosting
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "PIP_CONFIG_FILE": os.devnull}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


def assert_serves_a_table(server):
    owner = owner_of(server)
    with owner.socket() as socket:
        assert plays(owner, socket)
    for asset in ("css/fray.css", "admin/css/base.css"):
        assert owner.http.get(f"/static/{asset}").headers["Content-Encoding"] == "gzip"
    assert owner.http.get("/admin/").status_code == 200


def test_run_py_installs_once_and_then_needs_no_network(clone, tmp_path):
    launcher = {"command": (sys.executable, str(clone / "run.py")), "cwd": tmp_path}
    offline = Server(tmp_path, **launcher, **OFFLINE)
    failed = offline.run(*offline.arguments())
    assert failed.returncode == 1
    assert failed.stderr.splitlines()[-1].startswith("Could not install")

    online = Server(tmp_path, **launcher)
    assert online.run(*online.command, "--help").returncode == 0
    with offline:
        assert_serves_a_table(offline)
        busy = offline.run(*offline.arguments())
    assert "Installing" not in offline.log
    assert busy.returncode == 1
    [line] = busy.stderr.splitlines()
    assert "already in use" in line
    assert run("git", "status", "--porcelain", cwd=clone) == ""


def test_an_old_python_gets_one_line():
    pretend = "import runpy, sys; sys.version_info = (3, 9, 0); runpy.run_path('run.py')"
    command = [sys.executable, "-c", pretend]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (
        done.stderr == "Fray needs Python 3.11 or later, and this is 3.9: get one at python.org.\n"
    )


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_serves_and_manages(source, clone, tmp_path):
    tools = tmp_path / "environment" / "bin"
    run(sys.executable, "-m", "venv", tools.parent)
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(tools / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
        [package] = tmp_path.glob("fray-*.whl")
        with ZipFile(package) as wheel:
            assert {name.split("/")[0] for name in wheel.namelist() if "dist-info" not in name} == {
                "characters",
                "combat",
                "config",
            }
    run(tools / "pip", "install", package)
    shutil.rmtree(clone)

    with Server(tmp_path, command=(str(tools / "fray"),), cwd=tmp_path) as server:
        assert_serves_a_table(server)
        # Each demo reads its pictures from the package.
        for rules in ("liminal", "npq"):
            assert '"invite"' in server.manage("demo", "--rules", rules, "--json").stdout
        assert server.manage("backup").stdout.strip().endswith(".zip")
        for language in ("it", "fr"):
            page = Visitor(server.url).http.get("/nowhere/", headers={"Accept-Language": language})
            assert page.status_code == 404
            assert "Nothing here" not in page.text


class DevelopmentServer(Server):
    def arguments(self):
        return [sys.executable, "manage.py", "runserver", str(self.port)]


def test_runserver_pushes_and_restarts_when_code_changes(clone, tmp_path):
    def health():
        try:
            return httpx.get(f"{server.url}/health/", trust_env=False).text
        except httpx.TransportError:
            return ""

    with DevelopmentServer(tmp_path, cwd=clone) as server:
        assert_serves_a_table(server)
        module = clone / "config" / "hosting" / "health.py"
        module.write_text(module.read_text().replace('"ok"', '"edited"'))
        wait_until(lambda: module.touch() or "reloading" in server.log, "the change to be seen")
        wait_until(lambda: "edited" in health(), "the restart")


def test_lan_prints_its_address_and_gives_it_to_invites(tmp_path):
    with Server(tmp_path, "--lan", FRAY_LAN_URL="http://laptop.local:8000") as server:
        owner = owner_of(server)
        assert "http://laptop.local:8000/join/" in owner.http.get(f"{owner.table}people/").text
        assert owner.http.get("/signin/", headers={"Host": "laptop.local:8000"}).is_success
    assert "On the local network: http://laptop.local:8000/" in server.log
    assert "█" in server.log
