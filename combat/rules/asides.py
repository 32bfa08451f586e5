"""A combatant's own roll that waits for an answer while the table plays on.

The state may have changed by the time the answer comes. So an aside keeps its answers in order,
not by key, and each new one runs its command again from the top on the state of that moment.
"""

from dataclasses import dataclass, replace
from typing import TypeVar

from combat.rules import engine
from combat.rules.ask import Chance, Question
from combat.rules.commands import Command

S = TypeVar("S")


@dataclass(frozen=True)
class Reply:
    """An answer to `question`: `option`, or else `faces`."""

    question: Question
    option: str = ""
    faces: tuple[int, ...] = ()
    by_hand: bool = False

    def fits(self, question: Question) -> bool:
        asked = self.question
        same = (asked.actor, asked.kind, asked.sides)
        offered = not question.options or self.option in question.options
        return offered and same == (question.actor, question.kind, question.sides)

    def given(self, pause: engine.Pause, question: Question) -> engine.Pause:
        """Raises Refused if it is no answer to that question."""
        if question.sides:
            return engine.with_faces(pause, question, self.faces, self.by_hand)
        return engine.with_choice(pause, question, self.option)


@dataclass(frozen=True)
class Aside:
    """It lapses when the prompt that offered its command, `prompt`, closes."""

    prompt: str
    pause: engine.Pause
    replies: tuple[Reply, ...] = ()

    @property
    def question(self) -> Question:
        return self.pause.questions[0]


def attempt(
    rules: engine.RuleSet[S],
    state: S,
    command: Command,
    chance: Chance,
    by_gm: bool,
    replies: tuple[Reply, ...],
) -> tuple[engine.Outcome[S], tuple[Reply, ...]]:
    """The outcome, with all its events, and those of the replies that still fitted."""
    outcome, used = engine.run(rules, state, command, chance, by_gm), 0
    for reply in replies:
        if not (outcome.pause and reply.fits(question := outcome.pause.questions[0])):
            break
        answered = replace(reply.given(outcome.pause, question), told=0)
        outcome, used = engine.resume(rules, state, answered, chance), used + 1
    return outcome, replies[:used]
