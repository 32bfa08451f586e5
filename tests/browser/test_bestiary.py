"""A GM fills the bestiary, finds a creature in it, and takes it away again."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import assert_accessible, live

PASTE = """\
**Guêpe de cire** 5 PC, 1 Armure, 12 FOR, dard (d6)
**Stair Hog** 4-8 HP, tusks (d8)
Draught: lots of HP, chill (d4 stress)
"""


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


@pytest.mark.exhaustive
def test_a_paste_is_corrected_saved_found_and_sent_to_the_table(demo, open_gm):
    gm = open_gm(demo("liminal"), permissions=["clipboard-read", "clipboard-write"])
    table = gm.url
    gm.goto(f"{table}bestiary/")
    click(gm, "Paste or import", "link")
    gm.get_by_label("Paste stat blocks").fill(PASTE)
    click(gm, "Preview")
    expect(gm.get_by_role("article", name="Line 2")).to_contain_text("was read as 4")
    expect(gm.get_by_role("article", name="Line 3")).to_contain_text("no HP found")
    assert_accessible(gm)
    gm.get_by_label("Correction of line 3").fill("Draught: 7 HP, chill (d4 stress)")
    click(gm, "Save")
    expect(gm.get_by_role("status")).to_contain_text("Added: 3.")
    gm.get_by_role("searchbox").fill("guepe")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("article")).to_have_count(1)
    click(gm, "Copy as text")
    expect(gm.get_by_role("button", name="Copied")).to_be_visible()
    assert gm.evaluate("navigator.clipboard.readText()").splitlines() == [
        "## Guêpe de cire",
        "5 HP, 1 Armour, 12 STR, 10 DEX, 10 CTRL, dard (d6)",
    ]
    gm.get_by_label("How many").fill("2")
    click(gm, "Add to the table")
    expect(live(gm).locator("#board")).to_contain_text("Guêpe de cire 2")


@pytest.mark.exhaustive
def test_a_downloaded_spreadsheet_comes_back_in_on_a_phone(demo, open_gm):
    gm = open_gm(demo("npq"), phone=True)
    gm.goto(f"{gm.url}bestiary/")
    count = gm.get_by_role("article").count()
    assert_accessible(gm)
    with gm.expect_download() as download:
        click(gm, "Download as CSV", "link")
    click(gm, "Paste or import", "link")
    gm.get_by_label("Or choose a file").set_input_files(download.value.path())
    click(gm, "Preview")
    gm.get_by_text("Replace the old one").first.click()
    gm.get_by_label("What to do with line 2", exact=True).select_option("keep")
    assert gm.evaluate("document.documentElement.scrollWidth") == 360
    click(gm, "Save")
    expect(gm.get_by_role("status")).to_contain_text(f"Added: 1. Replaced: {count - 1}.")
