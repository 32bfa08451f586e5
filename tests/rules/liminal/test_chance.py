from itertools import product

import pytest

from combat.rules import engine
from combat.rules.ask import Chance
from combat.rules.liminal import RULES
from combat.rules.liminal.attack import strikes_of
from combat.rules.liminal.chance import chance_down
from combat.rules.liminal.commands import Resolve
from combat.rules.liminal.declare import turns
from tests.rules.liminal.stage import Stage, ada_attacked_by, brave, pc, weapon


def stated(table, name):
    state = table.state
    return chance_down(table[name], strikes_of(state, turns(state, state.phase)), state.settings)


def test_the_chance_of_one_die_is_as_worked_by_hand():
    table = Stage(pc("Ada", "d6"), brave()).start().attack("Ada", "Thug")
    # A 5 leaves STR 7 and a 6 leaves STR 6, which fail on 13 and 14 faces of 20.
    assert stated(table, "Thug") == pytest.approx((13 + 14) / 20 / 6)
    assert table.view(gm=True).member("Thug").chance == "22"
    assert table.view("Ada").member("Thug").chance == ""


@pytest.mark.parametrize("fallout", [[], [{"number": 16}]])
def test_the_chance_is_the_share_of_all_throws_that_the_engine_ends_in_a_casualty(fallout):
    ada = pc(hp=1, strength=3, control=2, fallout=fallout)
    attacks = ("d4+1", weapon("d2", ignores_armour=True), weapon("d3", stress=True))
    table = ada_attacked_by(*attacks, ada=ada)
    throws = list(product(range(1, 5), range(1, 3), range(1, 4), range(1, 21)))
    fallen = 0
    for faces in throws:
        left = [*faces, 1]
        chance = Chance(lambda sides, left=left: left.pop(0))
        outcome = engine.run(RULES, table.state, Resolve(), chance, True)
        fallen += outcome.state.members["Ada"].casualty
    assert stated(table, "Ada") == pytest.approx(fallen / len(throws))


def test_dice_too_large_to_work_through_give_no_figure():
    table = ada_attacked_by("d1000", weapon("d1000", stress=True))
    assert stated(table, "Ada") is None


def test_the_foes_chances_show_while_the_party_declares():
    table = Stage(pc(), brave("Thug", "d6")).start()
    # Only a 6 gets past Armour 1 and 4 HP, and then STR 10 fails half of its saves.
    assert table.view(gm=True).member("Ada").chance == "8"
