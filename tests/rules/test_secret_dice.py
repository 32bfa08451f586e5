"""With real dice, neither a die asked for nor a wait gives a hidden combatant away."""

from contextlib import suppress
from random import Random

import pytest

from combat.rules import engine, liminal, npq
from combat.rules.ask import Chance
from combat.rules.commands import Refused
from combat.rules.liminal.commands import DealHarm, Declare, Resolve
from combat.rules.npq.commands import CastSpell, RollInitiative, Start
from combat.rules.npq.gm_commands import CallTest, Harm
from combat.rules.npq.sheet import Attribute
from combat.rules.rulings import Recast
from tests.rules.liminal import chaos
from tests.rules.liminal.stage import Stage, pc, thug, weapon
from tests.rules.npq import random_play
from tests.rules.npq.cast import BRAN, ISA, Scene, arrival, fight


def by_hand(rules, state, command, random):
    """Everyone rolls real dice. Returns the questions of each wait, and the last outcome."""
    chance = Chance(lambda sides: random.randint(1, sides), by_hand={"", *state.members})
    outcome, waits = engine.run(rules, state, command, chance, by_gm=True), []
    while pause := outcome.pause:
        waits.append(pause.questions)
        for question in waits[-1]:
            if question.sides:
                faces = [random.randint(1, sides) for sides in question.sides]
                pause = engine.with_faces(pause, question, faces, by_hand=True)
            else:
                pause = engine.with_choice(pause, question, random.choice(question.options))
        outcome = engine.resume(rules, state, pause, chance)
    return waits, outcome


def liminal_play(random):
    table = Stage(*chaos.cast(random))
    return table, chaos.commands(random, table)


def npq_play(random):
    table = random_play.opening(random)
    return table, (random_play.any_command(table.state, random) for _ in range(150))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("play", "markers"),
    [
        (liminal_play, (chaos.SECRET_WORD, chaos.SECRET_NUMBER)),
        (npq_play, (random_play.SECRET, random_play.SECRET_NUMBER)),
    ],
    ids=["liminal", "npq"],
)
def test_no_die_is_asked_for_the_hidden_and_no_prompt_holds_a_secret(play, markers, seed):
    random, rolls = Random(seed), 0
    table, commands = play(random)
    for command in commands:
        with suppress(Refused):
            table.rules.prompt_for(table.state, command)
            waits, outcome = by_hand(table.rules, table.state, command, random)
            for question in (each for wait in waits for each in wait if each.sides):
                rolls += 1
                roller = table.state.members.get(question.actor)
                assert not (roller and roller.hidden) or question.facts.get("shared")
                if roller and roller.played:
                    assert not [each for each in markers if str(each) in repr(question)]
            table.state = outcome.state
    assert rolls


@pytest.mark.parametrize("targets", [(), ("Thug",)])
def test_a_blast_asks_and_tells_the_same_whether_or_not_it_catches_a_hidden_foe(targets):
    def seen(unseen):
        ada = pc("Ada", weapon("d4+4", blast=True))
        table = Stage(ada, thug(hp=20), thug("Spy", hp=0, strength=20, hidden=True)).start()
        table.do(Declare(actor="Ada", attack=0, targets=targets, unseen=unseen), by_gm=False)
        waits, outcome = by_hand(liminal.RULES, table.state, Resolve(), Random(1))
        hurt = outcome.state.members["Spy"].sheet.strength < 20
        return hurt, (waits, [each.kind for each in outcome.events if each.public is not None])

    (caught, one), (missed, other) = seen(("Spy",)), seen(())
    assert (caught, missed) == (True, False)
    assert one == other
    assert len(one[0]) == len(targets)


def test_harm_to_a_foe_who_slipped_out_of_sight_waits_for_no_die_save_or_morale():
    table = Stage(pc(), thug(hp=1, armour=0, strength=30)).start()
    table.do(Recast(member="Thug", hidden=True))
    harm = DealHarm(members=("Thug",), amount="d4+2")
    waits, outcome = by_hand(liminal.RULES, table.state, harm, Random(1))
    assert [each.kind for each in outcome.events] == ["harm", "morale"]
    assert waits == []


def test_a_hidden_foes_test_does_not_wait_for_its_effort_unless_it_opposes_someone_seen():
    scene = fight("bran", arrival("ogre", record=BRAN, hidden=True))
    alone = CallTest(members=["ogre"], attribute=Attribute.AGILITY)
    assert by_hand(npq.RULES, scene.state, alone, Random(1))[0] == []
    opposed = CallTest(members=["bran"], attribute=Attribute.AGILITY, opponent="ogre")
    efforts, dice = by_hand(npq.RULES, scene.state, opposed, Random(1))[0]
    assert [each.actor for each in efforts] == ["bran", "ogre"]
    assert [(each.actor, each.facts["opponents"]) for each in dice] == [("bran", [])]


def test_a_hidden_caster_is_harmed_and_casts_early_without_a_wait():
    scene = fight(arrival("ogre", record=ISA, hidden=True), "bran", rolled_threshold=True)
    for command in Harm(members=["ogre"], damage="2d6"), CastSpell(actor="ogre", early=True):
        waits, outcome = by_hand(npq.RULES, scene.state, command, Random(1))
        assert outcome.dice
        assert waits == []


def test_initiative_is_asked_for_extras_in_sight_though_the_first_of_them_hides():
    scene = Scene("bran", arrival("guard", hidden=True), "guard2", arrival("ogre", hidden=True))
    scene.do(Start())
    [asked], _ = by_hand(npq.RULES, scene.state, RollInitiative(), Random(1))
    assert [each.facts["shared"] for each in asked] == [[], ["Guard"]]
