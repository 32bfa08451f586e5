"""The measurements. The two sides of a ratio take turns, so a busy moment slows both."""

import asyncio
import json
import random
import sys
from dataclasses import dataclass
from statistics import median, quantiles

import psutil

from tests.bench import pictures, reveals, stalls
from tests.bench.clients import Baseline, Table

COMMANDS_IN_A_ROUND = 6


@dataclass(frozen=True)
class Plan:
    rounds: int
    # How many rounds each table plays under load.
    loaded_rounds: int
    # How many rounds are measured in a browser.
    painted_rounds: int = 30
    warm_up: int = 2
    watchers: int = 200
    idle_tables: int = 200
    history: int = 5000
    large_side: int = 40
    loaded_tables: int = 50
    seconds_between_commands: float = 5
    jobs: tuple = stalls.JOBS
    creatures: int = 2000
    picture_side: int = 7000
    map_side: int = 3072
    wrong_signins: int = 30
    # The players and the combatants of the table that chats.
    crowded: tuple = (30, 120)
    # In the two fights whose declarations the GM's browser applies.
    combatants: tuple = (12, 120)
    # A browser is left alone this long before each measurement.
    rest_seconds: float = 0.6


class Bench:
    """Four servers: a few young tables, many tables, one long campaign, and the baseline."""

    def __init__(self, plan, alone, busy, old, bare):
        self.plan, self.alone, self.busy, self.old, self.bare = plan, alone, busy, old, bare
        self.figures = {}

    async def measure(self, tell):
        tell("Making tables")
        await asyncio.gather(self._make_history(), self._make_crowd())
        self.usual = await Table(self.alone, self.few["usual"][0]).enter()
        rounds = self.crowd, self.baseline, self.watchers, self.cast, self.history, self.fog
        for scenario in (self.uploads, *rounds):
            tell(scenario.__doc__)
            await scenario()
        await self.usual.leave()
        self.figures |= await heavy_jobs(self.plan, self.old, tell, self.long)

    async def _make_history(self):
        [self.long] = (await seed(self.old, long={"steps": self.plan.history}))["long"]
        assert self.long["steps"] >= self.plan.history
        grown, steps = self.long["growth"]
        self.figures["kb_per_step"] = grown / steps / 1000

    async def _make_crowd(self):
        plan = self.plan
        large, young = {"side": plan.large_side}, {"count": plan.rounds}
        self.few = await seed(self.alone, usual={}, watched={}, large=large, young=young)
        many = await seed(self.busy, usual={}, idle={"count": plan.idle_tables})
        self.beside = await Table(self.busy, many["usual"][0]).enter()
        await self.beside.round()
        process = psutil.Process(self.busy.process.pid)
        before = process.memory_info().rss
        self.idle = [await Table(self.busy, ways).enter() for ways in many["idle"]]
        sockets = sum(len(table.sockets) for table in self.idle)
        self.figures["kb_per_socket"] = (process.memory_info().rss - before) / sockets / 1000

    async def uploads(self):
        """Four pictures at once"""
        # This server has served nothing yet, so it has no freed memory to grow into unseen.
        [ways] = (await seed(self.old, mapped={}))["mapped"]
        self.figures |= await pictures.memory(self.old, ways, self.plan.picture_side)

    async def baseline(self):
        """A round, and the baseline"""
        bare = await Baseline(self.bare).enter()
        await self._compare("round_vs_baseline", ("round", self.usual), ("baseline", bare))
        html, wire = map(median, zip(*self.usual.pushed, strict=True))
        self.figures |= {"bytes_per_round": round(html), "wire_bytes_per_round": round(wire)}
        await bare.leave()

    async def watchers(self):
        """A crowd of watchers"""
        watched = await Table(self.alone, self.few["watched"][0]).enter(self.plan.watchers)
        await self._compare("watchers_200", ("watchers", watched), ("six_sockets", self.usual))
        await watched.leave()

    async def cast(self):
        """A large cast"""
        large = await Table(self.alone, self.few["large"][0]).enter()
        await self._compare("tenfold_cast", ("large_cast", large), ("small_cast", self.usual))
        await large.leave()

    async def history(self):
        """A long campaign"""
        long = await Table(self.old, self.long).enter()
        for _ in range(self.plan.warm_up):
            await long.round()
        times = {"long_history": [], "short_history": []}
        # A table is ten steps old only once, at its first Resolve.
        for ways in self.few["young"]:
            assert ways["steps"] + len(ways["players"]) == 10
            young = await Table(self.alone, ways).enter()
            times["short_history"].append(await young.round())
            times["long_history"].append(await long.round())
            await young.leave()
        self._record("long_campaign", times)
        await long.leave()

    async def fog(self):
        """Reveals on a large map"""
        self.figures |= await revealing(self.plan, self.alone)

    async def crowd(self):
        """Idle tables, then busy ones"""
        beside, tables = self.beside, self.idle
        await self._compare("idle_tables_200", ("beside_idle", beside), ("alone", self.usual))
        loaded, others = tables[: self.plan.loaded_tables], tables[self.plan.loaded_tables :]
        await asyncio.gather(*(table.leave() for table in others))
        await self._load(loaded, beside)
        await asyncio.gather(*(table.leave() for table in [beside, *loaded]))

    async def _load(self, tables, lone):
        async def play(table, delay):
            start = loop.time() + delay
            for turn in range(self.plan.loaded_rounds * COMMANDS_IN_A_ROUND):
                await asyncio.sleep(start + turn * pause - loop.time())
                if (taken := await table.command()) is not None:
                    times.append(taken)

        loop, pause, times = asyncio.get_running_loop(), self.plan.seconds_between_commands, []
        # Real tables are not in step: each is at its own point of a round, and of the pause.
        for place, table in enumerate(tables):
            for _ in range(place % COMMANDS_IN_A_ROUND):
                await table.command()
        lone_times = [await lone.round() for _ in range(self.plan.rounds // 2)]
        chance = random.Random(7)
        await asyncio.gather(*(play(table, chance.uniform(0, pause)) for table in tables))
        lone_times += [await lone.round() for _ in range(self.plan.rounds // 2)]
        p95 = quantiles(times, n=20, method="inclusive")[-1]
        self._record("loaded_p95", {"loaded_p95": [p95], "lone": lone_times})

    async def _compare(self, key, *sides):
        times = {name: [] for name, _ in sides}
        for _ in range(self.plan.warm_up + self.plan.rounds):
            for name, room in sides:
                times[name].append(await room.round())
        self._record(key, {name: each[self.plan.warm_up :] for name, each in times.items()})

    def _record(self, key, times):
        medians = {name: median(each) for name, each in times.items()}
        above, below = medians.values()
        self.figures[key] = above / below
        self.figures |= {f"{name}_ms": taken for name, taken in medians.items()}


async def heavy_jobs(plan, server, tell, long=None):
    """The figures of `stalls`. `long` is a long campaign that this server already has."""
    wanted = {"other": {}, "workshop": {}, "fogged": {}, "crowded": {"crowd": plan.crowded}}
    if not long and stalls.NEED_HISTORY & set(plan.jobs):
        wanted["long"] = {"steps": plan.history}
    made = {name: ways for name, [ways] in (await seed(server, **wanted)).items()}
    return await stalls.measure(plan, server, {"long": long} | made, tell)


async def revealing(plan, server, tell=None):
    """The figures of `reveals`."""
    made = await seed(server, lone={}, fogged={})
    return await reveals.measure(plan, server, made["lone"][0], made["fogged"][0])


async def seed(server, **tables):
    command = sys.executable, "-m", "tests.bench.seeding", json.dumps(tables)
    done = await asyncio.to_thread(server.run, *command)
    if done.returncode:
        raise RuntimeError(f"Could not make the tables:\n{done.stderr}")
    return json.loads(done.stdout)
