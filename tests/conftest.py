import gc

import pytest
from django.core.cache import cache
from django.utils import translation

from tests.copies import group_of


def pytest_collection_finish():
    """As the server does: what is loaded by now lives for good, so the collector may skip it."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def _fresh_throttles():
    cache.clear()


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active, and the next demo would be written in it."""
    translation.deactivate()


@pytest.fixture(params=["liminal", "npq"])
def rules(request):
    return request.param


@pytest.fixture
def group(db, rules):
    """A demo campaign of each rule set, with its GM, two players and a watcher."""
    return group_of(rules)


@pytest.fixture
def liminal(db):
    return group_of("liminal")


@pytest.fixture
def npq(db):
    return group_of("npq")
