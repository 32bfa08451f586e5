"""An evening from preparation to recap."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import assert_accessible, live
from tests.web.prepared import PASTED


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def prepare(gm, table, name, foes):
    gm.goto(f"{table}encounters/")
    gm.get_by_label("Name of a new scene").fill(name)
    gm.keyboard.press("Enter")
    gm.get_by_label("Private notes").fill("The key is under the mat")
    gm.get_by_label("Search the bestiary").fill(foes)
    gm.keyboard.press("Enter")
    expect(gm.locator(".foe-line")).to_have_count(1)


def harm(gm, name, kind):
    press(gm, "Deal harm")
    gm.locator("#panel").get_by_label(name).check()
    gm.get_by_role("radio", name=kind).check()
    gm.locator("#panel [name=amount]").fill("1")
    gm.locator("#panel [name=ignores_armour]").check()
    gm.locator("#panel [name=amount]").press("Enter")
    expect(gm.locator("#panel")).to_be_hidden()


def scores(gm, table, number):
    """The first character's HP and STR in a recap, each as now and at best."""
    text = gm.request.get(f"{table}recaps/{number}/markdown/").text()
    return [int(each) for each in re.search(r"HP (\d+)/(\d+) · STR (\d+)/(\d+)", text).groups()]


@pytest.mark.exhaustive
def test_prepare_fight_rest_and_fight_again_with_the_wounds(demo, open_gm, join):
    links = demo("liminal")
    gm, player = open_gm(links), join(links, "Pia")
    table = gm.url
    prepare(gm, table, "The attic", PASTED["liminal"])
    prepare(gm, table, "The cellar", f"2 x {PASTED['liminal']}")
    gm.get_by_label("Morale group").fill("Watch")
    gm.locator(".suggestion").first.dblclick()
    expect(gm.locator(".foe-line")).to_have_count(2)
    expect(gm.locator(".foe-line [type=number]").last).to_have_value("1")
    assert_accessible(gm)

    gm.get_by_label("Search the bestiary").fill("Moth: 1 HP, 3 STR, 9 DEX, 3 CTRL, bite (d4)")
    gm.get_by_role("button", name="Start a fight").dblclick()
    expect(live(gm).locator("#board")).to_contain_text("Moth")
    gm.go_back()
    expect(gm.locator(".foe-line")).to_have_count(3)
    expect(gm.get_by_label("Search the bestiary")).to_have_value("")
    gm.goto(table)
    expect(player.locator("#table")).to_contain_text("Lamplighter 2")
    expect(live(gm).locator("#board")).to_contain_text("Watch")
    expect(gm.locator("#board")).not_to_contain_text("Lamplighter 3")
    expect(gm.locator("#scene-notes")).to_contain_text("The key is under the mat")
    press(gm, "Scenes")
    expect(gm.locator("#panel")).to_contain_text("The attic")
    assert_accessible(gm)
    gm.keyboard.press("Escape")
    name = gm.locator("#board .row:has(.player) .who b").first.inner_text()
    harm(gm, name, "Damage")
    harm(gm, name, "STR loss")
    press(gm, "End the fight")
    press(gm, "Rest")
    hp, max_hp, strength, max_strength = scores(gm, table, 1)
    assert (hp, strength) == (max_hp - 1, max_strength - 1)
    gm.get_by_role("button", name="A short rest").click()
    expect(gm.locator("#panel")).to_be_hidden()

    press(gm, "Scenes")
    press(gm.locator("#scenes > li", has_text="The attic"), "Start a fight")
    expect(player.locator("#table")).to_contain_text("Round 1")
    expect(gm.locator("#panel")).to_be_hidden()
    assert scores(gm, table, 2) == [max_hp, max_hp, strength, max_strength]

    gm.goto(f"{table}recaps/1/")
    gm.get_by_label("Title for the players").fill("The stairs")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("status")).to_have_text("The title is saved.")
    player.goto(f"{player.url}recaps/")
    player.get_by_role("link", name="The stairs").click()
    expect(player.get_by_role("heading", level=1)).to_have_text("The stairs")
    assert_accessible(player)
    assert links["hidden"][0] not in player.content()
    with player.expect_download() as download:
        player.get_by_role("link", name="Download as Markdown").click()
    assert download.value.path().read_text("utf-8").startswith("# The stairs")


@pytest.mark.exhaustive
def test_stakes_are_prepared_on_a_phone_and_sent_into_a_fight(demo, open_gm):
    gm = open_gm(demo("npq"), phone=True)
    table = gm.url
    gm.locator("#next").click()
    expect(gm.locator("#end")).to_be_attached()
    prepare(gm, table, "The second wave", PASTED["npq"])
    gm.get_by_label("Search the bestiary").fill("half a name")
    gm.get_by_label("What is at stake").fill("The ice is thin")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("group", name="Stake 1")).to_be_visible()
    expect(gm.get_by_label("Search the bestiary")).to_have_value("half a name")
    assert gm.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(gm)
    gm.goto(f"{table}encounters/")
    assert_accessible(gm)
    press(gm.get_by_role("article", name="The second wave"), "Send as reinforcements")
    expect(live(gm).locator("#board")).to_contain_text("Lamplighter")
    expect(gm.locator("#board")).to_contain_text("The ice is thin")
