import pytest

from combat.services import history
from tests.web.liminal_play import Play


@pytest.fixture
def play(liminal, monkeypatch):
    play = Play(liminal)
    monkeypatch.setattr(history, "_random", play)
    return play
