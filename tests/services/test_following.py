"""A situation worked out from a command is the one that the database would give."""

from combat.models import Table
from combat.selectors import situation
from combat.selectors.board import screen
from tests.tables import Group
from tests.web.pressing import Screen


def test_screens_do_not_depend_on_how_the_situation_was_reached(
    transactional_db, rules, monkeypatch
):
    group, load, loads = Group(rules), situation.load, []
    monkeypatch.setattr(situation, "load", lambda table: loads.append(1) or load(table))
    people = (group.gm, *group.players, group.watcher)

    def check():
        fresh = load(Table.objects.get(pk=group.campaign.pk))
        for person in people:
            assert screen(group.now, person.visitor) == screen(fresh, person.visitor)

    def press_next():
        Screen(group.gm).press_next()
        check()

    for _ in range(3):
        press_next()
    for number in range(14):
        group.players[number % 2].act("say", text=f"Psst {number}", to="gm")
    check()
    assert len(loads) == 1

    group.gm.act("undo")
    check()
    group.gm.act("remove", member=group.players[0].character.key)
    check()
    group.gm.send("map", route="map/on/")
    press_next()
    assert group.now.battlefield
