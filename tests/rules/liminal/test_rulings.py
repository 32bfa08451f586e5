"""What a ruling or the end of a fight leaves behind."""

import pytest

from combat.rules.cast import Side
from combat.rules.commands import Refused
from combat.rules.liminal.commands import End, Harm, Overrule, Swap
from combat.rules.liminal.sheet import Ability
from combat.rules.liminal.state import NO_WEAPON, Status
from combat.rules.rulings import EditSheet, Recast
from tests.rules.liminal.stage import Stage, brave, pc, thug


def test_l5_a_declaration_and_a_denied_retreat_end_with_the_fight():
    table = Stage(pc(), brave()).start().attack("Ada", "Thug")
    table.do(Overrule(member="Ada", cornered=True))
    table.do(End())
    assert (table["Ada"].declaration, table["Ada"].cornered) == (None, False)


def test_l10_a_declared_punch_outlasts_a_sheet_edit():
    table = Stage(pc(), brave()).start().attack("Ada", "Thug")
    table.send(EditSheet(member="Ada", name="Ada", record={}))
    assert table["Ada"].declaration.attack == NO_WEAPON


def test_l14_someone_down_who_surrenders_still_makes_no_further_save():
    table = Stage(brave(critical=True))
    table.do(Overrule(member="Thug", status=Status.SURRENDERED))
    table.harm("Thug", 5)
    assert table["Thug"].sheet.strength == 7


def test_l20_a_foe_that_joins_the_party_no_longer_checks():
    table = Stage(*map(thug, "ABC"))
    table.do(Recast(member="C", side=Side.PARTY))
    table.harm("A", 99, 20)
    assert (table["B"].status, table["C"].status) == (Status.FLED, Status.STANDING)


def test_l20_players_see_a_foe_ruled_down_and_are_told_of_a_surrender_once():
    table = Stage(thug())
    for status in (Status.DOWN, Status.SURRENDERED):
        table.do(Overrule(member="Thug", status=status))
    table.do(Overrule(member="Thug", hp=1))
    told = [each.public and each.public["surrenders"] for each in table.told("overruled")]
    assert told == [False, True, None]


def test_l23_abilities_cannot_be_swapped_once_one_is_drained():
    table = Stage(pc())
    table.harm("Ada", 1, kind=Harm.STR)
    with pytest.raises(Refused):
        table.do(Swap(actor="Ada", first=Ability.STR, second=Ability.DEX))
