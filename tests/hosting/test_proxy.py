"""--public-url behind a real nginx that ends TLS."""

import re
import ssl

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.hosting.daemons import Nginx
from tests.hosting.visitors import Visitor, plays
from tests.server import ROOT, Server, free_port

pytestmark = pytest.mark.hosting

# It rewrites Host and says nothing of the client or the scheme.
BARE = """
    proxy_pass http://127.0.0.1:8000;
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection upgrade;
"""


def from_the_manual():
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    return re.search(r"location / \{(.*?)\}", manual, re.DOTALL)[1]


@pytest.fixture(scope="module")
def site(request, tmp_path_factory):
    nginx = Nginx()
    with Server(tmp_path_factory.mktemp("proxied"), "--public-url", nginx.url) as server:
        directives = BARE if request.param == "bare" else from_the_manual()
        nginx.location = directives.replace(":8000", f":{server.port}")
        with nginx:
            tls = ssl.create_default_context(cafile=nginx.certificate)
            yield server, lambda: Visitor(nginx.url, tls)


@pytest.mark.parametrize("site", ["bare", "manual"], indirect=True)
def test_a_table_plays_through_the_proxy(site):
    server, arrive = site
    links = server.demo()
    gm, player = arrive().enter(links["gm"]), arrive().enter(links["invite"], name="Ada")
    with player.socket() as socket:
        assert plays(gm, socket)

    people = gm.http.get(f"{gm.table}people/")
    assert gm.origin + links["invite"] in people.text
    assert "max-age" in people.headers["Strict-Transport-Security"]
    assert all(cookie.secure for cookie in [*gm.http.cookies.jar, *player.http.cookies.jar])
    assert gm.post("/language/", headers={"Origin": "https://other.example"}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        gm.socket(origin="https://other.example").__enter__()
    for link in (links["gm"], links["invite"]):
        assert link.split("/")[2] not in server.log


@pytest.mark.parametrize(("directives", "logged"), [(BARE, True), (from_the_manual(), False)])
def test_the_manuals_proxy_logs_no_link_while_fray_is_stopped(directives, logged):
    nginx = Nginx()
    nginx.location = directives.replace(":8000", f":{free_port()}")
    with nginx:
        tls = ssl.create_default_context(cafile=nginx.certificate)
        assert Visitor(nginx.url, tls).http.get("/join/sesame/").status_code == 502
        assert ("sesame" in (nginx.folder / "log").read_text()) == logged


@pytest.mark.parametrize("site", ["manual"], indirect=True)
def test_plain_http_is_sent_to_the_public_address(site):
    server, arrive = site
    plain = httpx.get(
        f"{server.url}/signin/", headers={"X-Forwarded-Proto": "http"}, trust_env=False
    )
    assert plain.headers["Location"] == f"{arrive().origin}/signin/"
    server.environment["FRAY_PUBLIC_URL"] = arrive().origin
    assert "no issues" in server.manage("check", "--deploy", "--fail-level", "WARNING").stdout


@pytest.mark.parametrize("site", ["manual"], indirect=True)
def test_the_sign_in_throttle_counts_the_address_that_the_proxy_saw(site, settings):
    def guess(visitor, **headers):
        visitor.http.get("/signin/")
        return visitor.post("/signin/", {"username": "ada", "password": "no"}, headers).status_code

    server, arrive = site
    for number in range(settings.AXES_FAILURE_LIMIT):
        last = guess(arrive(), **{"X-Forwarded-For": f"192.0.2.{number}"})
    assert last == 429

    neighbour = arrive()
    transport = httpx.HTTPTransport(verify=neighbour.tls, local_address="127.0.0.2")
    neighbour.http = httpx.Client(base_url=neighbour.origin, transport=transport)
    assert guess(neighbour) != 429
    assert "127.0.0.2" in server.log
