"""Random tables, pasted and rolled without leaving the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import open_tab

pytestmark = pytest.mark.exhaustive

SMELLS = "d6 Smells\n1-4 d4 wet dogs\n4-6 d4 wet dogs, again"


def test_a_table_is_pasted_rolled_and_deleted_at_the_table(demo, open_gm, join, assert_accessible):
    links = demo("liminal")
    gm, pia = open_gm(links), open_tab(join(links, "Pia"), "Log")
    gm.click("#add-oracle")
    gm.fill("#oracle-source", SMELLS)
    expect(gm.locator(".oracle-preview")).to_contain_text("more than one entry for 4")
    gm.click("#panel .close button")
    gm.click("#add-oracle")
    expect(gm.locator(".oracle-preview")).to_contain_text("more than one entry for 4")
    assert_accessible(gm)
    gm.get_by_role("button", name="Save", exact=True).click()

    row = gm.locator(".prop", has_text="Smells")
    row.get_by_role("button", name="Roll in secret").click()
    expect(gm.locator("#log .entry", has_text="Smells")).to_contain_text("GM only")
    row.get_by_role("button", name="Roll for all").click()
    expect(pia.locator("#log .entry", has_text="Smells")).to_contain_text("d4 wet dogs")
    expect(gm.locator("#log .entry", has_text="Smells")).to_have_count(2)
    expect(pia.locator("#log .entry", has_text="Smells")).to_have_count(1)

    row.get_by_role("button", name="Smells").click()
    gm.click(".oracle-delete summary")
    gm.click(".oracle-delete button")
    expect(row).to_have_count(0)


def test_a_double_click_and_a_lost_reply_roll_once(demo, open_gm):
    gm = open_gm(demo("liminal"), guard=True)
    lost = []

    def lose_the_first_reply(route):
        reply = route.fetch()
        if lost:
            route.fulfill(response=reply)
        else:
            lost.append(reply)
            route.abort()

    gm.route("**/act/", lose_the_first_reply)
    gm.wait_for_timeout(600)
    gm.locator(".prop", has_text="Die of fate").locator(".secret").dblclick(delay=60)
    gm.fill("#talk-text", "Done")
    gm.press("#talk-text", "Enter")
    expect(gm.locator("#log")).to_contain_text("Done")
    expect(gm.locator("#log .entry", has_text="Die of fate")).to_have_count(1)


def test_the_fallout_table_is_pasted_with_a_preview(demo, open_gm, assert_accessible):
    gm = open_gm(demo("liminal"))
    gm.goto(gm.url + "fallout/")
    gm.get_by_role("link", name="Paste your book's Fallout table").click()
    gm.fill("#id_source", "1. Moths: They follow you.\n2. Rust: It spreads.")
    expect(gm.locator(".oracle-preview")).to_contain_text("no entry for 3–20")
    assert_accessible(gm)
    gm.get_by_role("button", name="Use these words").click()
    expect(gm.get_by_role("link", name="Moths")).to_be_visible()
