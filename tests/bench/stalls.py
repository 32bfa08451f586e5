"""How long one person's heavy job makes another table wait."""

import asyncio
import io
import re
import secrets
from statistics import median
from time import perf_counter

import httpx
from PIL import Image

from tests.bench import reveals
from tests.bench.clients import CSRF, Table

JOB_SECONDS = 600
# Between two commands at the other table. A wait can seem this much shorter than its cause.
PAUSE_SECONDS = 0.03
JOBS = ("replace", "export", "import", "delete", "markdown", "picture", "fog", "chat", "signins")
NEED_HISTORY = {"export", "import", "delete", "markdown"}


class Jobs:
    """Each method prepares a job and returns it. Only running what it returns is measured."""

    def __init__(self, plan, server, http, long, workshop, crowded, fogged):
        self.plan, self.server, self.http = plan, server, http
        self.long, self.workshop, self.crowded = long, workshop, crowded
        self.fogged = fogged
        self.file = self.copy = self.crowd = self.explorers = None

    async def send(self, cookie, path, fields=None, *, files=None, expect=(200, 302)):
        headers = {"Cookie": f"csrftoken={CSRF}; {cookie}".strip(), "X-CSRFToken": CSRF}
        method = "GET" if fields is None else "POST"
        reply = await self.http.request(method, path, data=fields, files=files, headers=headers)
        if reply.status_code not in expect:
            raise RuntimeError(f"{path} got {reply.status_code}\n{self.server.log[-2000:]}")
        return reply

    async def replace(self):
        url, cookie = self.workshop["gm"]

        async def save(hp):
            source = "\n\n".join(
                f"Lodger {n}\n{hp} HP, 9 STR, 9 DEX, 9 CTRL, key (d6), kettle {hp} (d4, blast)"
                for n in range(self.plan.creatures)
            )
            fields = {"source": source, "clash": "replace", "save": "1"}
            fields["ticket"] = secrets.token_hex(8)
            await self.send(cookie, f"{url}bestiary/import/", fields, expect=[302])

        await save(3)
        return lambda: save(4)

    async def export(self):
        url, cookie = self.long["gm"]

        async def job():
            self.file = (await self.send(cookie, f"{url}export/", expect=[200])).content

        return job

    async def import_(self):
        if self.file is None:
            await (await self.export())()

        async def job():
            fields, files = {"_key": secrets.token_hex(8)}, {"file": ("long.zip", self.file)}
            cookie = self.long["gm"][1]
            reply = await self.send(cookie, "/import/", fields, files=files, expect=[302])
            self.copy = reply.headers["location"]

        return job

    async def delete(self):
        if self.copy is None:
            await (await self.import_())()
        fields = {"action": "delete", "confirm": "Benchmark"}
        return lambda: self.send(self.long["gm"][1], f"{self.copy}campaign/", fields, expect=[302])

    async def markdown(self):
        """A watcher asks for the log's first part 20 times at once, in each language by turns."""
        path = f"{self.long['watch']}recaps/log/markdown/"

        async def job():
            cookies = [f"django_language={('en', 'it', 'fr')[n % 3]}" for n in range(20)]
            asked = (self.send(cookie, path, expect=[200, 429]) for cookie in cookies)
            assert 200 in {reply.status_code for reply in await asyncio.gather(*asked)}

        return job

    async def picture(self):
        url, cookie = self.workshop["gm"]
        await self.send(cookie, f"{url}map/on/", {})
        panel = (await self.send(cookie, f"{url}map/panel/")).text
        fields = {"map": re.search(r'name="map"\s+value="(\w+)"', panel)[1], "width": 40}
        files = {"picture": ("map.png", await asyncio.to_thread(_png, self.plan.picture_side))}

        async def job():
            await self.send(cookie, f"{url}map/setup/", fields, files=files)
            assert "map/picture/" in (await self.send(cookie, f"{url}screen/")).text

        return job

    async def fog(self):
        """The dearest reveal: nearly all of a picture that the server has yet to decode."""
        self.explorers = table = reveals.Explorers(self.server, self.fogged, self.http)
        await table.prepare(self.plan.map_side)
        return lambda: table.reveal(1, 1, reveals.METRES - 1, reveals.METRES - 1)

    async def chat(self):
        self.crowd = table = await Table(self.server, self.crowded).enter()

        async def job():
            for url, cookie in list(self.crowded["players"].values())[:10]:
                fields = {"_verb": "say", "text": "Who has the lamp?", "_version": table.version}
                await table.timed(f"{url}act/", cookie, fields | {"_key": secrets.token_hex(14)})
                table.version += 1

        return job

    async def signins(self):
        def guess(number):
            fields = {"username": f"stranger{number}", "password": "not the password"}
            return self.send("", "/signin/", fields, expect=[200, 403, 429])

        return lambda: asyncio.gather(*map(guess, range(self.plan.wrong_signins)))


def _png(side):
    content = io.BytesIO()
    shades = Image.radial_gradient("L").resize((side, side))
    shades.convert("RGB").save(content, "PNG", compress_level=1)
    return content.getvalue()


async def measure(plan, server, tables, tell):
    """`tables` has the ways into `other`, `workshop`, `crowded`, `fogged` and `long`."""
    other = await Table(server, tables.pop("other")).enter()
    for _ in range(plan.warm_up):
        await other.round()
    lone, waits, figures = [], {}, {}
    async with httpx.AsyncClient(
        base_url=server.url, verify=False, trust_env=False, timeout=JOB_SECONDS
    ) as http:
        jobs = Jobs(plan, server, http, **tables)
        for name in (each for each in JOBS if each in plan.jobs):
            tell(f"A heavy job: {name}")
            job = await getattr(jobs, name.replace("import", "import_"))()
            lone += [await other.round() for _ in range(3)]
            began = perf_counter()
            waits[name] = await _longest_wait(other, job)
            figures[f"job_{name}_ms"] = 1000 * (perf_counter() - began)
    for table in filter(None, (other, jobs.crowd, jobs.explorers)):
        await table.leave()
    figures["stall_lone_ms"] = median(lone)
    for name, wait in waits.items():
        figures |= {f"stall_{name}": wait / median(lone), f"stall_{name}_ms": wait}
    worst = max(waits.values())
    return figures | {"stall_while_importing": worst / median(lone), "longest_wait_ms": worst}


async def _longest_wait(table, job):
    running, longest = asyncio.ensure_future(job()), 0
    while not running.done():
        await table.command()
        longest = max(longest, table.last_wait)
        await asyncio.wait([running], timeout=PAUSE_SECONDS)
    await running
    return longest
