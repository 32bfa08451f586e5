"""A push touches only what it changes, and a tap shows as taken across it."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import look_on, shown
from tests.remote import Remote

pytestmark = pytest.mark.exhaustive

REFUSAL = {"status": 409, "body": "Not now", "headers": {"X-Fray": "1"}}
PRESS = """(button) => new Promise((resolve) => {
  button.click();
  requestAnimationFrame(() => resolve(button.matches(".taken")));
})"""
NOTE_ROWS = """() => document.addEventListener("fray:drawing", ({ detail }) => {
  window.parsed = [...detail.querySelectorAll("[id^=row-]:not(:empty)")].map((row) => row.id);
})"""


@pytest.fixture
def fight(server, demo, person):
    """The GM and a player without a browser, and a way to open either's page."""
    links = demo("liminal")
    gm, pia = Remote.gm(server, links), Remote.player(server, links, "Pia")
    gm.act("start", waived="party")

    def look(remote, **options):
        return look_on(remote, person(**options))

    with closing(gm.http), closing(pia.http):
        yield gm, pia, look


def hold(page, address):
    held = []

    def keep(route):
        held.append(route)

    page.route(address, keep, times=1)
    return held


def test_only_changed_rows_are_parsed_and_the_screen_is_still_whole(fight):
    gm, pia, look = fight
    page = look(gm)
    page.evaluate(NOTE_ROWS)
    rows = page.locator("[id^=row-]")
    foe = page.locator("#foes [id^=row-]").last.get_attribute("id")
    member = foe.removeprefix("row-")
    for hp in (2, 1):
        shown(page, gm.act("overrule", member=pia.character, hp=hp))
    selected = page.locator(".row.selected").get_attribute("id")
    assert set(page.evaluate("parsed")) - {selected} == {f"row-{pia.character}"}

    # A row that a script has changed is drawn again.
    page.locator(f"#{foe}").evaluate("row => row.append('Scribble')")
    shown(page, gm.act("overrule", member=pia.character, hp=2))
    expect(page.locator(f"#{foe}")).not_to_contain_text("Scribble")

    for verb, fields in (("remove", {"member": member}), ("undo", {}), ("resolve", {})):
        shown(page, gm.act(verb, **fields))
    pushed = rows.all_text_contents(), page.locator("#log .entry").all_text_contents()
    expect(page.locator("[data-stub]")).to_have_count(0)
    page.reload()
    assert (rows.all_text_contents(), page.locator("#log .entry").all_text_contents()) == pushed


def test_a_target_stays_taken_when_a_push_moves_it_and_a_refusal_clears_it(fight):
    gm, pia, look = fight
    page = look(pia, phone=True)
    targets, taken = page.locator("#move [data-target]"), page.locator(".taken")
    first, second = (targets.nth(each).get_attribute("value") for each in (0, 1))
    held = hold(page, "**/act/")
    assert targets.nth(1).evaluate(PRESS)
    shown(page, gm.act("remove", member=first))
    expect(taken).to_have_attribute("data-target", second)
    held[0].fulfill(**REFUSAL)
    expect(page.locator("#notice")).to_have_text("Not now")
    expect(taken).to_have_count(0)


def test_each_of_the_gms_buttons_is_taken_until_its_reply(fight):
    gm, pia, look = fight
    page = look(gm)
    taken = page.locator(".taken")
    for hp, (button, address) in enumerate(
        [
            ("#undo button", "**/act/"),
            ("#next", "**/act/"),
            ("#deal-harm", "**/panel/harm/"),
            ("#panel-content .primary", "**/act/"),
        ]
    ):
        held = hold(page, address)
        assert page.locator(button).first.evaluate(PRESS), button
        shown(page, gm.act("overrule", member=pia.character, hp=hp + 1))
        expect(page.locator(f"{button}.taken")).to_have_count(1)
        held[0].continue_()
        expect(taken).to_have_count(0)


def test_a_button_stays_taken_when_the_inspector_is_fetched_again(fight):
    gm, _, look = fight
    page = look(gm)
    button = page.locator("#inspector [data-target]").first
    hold(page, "**/act/")
    assert button.evaluate(PRESS)
    member = page.locator("body").get_attribute("data-selected")
    gm.act("recast", member=member, name="Stranger")
    expect(page.locator("#inspector h2")).to_contain_text("Stranger")
    expect(button).to_contain_class("taken")
