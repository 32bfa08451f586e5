import pytest
from django.core.cache import cache

from tests.tables import Group


@pytest.fixture(autouse=True)
def _fresh_throttles():
    cache.clear()


@pytest.fixture(params=["liminal", "npq"])
def rules(request):
    return request.param


@pytest.fixture
def group(db, rules):
    """A demo campaign of each rule set, with its GM, two players and a watcher."""
    return Group(rules)


@pytest.fixture
def liminal(db):
    return Group("liminal")


@pytest.fixture
def npq(db):
    return Group("npq")
