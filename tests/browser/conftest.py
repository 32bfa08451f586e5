"""People in Chromium, each with their own cookies, at one real server."""

import os
import shutil
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect, sync_playwright

from tests.remote import Remote, version_of
from tests.server import Server

BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
UNUSED_FEATURES = (
    # Each new window would draw these parts of itself, at more cost than the page in it.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton",
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
    # Each navigation would get a new frame.
    "RenderDocument,ProactivelySwapBrowsingInstance",
    # Our list replaces Playwright's, so it repeats what is needed of that one.
    "AvoidUnnecessaryBeforeUnloadCheckSync,PaintHolding,HttpsUpgrades,MediaRouter,LensOverlay",
    "HttpsFirstBalancedModeAutoEnable,DestroyProfileOnBrowserClose,OptimizationHints,AimEnabled",
    "NetworkTimeServiceQuerying,PreconnectToSearch,AutofillServerCommunication,Translate",
)
QUIET = (
    f"--disable-features={','.join(UNUSED_FEATURES)}",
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
# A test presses a new control sooner than any person could, so the table's guard is off for most.
UNGUARDED = """addEventListener("DOMContentLoaded", () =>
    document.querySelector("[data-moment]")?.setAttribute("data-moment", 0))"""
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Refusals and cut connections are part of play, though Chromium and htmx log them as errors.
EXPECTED = (
    "the server responded with a status of 4",
    "the server responded with a status of 530",
    "Response Status Error Code 4",
    "net::ERR_",
    "WebSocket connection to",
    "htmx:sendError",
    "htmx:afterRequest",
    "htmx:timeout",
    "htmx:sendAbort",
)


def find_chromium(playwright):
    named = os.environ.get("FRAY_TEST_CHROMIUM")
    places = [named] if named else [*BROWSERS, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, places)), None)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


# Not the whole session: Playwright keeps an event loop running, in which Django refuses queries.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        found = find_chromium(playwright)
        if found is None:
            pytest.skip(
                "Browser tests were skipped: no Chromium was found. Install Chromium or Chrome, "
                "run `.venv/bin/playwright install chromium`, or set FRAY_TEST_CHROMIUM to one."
            )
        expect.set_options(timeout=WAIT_MS)
        chromium = playwright.chromium.launch(executable_path=Path(found), args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def spare_contexts(browser):
    """Emptied contexts by their options. One that has been used has our static files compiled."""
    return defaultdict(list)


@pytest.fixture
def person(browser, server, spare_contexts):
    """Opens a blank page for someone new. Any script error or CSP violation fails the test."""
    contexts, problems = [], []

    def note(message):
        missing_asset = "status of 404" in message.text and "/static/" in message.location["url"]
        expected = any(part in message.text for part in EXPECTED) and not missing_asset
        if message.type == "error" and not expected:
            problems.append(f"{message.text} ({message.location['url']})")

    def note_failure(failure):
        problems.append(failure.error.stack)

    def arrive(phone=False, color_scheme="light", reduced_motion="reduce", guard=False, **options):
        device = PHONE if phone else LAPTOP
        options = {"base_url": server.url, "locale": "en-GB", **device, **options}
        spares = spare_contexts[repr(options)]
        context = spares.pop() if spares else browser.new_context(**options)
        contexts.append((context, spares))
        context.set_default_timeout(WAIT_MS)
        context.on("console", note)
        context.on("weberror", note_failure)
        page = context.new_page()
        if not guard:
            page.add_init_script(UNGUARDED)
        page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)
        return page

    yield arrive
    seen = list(problems)
    for context, spares in contexts:
        context.remove_listener("console", note)
        context.remove_listener("weberror", note_failure)
        for page in context.pages:
            page.close()
        context.clear_cookies()
        context.set_offline(False)
        spares.append(context)
    assert not seen, "\n".join(seen)


@pytest.fixture
def demo(browser, server):
    return server.demo


@pytest.fixture
def open_gm(person, server):
    return lambda links, **options: carry_on(Remote.gm(server, links), person(**options))


@pytest.fixture
def join(person, server):
    def take_seat(links, name, phone=True, **options):
        return carry_on(Remote.player(server, links, name), person(phone=phone, **options))

    return take_seat


@pytest.fixture
def watch(person):
    def follow(links, **options):
        page = person(**options)
        page.goto(links["watch"])
        return live(page)

    return follow


def carry_on(remote, page):
    """Opens the table of someone who got in without a browser, which saves a page load."""
    with closing(remote.http):
        return look_on(remote, page)


def look_on(remote, page):
    """Likewise, for someone who goes on sending without the browser too."""
    cookies = remote.http.cookies.items()
    page.context.add_cookies(
        [{"name": n, "value": v, "url": remote.server.url} for n, v in cookies]
    )
    page.goto(remote.url)
    return live(page)


def live(page):
    """Waits until the page's socket is open."""
    page.wait_for_selector('body[data-link="live"]', state="attached")
    return page


def shown(page, screen):
    """Waits until the page has the version of this screen, which may be someone else's."""
    expect(page.locator("#table")).to_have_attribute("data-version", str(version_of(screen)))


def open_tab(page, name):
    """On a phone. Its tabs are known by their English names in any language."""
    page.locator(f'#tabs [value="{name.lower()}"]').click()
    return page


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        # Sent this way, axe's half megabyte is compiled once for all the documents of a tab.
        session = page.context.new_cdp_session(page)
        session.send("Runtime.evaluate", {"expression": AXE_SCRIPT})
        session.detach()
    # Everything behind a modal dialog is inert.
    violations = page.evaluate(
        """async (options) => {
            const shown = document.querySelector("dialog:modal") ?? document;
            return (await axe.run(shown, options)).violations;
        }""",
        {"runOnly": WCAG_22_AA, "resultTypes": ["violations"]},
    )
    assert not violations, AxeResults({"violations": violations}).generate_report()


@pytest.fixture(name="assert_accessible")
def assert_accessible_fixture():
    return assert_accessible
