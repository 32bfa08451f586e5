"""What converting pictures costs in memory. `python -m tests.bench.pictures` tries each kind."""

import asyncio
import io
import json
import random
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from time import perf_counter

import httpx
import psutil
from PIL import Image, ImageDraw

from characters.limits import MB
from tests.bench.clients import CSRF
from tests.pictures.files import saved, universal_vtt
from tests.server import Server

AT_ONCE = 4
UPLOAD_SECONDS = 240
SAMPLE_SECONDS = 0.005
MAP, PHOTO = (10240, 7680), (8160, 6144)


def ink(side=7000):
    """Black lines on a transparent ground: a small file of many pixels."""
    image = Image.new("RGBA", (side, side))
    for x in range(0, side, 350):
        ImageDraw.Draw(image).line((x, 0, side - x, side), "black", 14)
    return saved(image, "PNG", compress_level=1)


def mosaic(size, kind, tile=16, **options):
    across, down = (side // tile for side in size)
    tiles = Image.frombytes("RGB", (across, down), random.Random(1).randbytes(3 * across * down))
    return saved(tiles.resize(size, Image.Resampling.NEAREST), kind, **options)


KINDS = {
    "7000×7000 PNG, transparent": ink,
    "4096×4096 PNG of noise": lambda: mosaic((4096, 4096), "PNG", 1, compress_level=0),
    "Map, PNG": lambda: mosaic(MAP, "PNG", compress_level=1),
    "Map, JPEG": lambda: mosaic(MAP, "JPEG"),
    "Map, WebP": lambda: mosaic(MAP, "WEBP", method=0),
    "Map, Universal VTT": lambda: universal_vtt(mosaic(MAP, "JPEG", 4, quality=70)).encode(),
    "Map, lossless WebP": lambda: mosaic(MAP, "WEBP", lossless=True, method=0, quality=0),
    "Map, progressive JPEG": lambda: mosaic(MAP, "JPEG", progressive=True),
    "Map, the same in 4:4:4": lambda: mosaic(MAP, "JPEG", progressive=True, subsampling=0),
    "Map, AVIF": lambda: mosaic(MAP, "AVIF", speed=10),
    "Photo, JPEG": lambda: mosaic(PHOTO, "JPEG"),
    "Photo, progressive JPEG": lambda: mosaic(PHOTO, "JPEG", progressive=True),
    "Photo, AVIF": lambda: mosaic(PHOTO, "AVIF", speed=10),
}


async def prepare(server, ways, make):
    """Turns this table's map on, and returns a job that uploads a picture to it several times."""
    url, cookie = ways["gm"]
    headers = {"Cookie": f"csrftoken={CSRF}; {cookie}", "X-CSRFToken": CSRF, "HX-Request": "true"}
    options = {"headers": headers, "verify": False, "trust_env": False, "timeout": UPLOAD_SECONDS}

    async def post(route, **body):
        async with httpx.AsyncClient(**options) as http:
            reply = await http.post(f"{server.url}{url}map/{route}/", **body)
        if reply.status_code != 200:
            raise RuntimeError(f"{reply.status_code} {reply.text[-300:]}\n{server.log[-2000:]}")
        return reply.text

    fields = {"map": re.search(r'data-map="(\w+)"', await post("on"))[1], "width": 40}
    content = await asyncio.to_thread(make)

    async def job():
        files = ({"picture": ("map", io.BytesIO(content))} for _ in range(AT_ONCE))
        await asyncio.gather(*(post("setup", data=fields, files=each) for each in files))

    job.megabytes = len(content) / MB
    return job


async def memory(server, ways, side):
    """The server's greatest growth during four uploads at once, and its converters' peak."""
    return await _watch(server, await prepare(server, ways, lambda: ink(side)))


async def _watch(server, job):
    process = psutil.Process(server.process.pid)
    before = most = process.memory_info().rss
    peak, running = 0, asyncio.ensure_future(job())
    while not running.done():
        most = max(most, process.memory_info().rss)
        with suppress(psutil.NoSuchProcess):
            converters = [each for each in process.children(recursive=True) if _converts(each)]
            peak = max(peak, sum(each.memory_info().rss for each in converters))
        await asyncio.wait([running], timeout=SAMPLE_SECONDS)
    await running
    return {"picture_server_mb": (most - before) / MB, "picture_peak_mb": peak / MB}


def _converts(process):
    return "characters.pictures.converter" in process.cmdline()


async def _each_kind():
    print(f"{'Four at once of':<30}{'File MB':>9}{'Server +MB':>12}{'Peak MB':>9}{'s each':>8}")
    for name, make in KINDS.items():
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            seeded = server.run(sys.executable, "-m", "tests.bench.seeding", '{"table": {}}')
            job = await prepare(server, json.loads(seeded.stdout)["table"][0], make)
            began = perf_counter()
            grown, peak = (await _watch(server, job)).values()
            seconds = (perf_counter() - began) / AT_ONCE
        print(
            f"{name:<30}{job.megabytes:>9.1f}{grown:>12.0f}{peak:>9.0f}{seconds:>8.1f}", flush=True
        )


if __name__ == "__main__":
    asyncio.run(_each_kind())
