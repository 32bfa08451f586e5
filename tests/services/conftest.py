import random

import pytest

from combat.services import history


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr(history, "_random", random.Random(7))


@pytest.fixture
def fight(liminal):
    """Round 1, with both players' characters about to declare."""
    liminal.gm.act("start", waived=[player.character.key for player in liminal.players])
    return liminal
