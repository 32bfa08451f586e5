"""Open pages, while the server dies and the network fails."""

import random
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import live, open_tab
from tests.faults.network import Network
from tests.remote import Remote
from tests.server import Server

pytestmark = pytest.mark.exhaustive

NOTICE_MS = 30_000


@pytest.fixture(scope="module")
def server(tmp_path_factory, long_faults):
    """Its own, since these tests kill it. The long form waits as long as a real table does."""
    heartbeat = {} if long_faults else {"FRAY_HEARTBEAT_SECONDS": 1}
    with Server(tmp_path_factory.mktemp("faults"), **heartbeat) as running:
        yield running


def type_in(page, text):
    if page.locator("#tabs").is_visible():
        open_tab(page, "Log")
    page.locator("#talk-text").fill(text)
    page.locator("#talk-text").press("Enter")


def said(page, text):
    return page.locator("#log").get_by_text(text)


def test_pages_catch_up_after_a_kill_and_finish_what_they_were_sending(
    server, demo, open_gm, join, long_faults
):
    links, chance = demo("liminal"), random.Random(9)
    pages = gm, player = open_gm(links), join(links, "Pia")
    player.evaluate("window.sameDocument = true")
    for number in range(50 if long_faults else 1):
        type_in(gm, f"Just before {number}.")
        gm.wait_for_timeout(chance.uniform(0, 40))
        server.kill()
        try:
            expect(player.get_by_text("Offline. Reconnecting…")).to_be_visible()
            type_in(player, f"Meanwhile {number}.")
        finally:
            server.start()
        for page in pages:
            expect(said(live(page), f"Just before {number}.")).to_have_count(1)
            expect(said(page, f"Meanwhile {number}.")).to_have_count(1)
            expect(page.locator("#talk-text")).to_have_value("")
    assert player.evaluate("window.sameDocument")


def test_a_page_notices_a_silent_socket_and_catches_up(server, demo, join):
    links = demo("liminal")
    gm = Remote.gm(server, links)
    with Network(server) as network:
        player = join(links, "Pia", base_url=network.url)
        network.silent = True
        gm.act("say", text="Into the silence")
        expect(player.get_by_text("Reconnecting").locator("visible=true")).to_be_visible(
            timeout=NOTICE_MS
        )
        expect(said(player, "Into the silence")).to_have_count(0)
        network.silent = False
        expect(said(live(player), "Into the silence")).to_have_count(1)


def test_a_table_plays_by_polling_where_websockets_are_blocked(server, demo, person):
    links = demo("liminal")
    gm = Remote.gm(server, links)
    with Network(server) as network:
        network.blocks_websockets = True
        player = person(phone=True, base_url=network.url)
        player.goto(links["invite"])
        player.locator("input[name=name]").fill("Pia")
        player.locator("input[name=name]").press("Enter")
        expect(player.locator("body")).to_have_attribute("data-link", "polling")
        gm.act("start")
        expect(player.locator("#log")).to_contain_text("Round 1")
        type_in(player, "Still here")
        expect(said(player, "Still here")).to_have_count(1)
        assert "Still here" in gm.screen()
        expect(player.locator("body")).to_have_attribute("data-link", "polling")
        assert network.blocked


def test_open_pages_follow_when_an_older_data_folder_is_put_back(server, demo, join, tmp_path):
    """Each table comes back at a lower, the same or a higher version than its page shows."""
    tables = []
    for lines in (0, 1, 2):
        links = demo("liminal")
        tables.append((Remote.gm(server, links), join(links, "Pia"), lines))
    # Nothing is being written, so a copy of the running server's files is whole.
    shutil.copytree(server.data, tmp_path / "older")
    for gm, page, _ in tables:
        gm.act("say", text="Lost")
        expect(said(page, "Lost")).to_have_count(1)
        page.context.set_offline(True)
    server.stop()
    try:
        shutil.rmtree(server.data)
        shutil.copytree(tmp_path / "older", server.data)
    finally:
        server.start()
    for gm, page, lines in tables:
        for _ in range(lines):
            gm.act("say", text="Anew")
        gm.http.close()
        page.context.set_offline(False)
        expect(said(live(page), "Lost")).to_have_count(0)
        expect(said(page, "Anew")).to_have_count(lines)


def test_an_open_page_reloads_after_a_restore(server, demo, join):
    player = join(demo("liminal"), "Pia")
    type_in(player, "Before the backup")
    expect(said(player, "Before the backup")).to_be_visible()
    backup = server.manage("backup").stdout.strip()
    type_in(player, "After the backup")
    expect(said(player, "After the backup")).to_be_visible()
    server.stop()
    try:
        server.manage("restore", backup)
    finally:
        server.start()
    expect(said(player, "After the backup")).to_have_count(0)
    expect(said(live(player), "Before the backup")).to_be_visible()
