"""An attack that harms nobody in sight still has its line in the log."""

from combat.rules.liminal.commands import Declare, Overrule
from combat.rules.liminal.state import Action, Status
from combat.rules.rulings import Recast
from tests.rules.liminal.stage import Stage, brave, pc, weapon
from tests.tables import worded


def lines(table, kind, gm=False):
    return [" ".join(each.html.split()) for each in worded(table.told(kind), "liminal", gm=gm)]


def test_l5_an_attack_on_someone_who_retreated_is_told_unless_its_attacker_hides():
    table = Stage(pc(), brave("Thug", "d6"), brave("Spy", "d6", hidden=True)).start()
    table.attack("Thug", "Ada").attack("Spy", "Ada")
    table.do(Declare(actor="Ada", action=Action.RETREAT))
    table.resolve(1)
    table.resolve()
    assert lines(table, "missed") == [
        "<p> <b>Thug</b> attacks, but <b>Ada</b> is beyond reach </p>"
    ]
    assert "Spy" in lines(table, "missed", gm=True)[1]


def test_l5_a_blast_names_to_players_only_those_they_saw_leave():
    foes = brave("Thug"), brave("Rat"), brave("Spy", hidden=True)
    table = Stage(pc("Ada", weapon("d6", blast=True)), *foes).start()
    table.attack("Ada", "Thug", "Rat", "Spy")
    for name in ("Thug", "Spy"):
        table.do(Overrule(member=name, status=Status.FLED))
    table.resolve(2)
    [told] = table.told("missed")
    assert (told.facts["targets"], told.public["targets"]) == (["Thug", "Spy"], ["Thug"])


def test_l5_an_attack_on_a_foe_who_slipped_out_of_sight_is_told_without_it():
    table = Stage(pc("Ada", "d6"), brave()).start().attack("Ada", "Thug")
    table.do(Recast(member="Thug", hidden=True))
    table.resolve(2)
    assert lines(table, "blind") == ["<p><b>Ada</b> attacks, and hits nobody in sight</p>"]


def test_l8_stress_aimed_at_someone_whom_the_same_phase_killed_is_told():
    party = pc("Ada", "d12"), pc("Bo", weapon("d6", stress=True))
    table = Stage(*party, brave()).start().attack("Ada", "Thug").attack("Bo", "Thug")
    table.resolve(12, 3)
    assert [each.public for each in table.told("missed")] == [{"name": "Bo", "targets": ["Thug"]}]
