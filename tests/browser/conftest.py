"""People in Chromium, each with their own cookies, at one real server."""

import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.server import Server

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
WAIT_MS = 20_000
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Refusals and cut connections are part of play, though Chromium and htmx log them as errors.
EXPECTED = (
    "the server responded with a status of 4",
    "Response Status Error Code 4",
    "net::ERR_",
    "WebSocket connection to",
    "htmx:sendError",
    "htmx:afterRequest",
    "htmx:timeout",
)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


# Not the whole session: Playwright keeps an event loop running, in which Django refuses queries.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        named = os.environ.get("FRAY_TEST_CHROMIUM")
        places = [named] if named else [*BROWSERS, playwright.chromium.executable_path]
        found = next(filter(None, map(shutil.which, places)), None)
        if found is None:
            pytest.skip(
                "Browser tests were skipped: no Chromium was found. Install Chromium or Chrome, "
                "run `.venv/bin/playwright install chromium`, or set FRAY_TEST_CHROMIUM to one."
            )
        expect.set_options(timeout=WAIT_MS)
        chromium = playwright.chromium.launch(executable_path=Path(found), args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def person(browser, server):
    """Opens a blank page for someone new. Any script error or CSP violation fails the test."""
    contexts, problems = [], []

    def note(message):
        missing_asset = "404" in message.text and "/static/" in message.location["url"]
        expected = any(part in message.text for part in EXPECTED) and not missing_asset
        if message.type == "error" and not expected:
            problems.append(f"{message.text} ({message.location['url']})")

    def arrive(phone=False, locale="en-GB", **options):
        options = {"base_url": server.url, **(PHONE if phone else LAPTOP), **options}
        context = browser.new_context(locale=locale, **options)
        contexts.append(context)
        context.set_default_timeout(WAIT_MS)
        context.on("console", note)
        context.on("weberror", lambda failure: problems.append(failure.error.stack))
        return context.new_page()

    yield arrive
    seen = list(problems)
    for context in contexts:
        context.close()
    assert not seen, "\n".join(seen)


@pytest.fixture
def demo(browser, server):
    return server.demo


@pytest.fixture
def open_gm(person):
    def sign_in(links, **options):
        page = person(**options)
        page.goto(links["gm"])
        page.locator("main form button").first.click()
        return live(page)

    return sign_in


@pytest.fixture
def join(person):
    def take_seat(links, name, phone=True, **options):
        page = person(phone=phone, **options)
        page.goto(links["invite"])
        page.locator("input[name=name]").fill(name)
        page.locator("input[name=name]").press("Enter")
        return live(page)

    return take_seat


@pytest.fixture
def watch(person):
    def look_on(links, **options):
        page = person(**options)
        page.goto(links["watch"])
        return live(page)

    return look_on


def live(page):
    """Waits until the page's socket is open."""
    page.wait_for_selector('body[data-link="live"]', state="attached")
    return page


def assert_accessible(page):
    options = {"runOnly": {"type": "tag", "values": WCAG_22_AA}, "resultTypes": ["violations"]}
    results = Axe().run(page, options=options)
    assert not results.violations_count, results.generate_report()


@pytest.fixture(name="assert_accessible")
def assert_accessible_fixture():
    return assert_accessible
