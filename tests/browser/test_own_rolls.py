"""A player's own character and own rolls, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import live

pytestmark = pytest.mark.exhaustive


def test_a_brought_character_saves_at_a_tap_and_when_called(
    demo, person, open_gm, assert_accessible
):
    links = demo("liminal")
    gm, sam = open_gm(links), person(phone=True)
    sam.goto(links["invite"])
    assert_accessible(sam)
    sam.get_by_label("Your name").fill("Sam")
    sam.get_by_role("button", name="Bring my own character").click()
    sam.get_by_label("Stat block").fill("6 HP, 17 STR, 4 DEX, pistol (d6)")
    sam.get_by_role("button", name="Join").click()
    expect(sam.get_by_text("Give the character a name.")).to_be_visible()
    assert_accessible(sam)
    sam.get_by_label("Character's name").fill("Ada Voss")
    sam.get_by_role("button", name="Join").click()
    expect(live(sam).get_by_text("CTRL was not found, and is 10.")).to_be_visible()
    sam.get_by_role("button", name="STR save against 17").click()
    expect(gm.locator("#log")).to_contain_text("a STR save")

    table = gm.url
    gm.goto(f"{table}settings/")
    gm.get_by_label("Players roll the saves").check()
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_text("Settings saved.")).to_be_visible()
    gm.goto(table)
    live(gm).locator("#call-save").click()
    gm.get_by_text("The whole party").click()
    gm.get_by_label("Reason").fill("The floor gives way")
    gm.get_by_role("button", name="DEX save").click()
    expect(gm.locator("#next")).to_have_text("Waiting for Sam")
    expect(gm.locator("#instead")).to_have_text("Roll the missing dice")
    expect(sam.locator("#questions")).to_contain_text("against 4")
    assert_accessible(sam)
    assert_accessible(gm)
    sam.get_by_role("button", name="Roll d20").click()
    expect(gm.locator("#log")).to_contain_text("a DEX save")
    expect(gm.locator("#next")).to_contain_text("Start the fight")
