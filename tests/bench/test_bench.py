import pytest

from tests.bench.__main__ import TARGETS, report, run
from tests.bench.scenarios import Plan

pytestmark = pytest.mark.hosting


def test_a_miniature_benchmark_gives_every_figure():
    sizes = {"watchers": 3, "idle_tables": 3, "history": 60, "large_side": 6, "loaded_tables": 2}
    figures = run(Plan(2, 1, warm_up=1, seconds_between_commands=0.1, **sizes))
    # So few sockets may fit in memory that the server already has.
    assert all(value > 0 for key, value in figures.items() if key != "kb_per_socket")
    assert figures["wire_bytes_per_round"] < figures["bytes_per_round"] / 2
    assert [line.split()[0] for line in report(figures)][: len(TARGETS)] == list(TARGETS)
