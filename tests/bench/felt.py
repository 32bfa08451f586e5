"""Speed where it is felt: Chromium at a quarter of its speed, behind a slow link."""

import asyncio
import time
from statistics import median

from playwright.async_api import async_playwright

from tests.bench.clients import WAIT_SECONDS, Table, request
from tests.bench.scenarios import seed
from tests.browser.conftest import LAPTOP, PHONE, QUIET, find_chromium
from tests.browser.weighing import ASSETS, fighting_pages, weight
from tests.faults.network import Network

SLOWDOWN = 4
ONE_WAY_SECONDS = 0.075
BARE = "/static/img/icon.svg"
# A message posted from an animation frame is delivered once that frame has been painted.
REPORT_PAINTS = """() => {
  const table = document.getElementById("table");
  new MutationObserver(() => requestAnimationFrame(() => {
    const [channel, { version }] = [new MessageChannel(), table.dataset];
    channel.port1.onmessage = () => painted(Number(version), Date.now());
    channel.port2.postMessage("");
  })).observe(table, { attributeFilter: ["data-version"] });
}"""


class Screen:
    """One person's page, which says when it has painted each version."""

    async def open(self, browser, link, url, cookie, device):
        self.context = await browser.new_context(locale="en-GB", **device)
        name, _, value = cookie.partition("=")
        await self.context.add_cookies([{"name": name, "value": value, "url": link.url}])
        page = self.page = await self.context.new_page()
        self._paints = asyncio.Queue()
        await page.expose_function("painted", lambda *paint: self._paints.put_nowait(paint))
        await page.goto(link.url + url)
        await page.wait_for_selector('body[data-link="live"]', state="attached")
        await page.evaluate(REPORT_PAINTS)
        self.devtools = await self.context.new_cdp_session(page)
        await self.devtools.send("Performance.enable")
        return self

    async def slow_down(self, rate):
        await self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})

    async def painted(self, version):
        """When, in milliseconds by the system's clock."""
        async with asyncio.timeout(WAIT_SECONDS):
            while (paint := await self._paints.get())[0] < version:
                pass
        return paint[1]

    async def busy_ms(self):
        """All that its main thread has done so far: script, style, layout and paint."""
        metrics = (await self.devtools.send("Performance.getMetrics"))["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")


async def _turns(plan, *sides):
    """Each side's medians. Only the page whose turn it is runs slowly, since that takes a core."""
    samples = [[] for _ in sides]
    for _ in range(plan.warm_up + plan.painted_rounds):
        for (play, table, screen), taken in zip(sides, samples, strict=True):
            await screen.slow_down(SLOWDOWN)
            taken.append(await play(table, screen))
            await screen.slow_down(1)
    return [[median(each) for each in zip(*it[plan.warm_up :], strict=True)] for it in samples]


async def _play_until(verb, table, screen, pause):
    """Each screen is painted before the next command, and no earlier beat still plays."""
    while not table.is_next(verb):
        await table.command()
        await screen.painted(table.version)
    await screen.page.keyboard.press("Escape")
    await asyncio.sleep(pause)


async def measure(plan, server, tell):
    async with async_playwright() as playwright:
        if not (chromium := find_chromium(playwright)):
            tell("No Chromium was found, so nothing is measured in a browser.")
            return {}
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        few, many = plan.combatants
        sizes = {"4": {}, "40": {"foes": plan.large_side}}
        sizes |= {"few": {"foes": few - 4}, "many": {"foes": many - 4}}
        ways = {name: each for name, [each] in (await seed(server, **sizes)).items()}
        with Network(server, delay=ONE_WAY_SECONDS) as link:
            tell("From Resolve to a phone")
            figures = await _resolves(plan, browser, link, {n: ways[n] for n in ("4", "40")})
            tell("A declaration in the GM's browser")
            figures |= await _declarations(plan, browser, link, ways["few"], ways["many"])
        figures["page_kb"] = await _heaviest_page(browser, server)
        await browser.close()
    return figures


async def _resolves(plan, browser, link, ways):
    async def resolve(table, phone):
        await _play_until("resolve", table, phone, plan.rest_seconds)
        sent = await request(link, "GET", BARE)
        bare = 1000 * (time.perf_counter() - sent)
        sent = 1000 * time.time()
        await table.command(through=link)
        return await phone.painted(table.version) - sent, bare

    sides, figures = [], {}
    for each in ways.values():
        *_, player = each["players"].values()
        table = await Table(link.server, each).enter()
        sides.append((resolve, table, await Screen().open(browser, link, *player, PHONE)))
    for name, (taken, bare) in zip(ways, await _turns(plan, *sides), strict=True):
        key = f"painted_{name}_foes"
        figures |= {key: taken / bare, f"{key}_ms": taken, f"bare_{name}_foes_ms": bare}
    await _leave(sides)
    return figures


async def _declarations(plan, browser, link, *ways):
    async def declare(table, laptop):
        await _play_until("declare", table, laptop, plan.rest_seconds)
        before = await laptop.busy_ms()
        await table.command()
        await laptop.painted(table.version)
        return [await laptop.busy_ms() - before]

    sides = []
    for each in ways:
        table = await Table(link.server, each).enter()
        sides.append((declare, table, await Screen().open(browser, link, *each["gm"], LAPTOP)))
    [few], [many] = await _turns(plan, *sides)
    await _leave(sides)
    return {"declaration_120": many / few, "declaration_120_ms": many, "declaration_12_ms": few}


async def _leave(sides):
    for _, table, screen in sides:
        await screen.context.close()
        await table.leave()


async def _heaviest_page(browser, server):
    weights = []
    for rules in ("liminal", "npq"):
        for url, cookies in await asyncio.to_thread(fighting_pages, server, rules):
            page = await browser.new_page()
            await page.context.add_cookies(cookies)
            await page.goto(url)
            weights.append(await asyncio.to_thread(weight, server, await page.evaluate(ASSETS)))
            await page.close()
    return max(weights) / 1000
