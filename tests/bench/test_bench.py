import pytest

from tests.bench.__main__ import TARGETS, report, run, run_part
from tests.bench.scenarios import Plan, heavy_jobs

pytestmark = pytest.mark.hosting


def test_a_miniature_benchmark_gives_every_figure():
    sizes = {"watchers": 3, "idle_tables": 3, "history": 60, "large_side": 6, "loaded_tables": 2}
    sizes |= {"creatures": 5, "picture_side": 300, "wrong_signins": 2, "crowded": (2, 5)}
    sizes |= {"painted_rounds": 2, "combatants": (5, 8), "rest_seconds": 0, "map_side": 600}
    figures = run(Plan(2, 1, warm_up=1, seconds_between_commands=0.1, **sizes))
    # So few sockets, and so small a picture, may fit in memory that the server already has.
    growth = {"kb_per_socket", "picture_server_mb"}
    assert all(value > 0 for key, value in figures.items() if key not in growth)
    assert figures["wire_bytes_per_round"] < figures["bytes_per_round"] / 2
    assert [line.split()[0] for line in report(figures)][: len(TARGETS)] == list(TARGETS)


def test_one_heavy_job_runs_alone():
    figures = run_part(heavy_jobs, Plan(2, 1, history=20, crowded=(1, 2), jobs=("delete",)))
    assert figures["stall_while_importing"] == figures["stall_delete"] > 0
    assert "stall_import" not in figures
