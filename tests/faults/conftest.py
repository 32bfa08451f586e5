import pytest

from tests.server import Server

FAULTY = {"DJANGO_SETTINGS_MODULE": "tests.faults.settings", "FRAY_COMMANDS_PER_MINUTE": 10_000}


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """No heartbeat comes to the rescue here."""
    folder = tmp_path_factory.mktemp("faults")
    with Server(folder, FRAY_HEARTBEAT_SECONDS=3600, **FAULTY) as running:
        yield running


@pytest.fixture(scope="package")
def beating(tmp_path_factory, long_faults):
    """The long form waits as long as a real table does."""
    heartbeat = {} if long_faults else {"FRAY_HEARTBEAT_SECONDS": 1}
    with Server(tmp_path_factory.mktemp("beating"), **heartbeat, **FAULTY) as running:
        yield running
