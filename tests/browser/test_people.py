import re

from playwright.sync_api import expect

from tests.browser.conftest import assert_accessible, live
from tests.server import wait_until


def test_the_first_run_ends_at_a_table_ready_to_fight(person, server):
    page = person()
    page.goto(wait_until(lambda: re.search(r"/link/[\w-]+/", server.log), "the owner's link")[0])
    assert_accessible(page)
    page.get_by_label("Your name").fill("Olive")
    page.get_by_label("Password").fill("lantern moth cellar")
    page.get_by_role("button").click()
    expect(live(page).get_by_role("button", name="Start the fight")).to_be_enabled()


def test_a_seat_moves_to_a_second_device_and_leaves_the_first(demo, join, person):
    old = join(demo("liminal"), "Sam")
    table = old.url
    settings = old.context.new_page()
    settings.goto(f"{table}seat/")
    settings.get_by_role("button", name="Play on another device").click()
    new = person(phone=True)
    new.goto(settings.get_by_label("Link").input_value())
    new.get_by_role("button", name="Play as Sam").dblclick()
    assert live(new).url == table
    new.goto(f"{table}seat/")
    new.get_by_role("button", name="Sign out my other devices").click()
    expect(old.locator('body[data-link="live"]')).to_have_count(0)
    assert (old.request.get(table).status, new.request.get(table).status) == (404, 200)


def test_a_removed_players_page_is_closed(demo, open_gm, join):
    links = demo("liminal")
    gm, player = open_gm(links), join(links, "Sam")
    gm.goto(f"{gm.url}people/")
    assert_accessible(gm)
    gm.get_by_role("link", name="Manage").click()
    gm.get_by_role("button", name="Remove Sam").click()
    expect(gm.get_by_role("status")).to_have_text("Sam has left the table.")
    expect(player.locator('body[data-link="live"]')).to_have_count(0)
    assert player.request.get(player.url).status == 404
