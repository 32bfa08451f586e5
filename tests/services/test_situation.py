"""There is one way to know a table, whatever this process has loaded before."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from characters.services import sheets
from combat.models import Step, Table
from combat.selectors import situation
from combat.services import renew_epochs
from tests.tables import Group

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("warm", [True, False])
def test_the_gm_answers_for_a_character_retired_during_a_pause(liminal, warm):
    player, character = liminal.players[0], liminal.players[0].character
    liminal.campaign.seats.update(real_dice=True)
    liminal.gm.act("save", members=character.key)
    (question,) = liminal.now.position.pause.questions
    sheets.retire(character)
    assert 'name="faces"' not in player.screen()
    if not warm:
        renew_epochs()
    assert "not your character" in player.refused("answer", question=question.key, faces=4)
    liminal.gm.act("answer", question=question.key, faces=4)
    assert character.key not in liminal.state.members


def test_a_table_whose_older_copy_is_put_back_is_loaded_again(liminal):
    older = Table.objects.get(pk=liminal.campaign.pk)
    liminal.gm.act("start")
    assert liminal.state.fighting
    Step.objects.filter(table=older, version__gt=older.version).delete()
    older.save()
    assert not liminal.state.fighting
    assert "Start the fight" in liminal.gm.screen()


def test_a_table_that_loads_slowly_holds_up_no_other(liminal, monkeypatch):
    other, load = Group("npq", players=()), situation.load
    loading, done = threading.Event(), threading.Event()

    def slowly(table, *known):
        if table.pk == liminal.campaign.pk:
            loading.set()
            assert done.wait(10), "The other table waited for this one."
        return load(table, *known)

    def look():
        try:
            return liminal.now
        finally:
            connection.close()

    monkeypatch.setattr(situation, "load", slowly)
    renew_epochs()
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(look)
        assert loading.wait(10)
        assert other.now.campaign == other.campaign
        done.set()
        assert slow.result().campaign == liminal.campaign
