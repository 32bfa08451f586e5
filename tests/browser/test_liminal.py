"""A Liminal Horror table, played as its people play it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import assert_accessible, live

TV = {"viewport": {"width": 1920, "height": 1080}}
LONG = "Night Custodian Bartholomew Featherstonehaugh-Cholmondeley"
MAX_PHASES = 60


def version(page):
    return int(page.locator("#table").get_attribute("data-version"))


def changes(page, gesture, *others):
    """Make a gesture, and wait until everyone shows its result."""
    before = version(page)
    gesture()
    page.locator(f'#table:not([data-version="{before}"])').wait_for()
    expect(page.locator("dialog[open], form[aria-busy]")).to_have_count(0)
    for other in others:
        other.locator(f'#table[data-version="{version(page)}"]').wait_for()


def add_foes(gm, line):
    gm.locator("#foes-text").fill(line)
    changes(gm, lambda: gm.keyboard.press("Enter"))


def start_with_no_saves(gm, *others):
    gm.get_by_role("button", name="Ambush").click()
    gm.get_by_label("The whole party").first.check()
    changes(gm, gm.locator("#panel").get_by_role("button", name="Start the fight").click, *others)


def tab_to(page, selector):
    for _ in range(40):
        if page.locator(f":is({selector}):focus").count():
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def overflows(page, selector):
    """Whether it would scroll sideways, and whether it would scroll down."""
    measure = "e => [e.scrollWidth > e.clientWidth, e.scrollHeight > e.clientHeight]"
    return page.locator(selector).evaluate(measure)


@pytest.mark.exhaustive
def test_a_fight_is_played_to_its_end_by_keyboard(demo, person, join, watch):
    links = demo("liminal")
    gm, tv = person(), watch(links, reduced_motion="no-preference", **TV)
    gm.goto(links["gm"])
    gm.locator("main form button").first.press("Enter")
    live(gm)
    players = [join(links, name) for name in ("Pia", "Quin")]
    everyone = [gm, tv, *players]
    expect(gm.locator("#party .row")).to_have_count(2)
    changes(gm, lambda: gm.keyboard.press("n"), *everyone)
    for _ in range(MAX_PHASES):
        if "End the fight" in gm.locator("#next").inner_text():
            break
        for player in players:
            if player.locator("#move [data-target]").count():
                assert "Your move" in player.title()
                tab_to(player, "#move [data-target]")
                changes(player, lambda page=player: page.keyboard.press("Enter"), *everyone)
        changes(gm, lambda: gm.keyboard.press("n"), *everyone)
    expect(tv.locator("#board")).to_contain_text("left standing")
    changes(gm, lambda: gm.keyboard.press("n"), *everyone)
    for page in everyone:
        expect(page.locator("#log")).to_contain_text("The fight ends in round")
        assert page is gm or links["hidden"][0] not in page.content()
    expect(gm.locator("#next")).to_have_text("Start the fight")


def test_a_round_keeps_to_the_budget_of_taps(demo, open_gm, person):
    links = demo("liminal")
    gm, phone = open_gm(links), person(phone=True)
    add_foes(gm, "Wall: 99 HP, 18 STR, crush (d4)")
    # From the invite to an attack: the name, Join, and a target.
    phone.goto(links["invite"])
    phone.locator("input[name=name]").tap()
    phone.keyboard.type("Pia")
    phone.get_by_role("button", name="Join").tap()
    live(phone)
    expect(gm.locator("#party .row")).to_have_count(1)
    start_with_no_saves(gm, phone)
    wall = phone.get_by_role("button", name=re.compile("^Wall"))
    expect(wall).to_be_in_viewport(ratio=1)
    news, move = (phone.locator(each).first.bounding_box() for each in ("#latest", "#move"))
    assert news["y"] + news["height"] <= move["y"]
    changes(phone, wall.tap, gm)
    expect(gm.locator("#party")).to_contain_text("Pistol d6 → Wall")
    # Another weapon costs a second tap.
    phone.get_by_label("Two knives").tap()
    changes(phone, wall.tap, gm)
    expect(gm.locator("#party")).to_contain_text("Two knives d6+d6 → Wall")
    # The GM's round is two clicks on Resolve, and two more for each attack that is changed.
    changes(gm, gm.get_by_role("button", name="Resolve · 1 of 1 ready").click)
    for _ in range(2):
        row = gm.locator("#foes .row", has_text="Next:").first
        name = row.locator(".who b").first.inner_text()
        row.get_by_role("button", name="Next:").click()
        expect(gm.locator("#inspector h2")).to_have_text(name)
        changes(gm, gm.locator("#inspector [data-target]").first.click)
    expect(gm.get_by_role("button", name="Next:")).to_have_count(2)
    changes(gm, gm.get_by_role("button", name="Resolve").click, phone)
    expect(gm.locator("#status")).to_contain_text("Round 2")


@pytest.mark.exhaustive
def test_twelve_fit_the_gms_screen_and_thirty_the_tv(demo, open_gm, join, watch):
    links = demo("liminal")
    gm, phone, tv = open_gm(links), join(links, "Pia"), watch(links, **TV)
    expect(gm.locator("#party .row")).to_have_count(1)
    for _ in range(3):
        changes(gm, gm.locator("#bench button").first.click)
    add_foes(gm, "4 x Doorman: 3 HP, 1 Armour, torch (d6)")
    start_with_no_saves(gm)
    expect(gm.locator("#board .row")).to_have_count(12)
    assert overflows(gm, "#board") == overflows(gm, "html") == [False, False]
    changes(gm, gm.locator("#map-switch button").click)
    expect(gm.locator("#board .row:not(.secret)").nth(7)).to_be_in_viewport(ratio=1)
    changes(gm, gm.locator("#map-switch button").click)
    add_foes(gm, f"19 x {LONG}: 30 HP, a very large ring of keys (d6, blast)")
    for page in (phone, tv):
        expect(page.locator("#table")).to_have_attribute("data-version", str(version(gm)))
    expect(tv.locator("#cast")).to_contain_text("×19")
    assert overflows(tv, "#cast") == [False, False]
    for page, part in ((gm, "#board"), (phone, "html"), (phone, "#move")):
        assert not overflows(page, part)[0]


@pytest.mark.exhaustive
def test_every_screen_and_panel_is_accessible(demo, open_gm, join, watch):
    links = demo("liminal")
    gm = open_gm(links, color_scheme="dark")
    phone = join(links, "Pia", color_scheme="light")
    tv = watch(links, color_scheme="light", **TV)

    def check(page, opener):
        page.locator(opener).first.click()
        page.locator("dialog[open] h2").wait_for()
        assert_accessible(page)
        assert not overflows(page, "#panel")[0]

    expect(gm.locator("#party .row")).to_have_count(1)
    for page, opener in [(phone, "[data-panel*=swap]")] + [
        (gm, f"#{name}") for name in ("call-save", "deal-harm", "rest", "ambush", "clock")
    ]:
        check(page, opener)
        page.keyboard.press("Escape")
    start_with_no_saves(gm)
    gm.locator("#foes .lh-hp").first.click()
    gm.get_by_label("Status").select_option("down")
    changes(gm, gm.get_by_role("button", name="Make the ruling").click)
    gm.locator("#party .lh-hp").first.click()
    expect(gm.locator("#inspector h2")).to_have_text("Mara Quill")
    assert_accessible(gm)
    gm.get_by_label("Fallout due").fill("1")
    changes(gm, gm.get_by_role("button", name="Make the ruling").click, phone, tv)
    for opener in ("#move [data-panel*=declare]", "#move [data-panel*=fallout]"):
        check(phone, opener)
        phone.keyboard.press("Escape")
    changes(phone, phone.locator("#move [data-target]").first.tap, gm)
    changes(gm, gm.locator("#next").click, phone, tv)
    for page in (gm, phone, tv):
        assert_accessible(page)
    for route in ("fallout/", "1/", "/rules/liminal/"):
        gm.goto(route if route.startswith("/") else gm.url + route)
        assert_accessible(gm)
