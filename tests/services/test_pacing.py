"""Long jobs take turns, and leave room."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from characters.services import pacing


@pytest.fixture
def rests(monkeypatch):
    """With a processor's clock that moves a second at each look."""
    slept, ticks = [], iter(range(10**6))
    monkeypatch.setattr(pacing, "SLICE_SECONDS", 0)
    monkeypatch.setattr(time, "sleep", slept.append)
    monkeypatch.setattr(time, "thread_time", lambda: next(ticks))
    return slept


def test_one_persons_jobs_queue_and_anothers_does_not():
    began = {name: threading.Event() for name in ("Ada", "Bo")}

    def work(name):
        with pacing.job(name):
            began[name].set()

    with ThreadPoolExecutor() as pool, pacing.job("Ada"):
        pool.submit(work, "Ada")
        pool.submit(work, "Bo")
        assert began["Bo"].wait(20)
        assert not began["Ada"].is_set()
    assert began["Ada"].is_set()


def test_a_job_rests_longer_for_each_other_one(rests):
    pacing.give_way()
    assert rests == []
    with pacing.job("Ada"):
        list(pacing.paced("ab"))
        assert rests[-1] == pytest.approx(pacing.REST)
        with pacing.job("Bo"), pacing.job("Cy"):
            list(pacing.paced("ab"))
        assert rests[-1] == pytest.approx(2 + pacing.REST)


def test_a_job_that_fails_is_charged_and_frees_its_turn(rests, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 0)
    with pytest.raises(KeyError), pacing.job("Ada", 1):
        raise KeyError
    with pytest.raises(pacing.OverBudgetError), pacing.job("Ada", 1):
        pytest.fail("It started.")
