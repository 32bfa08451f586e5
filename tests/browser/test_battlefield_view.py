"""How the map fits its box, places its words, and shares a selection with the table."""

import re
from contextlib import closing
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.test_battlefield import (
    ambush,
    click,
    foes,
    metres_across,
    open_map,
    own,
    place,
    stands,
    tap,
    token,
    turn_on,
)
from tests.browser.test_taps import STOP_CLOCK, later
from tests.remote import Remote

pytestmark = pytest.mark.exhaustive


def start(server, links, crowd=0):
    gm = Remote.gm(server, links)
    with closing(gm.http):
        if crowd:
            gm.act("", route="foes/", text="Usher", count=crowd)
        gm.act("start", waived="party")
        gm.act("", route="map/on/")


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        """all => all.filter((each) => each.checkVisibility({ visibilityProperty: true }))
            .map((each) => each.getBoundingClientRect().toJSON())"""
    )


def overlap(a, b):
    sides = (("left", "right"), ("top", "bottom"))
    return all(min(a[high], b[high]) - max(a[low], b[low]) > 1 for low, high in sides)


def resize(page, style):
    """Styles the map's box, and waits for the frame that follows."""
    page.evaluate(
        """async (style) => {
            document.getElementById("map").parentElement.style.cssText = style;
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        }""",
        style,
    )


def test_a_french_phone_reaches_every_control_of_a_blast(demo, server, join, assert_accessible):
    links = demo("liminal")
    phones = [join(links, name, locale="fr") for name in ("Pia", "Quin")]
    start(server, links)
    for each in phones:
        open_map(each)
    phone = max(phones, key=lambda each: each.locator("[data-blasts]").count())
    phone.locator("#map-tool-blast").tap()
    tap(phone, *place(token(phone, foes(phone)[0])))
    expect(phone.locator("#map-declare")).to_be_visible()

    [field], [bar] = boxes(phone, "#map"), boxes(phone, "#map-bar")
    assert field["bottom"] - bar["top"] <= 64
    controls = boxes(phone, "#map :is(button, summary, input)")
    assert len(controls) == 9
    for box in controls:
        assert min(box["width"], box["height"]) >= 44
        assert field["left"] <= box["left"] < box["right"] <= field["right"]
    assert not any(overlap(*pair) for pair in combinations(controls, 2))
    [doubt] = boxes(phone, ".map-doubt")
    assert not any(overlap(doubt, each) for each in boxes(phone, ".map-token"))
    assert_accessible(phone)
    phone.locator("#map-declare").tap()
    expect(phone.locator(".map-blast:not(.draft)")).to_have_count(1)


def test_a_double_tap_on_attack_does_not_fall_through_to_the_ground(demo, server, join):
    links = demo("liminal")
    phone = join(links, "Pia", guard=True)
    start(server, links)
    open_map(phone)
    attack, mine = phone.locator("#map-attack"), phone.locator(".map-token.yours")
    before = place(mine)
    phone.evaluate(STOP_CLOCK)
    tap(phone, *place(token(phone, foes(phone)[0])))
    expect(attack).to_be_visible()
    later(phone)
    [box] = boxes(phone, "#map-attack")
    phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(phone.locator(".map-arrow.party")).to_have_count(1)
    phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert mine.get_attribute("data-held") is None
    assert place(mine) == before


def test_no_name_covers_a_token_or_a_name_in_a_crowd(demo, server, watch):
    links = demo("liminal")
    start(server, links, crowd=30)
    tv = watch(links)
    open_map(tv)
    names, tokens = boxes(tv, ".map-token > b"), boxes(tv, ".map-token")
    assert 1 < len(names) < len(tokens)
    assert not any(overlap(*pair) for pair in combinations(names, 2))
    assert not any(overlap(name, each) for name in names for each in tokens)


def test_the_map_refits_its_box_and_keeps_a_chosen_zoom(demo, open_gm):
    links = demo("liminal")
    gm = open_gm(links)
    turn_on(gm)
    for height in (600, 340):
        resize(gm, f"width: 920px; height: {height}px")
        [field], [ground] = boxes(gm, "#map"), boxes(gm, ".map-ground")
        assert (field["width"], field["height"]) == (920, height)
        assert ground["height"] == pytest.approx(height - 128, abs=1)
    gm.locator("#map-in").click()
    chosen = metres_across(gm)
    resize(gm, "display: none")
    resize(gm, "width: 920px; height: 380px")
    assert metres_across(gm) == pytest.approx(chosen)


def test_the_gm_picks_a_token_by_mouse_or_keyboard_and_the_table_hears(demo, open_gm):
    links = demo("liminal")
    gm = open_gm(links)
    turn_on(gm)
    gm.evaluate("heard = []; document.addEventListener('fray:select', (e) => heard.push(e.detail))")
    first, second, third = (token(gm, name) for name in foes(gm)[:3])
    click(gm, *place(first))
    x, y = place(second)
    for key in ("PageDown", "Enter", "ArrowDown"):
        gm.locator("#map-field").press(key)
    stands(gm, second.get_attribute("data-name"), x, y + 1)
    assert gm.evaluate("heard") == [each.get_attribute("data-id") for each in (first, second)]

    expect(gm.locator("#inspector h2")).to_contain_text(second.get_attribute("data-name"))

    gm.locator(f"#row-{third.get_attribute('data-id')} [data-inspects]").first.click()
    expect(third).to_have_css("outline-color", "rgb(255, 255, 255)")
    expect(gm.locator(".map-token:is(.selected, .inspected)")).to_have_count(1)


def test_the_gm_attacks_with_the_weapon_chosen_in_the_inspector(demo, open_gm, join):
    links = demo("liminal")
    gm, phone = open_gm(links), join(links, "Pia")
    ambush(gm)
    turn_on(gm, phone)
    click(gm, *place(token(gm, "The Projectionist")))
    gm.locator("#inspector").get_by_role("radio", name="Splicing blade").check()
    click(gm, *place(token(gm, own(phone))))
    gm.locator("#map-attack", has_text="Splicing blade").click()
    expect(gm.locator("#foes .row.selected")).to_contain_text(re.compile("✓.*Splicing blade"))
