import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import assert_accessible, live
from tests.server import wait_until


def closed(page):
    expect(page.locator('body[data-link="live"]')).to_have_count(0)
    return page.request.get(page.url).status == 404


@pytest.mark.exhaustive
def test_the_owner_starts_at_a_table_then_invites_resets_and_removes_a_co_gm(person, server):
    page = person()
    page.goto(wait_until(lambda: re.search(r"/link/[\w-]+/", server.log), "the owner's link")[0])
    assert_accessible(page)
    page.get_by_label("Your name").fill("Olive")
    page.get_by_label("Password").fill("lantern moth cellar")
    page.get_by_role("button").click()
    expect(live(page).get_by_role("button", name="Start the fight")).to_be_enabled()

    people, co_gm = f"{page.url}people/", person()
    page.goto(people)
    page.get_by_role("button", name="Invite by link").click()
    co_gm.goto(page.get_by_label("Link", exact=True).input_value())
    assert_accessible(co_gm)
    co_gm.get_by_label("Your name").fill("Rowan")
    co_gm.get_by_label("Password").fill("forgotten by morning")
    co_gm.get_by_role("button").click()
    table = live(co_gm).url

    page.goto("/account/")
    assert_accessible(page)
    page.get_by_role("listitem").filter(has_text="Rowan").get_by_role("button").click()
    again = person()
    again.goto(page.get_by_label("Link", exact=True).input_value())
    assert_accessible(again)
    again.get_by_label("New password").fill("written on a napkin")
    again.get_by_role("button").click()
    assert closed(co_gm)
    again.goto(table)
    live(again)
    page.goto(people)
    page.get_by_role("button", name="Remove", exact=True).click()
    assert closed(again)


@pytest.mark.exhaustive
def test_a_seat_moves_to_a_second_device_and_leaves_the_first(demo, join, person):
    old = join(demo("liminal"), "Sam")
    table = old.url
    settings = old.context.new_page()
    settings.goto(f"{table}seat/")
    settings.get_by_role("button", name="Play on another device").click()
    new = person(phone=True)
    new.goto(settings.get_by_label("Link", exact=True).input_value())
    new.get_by_role("button", name="Play as Sam").dblclick()
    assert live(new).url == table
    new.goto(f"{table}seat/")
    new.get_by_role("button", name="Sign out my other devices").click()
    expect(old.locator('body[data-link="live"]')).to_have_count(0)
    assert (old.request.get(table).status, new.request.get(table).status) == (404, 200)


@pytest.mark.exhaustive
def test_open_screens_follow_a_hand_over_a_removal_a_new_link_and_a_deletion(
    demo, open_gm, join, watch
):
    links = demo("liminal")
    gm, player, watcher = open_gm(links), join(links, "Sam"), watch(links)
    table, second = gm.url, gm.context.new_page()
    second.goto(table)
    live(second).get_by_role("button", name="Start the fight").click()
    gm.goto(f"{table}people/")
    spare = gm.get_by_role("listitem").filter(has_text="Not in the party").first
    name = spare.locator("strong").inner_text()
    spare.get_by_role("combobox").select_option(label="Sam")
    spare.get_by_role("button").click()
    expect(player.get_by_text(name).locator("visible=true").first).to_be_visible()

    gm.get_by_role("link", name="Manage").click()
    gm.get_by_role("button", name="Remove Sam").click()
    expect(gm.get_by_role("status")).to_have_text("Sam has left the table.")
    assert closed(player)
    gm.get_by_role("button", name="Replace the watch link").click()
    assert closed(watcher)

    gm.goto(f"{table}campaign/")
    gm.get_by_label("Type the campaign's name").fill(gm.get_by_label("Campaign name").input_value())
    gm.get_by_role("button", name="Delete the campaign").click()
    expect(gm.get_by_role("status")).to_contain_text("is deleted")
    assert closed(second)
