"""A player makes and edits a character on a phone."""

from playwright.sync_api import expect


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_player_creates_edits_and_prints_a_character(demo, join, assert_accessible):
    phone = join(demo("liminal"), "Sam")
    phone.goto(f"{phone.url}party/")
    phone.get_by_role("link", name="Create a character").tap()
    phone.get_by_label("Name").fill("Ada")
    phone.get_by_label("Weapon", exact=True).fill("Crowbar")
    phone.get_by_role("button", name="Create").tap()
    phone.get_by_role("link", name="Edit", exact=True).tap()

    phone.get_by_label("Fatigue").fill("2")
    phone.get_by_role("button", name="Add an item").tap()
    phone.keyboard.type("Ladder")
    phone.get_by_label("Bulky").last.check()
    phone.get_by_role("textbox", name="Notes").fill("Afraid of lifts")
    assert fits(phone)
    assert_accessible(phone)
    phone.get_by_role("button", name="Save").tap()

    expect(phone.get_by_text("Slots: 5 of 10")).to_be_visible()
    assert fits(phone)
    assert_accessible(phone)
    phone.emulate_media(media="print")
    expect(phone.get_by_text("Afraid of lifts")).to_be_visible()
    expect(phone.locator("a:visible, button:visible")).to_have_count(0)
