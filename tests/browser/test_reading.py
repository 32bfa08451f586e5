"""The log's times and its mark, and the chime."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import carry_on, live, shown
from tests.remote import Remote

pytestmark = pytest.mark.exhaustive

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
LISTEN = """() => {
  window.heard = [];
  const hear = (change) => [...change.addedNodes]
    .filter(() => !change.target.closest("[aria-live=off]"))
    .map((node) => node.textContent.trim().split(" ").at(-1));
  new MutationObserver((changes) => heard.push(...changes.flatMap(hear)))
    .observe(document.getElementById("log"), { childList: true, subtree: true });
}"""
COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };"""


@pytest.fixture
def people(server, demo):
    links = demo("liminal")
    gm = Remote.gm(server, links)
    with closing(gm.http):
        yield gm, Remote.player(server, links, "Pia")


def test_times_follow_the_gaps_that_the_reader_can_see(server, people, person):
    gm, pia = people
    times = {
        "Evening": "2020-03-01 19:00",
        "Morning": "2020-03-02 09:00",
        "Soon": "2020-03-02 09:04",
        "Secret": "2020-03-02 09:08",
        "Later": "2020-03-02 09:12",
    }
    for text in times:
        gm.act("say", text=text, to="gm" if text == "Secret" else "")
    with closing(sqlite3.connect(server.data / "fray.sqlite3")) as database, database:
        last = "SELECT table_id FROM combat_step ORDER BY id DESC LIMIT 1"
        change = f"UPDATE combat_step SET created = ? WHERE table_id = ({last}) AND events LIKE ?"
        for text, time in {"": "2020-03-01 18:59", **times}.items():
            database.execute(change, (f"{time}:00", f"%{text}%"))
    gm.act("say", text="A new version, for which the log is read again", to="gm")

    page = person(timezone_id="Europe/Rome", locale="it-IT")
    page.clock.set_fixed_time(datetime(2020, 3, 2, 12, tzinfo=UTC))
    stamps = page.locator(".step time:not(:empty)")
    expected = ["1 mar 2020, 19:59", "10:00", "10:12"]
    carry_on(pia, page)
    expect(stamps).to_have_text(expected[::-1])
    assert "09:08" not in page.content()
    page.goto(pia.url + "recaps/log/")
    expect(stamps).to_have_text(expected)

    page.goto(pia.url)
    page.clock.set_fixed_time(datetime(2020, 3, 2, 23, tzinfo=UTC))
    gm.act("say", text="Midnight")
    expect(stamps.nth(1)).to_have_text("2 mar 2020, 10:12")


def test_the_mark_stands_where_i_stopped_until_i_have_seen_it(people, person, assert_accessible):
    gm, pia = people
    page = person()
    page.clock.install()
    carry_on(pia, page)
    log, marked = page.locator("#log"), page.locator("[data-mark]")
    unread = page.locator("body[data-unread]")
    page.evaluate(LISTEN)

    def say(*lines, **fields):
        for line in lines:
            shown(page, gm.act("say", text=line, **fields))

    say("Seen")
    expect(marked).to_have_count(0)
    log.evaluate("log => log.style.translate = '-200vw'")
    page.evaluate(HIDE, True)
    say("Secret", to="gm")
    expect(unread).to_have_count(0)
    say("One", "Two")
    expect(unread).to_have_count(1)
    assert page.evaluate("heard") == ["Seen", "One", "Two"]

    # The page is back, but its log is out of sight. A reload reads nothing either.
    page.evaluate(HIDE, False)
    page.clock.fast_forward(5000)
    expect(unread).to_have_count(1)
    page.reload()
    expect(marked).to_contain_text("One")
    expect(unread).to_have_count(0)
    live(page).clock.fast_forward(5000)
    say("Three")
    expect(marked).to_contain_text("One")
    assert_accessible(page)
    page.goto(pia.url + "recaps/log/")
    expect(marked).to_contain_text("One")

    # A phone that slept catches up only once it is looked at.
    page.goto(pia.url)
    expect(live(page).locator("[data-mark]")).to_have_count(0)
    page.context.set_offline(True)
    page.evaluate(HIDE, True)
    gm.act("say", text="Asleep")
    page.evaluate(HIDE, False)
    page.context.set_offline(False)
    expect(marked).to_contain_text("Asleep")


def test_the_chime_is_asked_for_remembered_and_sounds_once_a_move(people, person):
    gm, pia = people
    page = person(phone=True)
    page.add_init_script(COUNT_NOTES)
    carry_on(pia, page)
    box = page.get_by_label("Chime when it is my move")

    def notes_after(*verbs):
        for verb in verbs:
            fields = {"start": {"waived": "party"}, "say": {"text": "Go on"}}.get(verb, {})
            shown(page, gm.act(verb, **fields))
        return page.evaluate("notes")

    page.locator("#menu").tap()
    assert notes_after("start") == 0
    box.check()
    assert notes_after() == 2
    page.reload()
    live(page).locator("#menu").tap()
    expect(box).to_be_checked()
    assert notes_after("say", "resolve") == 0
    assert notes_after("resolve", "say") == 2
    box.uncheck()
    assert notes_after("resolve", "resolve") == 2
