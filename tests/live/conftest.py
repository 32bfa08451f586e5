import pytest

from tests.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    limits = {"FRAY_HEARTBEAT_SECONDS": 1, "FRAY_MAX_SOCKETS": 10}
    with Server(tmp_path_factory.mktemp("live"), **limits) as running:
        yield running


@pytest.fixture
def links(server):
    return server.demo("liminal")
