"""The kernel, played with a toy game: it must need to know nothing of a real one."""

from dataclasses import dataclass, field

import pytest

from combat.rules import engine, formats
from combat.rules.ask import Chance, Choice, Die, Roll
from combat.rules.commands import Command, Prompt, Refused


@dataclass
class Pot:
    throws: list[int] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Bet(Command):
    verb = "bet"


def bet(pot, command, ask):
    pot.throws.append(ask.roll("ann", "stake", [6])[0].face)
    ask.tell("staked", "", {}, {})
    if ask.choose(Choice("bo", "call", ["in", "out"], {})) == "in":
        rolls = [Roll("ann", "throw", [6, 6]), Roll("bo", "throw", [8]), Roll("bo", "throw", [8])]
        pot.throws += [die.face for dice in ask.rolls(rolls) for die in dice]
    ask.tell("settled", "", {}, {})


TOY = engine.RuleSet(Pot, lambda pot: [Prompt("open", (Bet,))], {Bet: bet}, lambda pot: repr)


def faces(*numbers, **more):
    left = iter(numbers)
    return Chance(lambda sides: next(left), **more)


def called(chance):
    pause = engine.run(TOY, Pot(), Bet(), faces(3), True).pause
    return engine.resume(TOY, Pot(), engine.with_choice(pause, pause.questions[0], "in"), chance)


def test_a_pause_leaves_the_state_as_it_was():
    outcome = engine.run(TOY, Pot(), Bet(), faces(3), True)
    assert outcome.state == Pot()
    assert [question.actor for question in outcome.pause.questions] == ["bo"]


def test_resuming_keeps_earlier_faces_and_tells_each_event_once():
    outcome = called(faces(1, 2, 7, 8))
    assert outcome.state.throws == [3, 1, 2, 7, 8]
    assert [event.kind for event in outcome.events] == ["settled"]


def test_a_pause_survives_storage():
    pause = engine.run(TOY, Pot(), Bet(), faces(3), True).pause
    stored = formats.unpack(formats.pack_snapshot(Pot(), pause))
    assert formats.load(engine.Pause, stored["pause"]) == pause


def test_real_dice_are_asked_for_together():
    pause = called(faces(by_hand={"ann", "bo"})).pause
    assert [question.sides for question in pause.questions] == [(6, 6), (8,), (8,)]


def test_a_kept_face_is_used_but_one_entered_by_hand_is_asked_again():
    dice = called(faces(1, 2, 7, 8)).dice
    assert called(faces(kept=dice)).state.throws == [3, 1, 2, 7, 8]
    entered = {key: Die(die.sides, die.face, True) for key, die in dice.items()}
    assert called(faces(kept=entered, by_hand={"ann"})).pause.questions[0].actor == "ann"


@pytest.mark.parametrize("entered", [[], [1], [0, 1], [1, 7], [1, 2, 3]])
def test_entered_faces_are_checked(entered):
    pause = called(faces(by_hand={"ann", "bo"})).pause
    with pytest.raises(Refused):
        engine.with_faces(pause, pause.questions[0], entered, True)


def test_only_an_offered_option_is_taken():
    pause = engine.run(TOY, Pot(), Bet(), faces(3), True).pause
    with pytest.raises(Refused):
        engine.with_choice(pause, pause.questions[0], "raise")


def test_an_older_snapshot_is_upgraded_and_a_newer_refused(monkeypatch):
    with pytest.raises(formats.NewerFormatError):
        formats.upgrade({"format": formats.SNAPSHOT_FORMAT + 1})
    monkeypatch.setitem(formats.UPGRADES, 0, lambda old: {**old, "added": True})
    assert formats.upgrade({"format": 0}) == {"format": formats.SNAPSHOT_FORMAT, "added": True}
