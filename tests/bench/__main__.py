import argparse
import asyncio
import json
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from config.hosting.server import allow_many_sockets
from tests.bench import felt
from tests.bench.scenarios import Bench, Plan, heavy_jobs, revealing
from tests.bench.stalls import JOBS
from tests.browser.weighing import BUDGET_BYTES
from tests.server import Server

QUICK = Plan(rounds=12, loaded_rounds=1, painted_rounds=10)
FULL = Plan(rounds=100, loaded_rounds=6)
STALL = 10
# Each figure's limit, and the two times that it divides.
TARGETS = {
    "round_vs_baseline": (4.5, "round_ms", "baseline_ms"),
    "watchers_200": (3, "watchers_ms", "six_sockets_ms"),
    "idle_tables_200": (1.2, "beside_idle_ms", "alone_ms"),
    "long_campaign": (1.2, "long_history_ms", "short_history_ms"),
    "tenfold_cast": (10, "large_cast_ms", "small_cast_ms"),
    "loaded_p95": (5, "loaded_p95_ms", "lone_ms"),
    "reveal_3072": (15, "reveal_ms", "reveal_lone_ms"),
    "first_reveal_3072": (15, "first_reveal_ms", "reveal_lone_ms"),
    "stall_while_importing": (STALL, "longest_wait_ms", "stall_lone_ms"),
    **{f"stall_{job}": (STALL, f"stall_{job}_ms", "stall_lone_ms") for job in JOBS},
    "painted_4_foes": (1.5, "painted_4_foes_ms", "bare_4_foes_ms"),
    "painted_40_foes": (2, "painted_40_foes_ms", "bare_40_foes_ms"),
    "declaration_120": (3, "declaration_120_ms", "declaration_12_ms"),
    "page_kb": (BUDGET_BYTES // 1000,),
    "kb_per_socket": (100,),
    "kb_per_step": (4,),
    "picture_server_mb": (50,),
}
# The benchmark's GM resolves faster than a person may.
LIMITS = {"FRAY_COMMANDS_PER_MINUTE": 100_000}


def run(plan, tell=lambda text: None):
    allow_many_sockets()
    with tempfile.TemporaryDirectory(prefix="fray-bench-") as name, ExitStack() as stack:
        servers = [
            Server(Path(name, "alone"), **LIMITS),
            Server(Path(name, "busy"), **LIMITS),
            Server(Path(name, "old"), **LIMITS),
            Server(Path(name, "bare"), command=(sys.executable, "-m", "tests.bench.baseline")),
        ]
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, servers))
        bench = Bench(plan, *servers)
        asyncio.run(bench.measure(tell))
        tell("Stat blocks and odds")
        rates = servers[0].run(sys.executable, "-m", "tests.bench.rates")
        if rates.returncode:
            raise RuntimeError(rates.stderr)
    figures = bench.figures | json.loads(rates.stdout) | run_part(felt.measure, plan, tell)
    return {key: round(value, 2) for key, value in figures.items()}


def run_part(measure, plan, tell=lambda text: None):
    """Only the heavy jobs, the reveals or the browser's figures. Each needs one server."""
    with (
        tempfile.TemporaryDirectory(prefix="fray-bench-") as name,
        Server(name, **LIMITS) as server,
    ):
        tell("Making tables")
        figures = asyncio.run(measure(plan, server, tell))
    return {key: round(value, 2) for key, value in figures.items()}


def report(figures):
    for key, (limit, *times) in TARGETS.items():
        if key not in figures:
            continue
        verdict = "ok" if figures[key] <= limit else "MISSED"
        behind = " / ".join(f"{figures[each]:.1f} ms" for each in times)
        yield f"{key:<28}{figures[key]:>9.2f}  at most {limit:<5}{verdict:<8}{behind}".rstrip()
    shown = {each for _, *times in TARGETS.values() for each in times} | set(TARGETS)
    for key, value in figures.items():
        if key not in shown:
            yield f"{key:<28}{value:>9,.0f}"


def main():
    parser = argparse.ArgumentParser(prog="run.py bench", description="Measure a real server.")
    parser.add_argument("--quick", action="store_true", help="fewer rounds of the same sizes")
    parser.add_argument("--json", action="store_true", help="end with the figures as one object")
    parser.add_argument(
        "--stall", nargs="*", choices=JOBS, help="only the heavy jobs: those named, or all"
    )
    parser.add_argument("--felt", action="store_true", help="only the figures taken in a browser")
    parser.add_argument("--fog", action="store_true", help="only the reveals on a large map")
    flags = parser.parse_args()
    plan = replace(QUICK if flags.quick else FULL, jobs=tuple(flags.stall or JOBS))
    parts = (
        (flags.felt, felt.measure),
        (flags.fog, revealing),
        (flags.stall is not None, heavy_jobs),
    )
    part = next((each for wanted, each in parts if wanted), None)
    measure = partial(run_part, part) if part else run
    figures = measure(plan, lambda text: print(text, file=sys.stderr))
    print(*report(figures), sep="\n")
    if flags.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
