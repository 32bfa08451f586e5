"""How a rule gets dice and choices, and tells what happened.

A rule reads straight down. When an answer is missing, `Paused` unwinds it, and the engine runs
it again from the start once the answer is there.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from typing_extensions import TypeAliasType

# What an event or a question may say: JSON values and dice, and never a live part of the state.
Fact = TypeAliasType(
    "Fact", "str | int | float | bool | Sequence[Fact] | Mapping[str, Fact] | None"
)
Facts = dict[str, Fact]


class Die(NamedTuple):
    sides: int
    face: int
    by_hand: bool = False


class Roll(NamedTuple):
    """Dice that a rule wants.

    `key` holds what makes this roll the same roll after an undo: fight, round, action, target.
    `purpose` is a translatable word for whoever rolls by hand. `roller` is "" for the GM.
    `facts` tell them what it is for, and hold only what they may know. Nobody is asked for a
    `secret` roll, one by or against a hidden combatant: the die or the wait would give it away.
    A `called` roll waits for the roller's player to tap, if they have one.
    """

    roller: str
    purpose: str
    sides: Sequence[int]
    key: tuple[object, ...] = ()
    facts: Facts | None = None
    secret: bool = False
    called: bool = False


class Choice(NamedTuple):
    """A pick among `options` by the chooser's controller, who is shown `facts`."""

    chooser: str
    kind: str
    options: Sequence[str]
    facts: Facts
    key: tuple[object, ...] = ()


@dataclass(frozen=True)
class Question:
    """What a paused action waits for: the faces of `sides`, or else one of `options`.

    With `tap`, Fray has the dice, and waits only to be told to throw them.
    """

    key: str
    actor: str
    kind: str
    sides: tuple[int, ...] = ()
    options: tuple[str, ...] = ()
    facts: Facts = field(default_factory=dict)
    tap: bool = False

    @property
    def die_keys(self) -> list[str]:
        return [f"{self.key}/d{sides}.{place}" for place, sides in enumerate(self.sides)]


@dataclass(frozen=True)
class Event:
    """Something that happened, as data. Players get only `public`, and nothing if it is None."""

    kind: str
    rule: str
    facts: Facts
    public: Facts | None


@dataclass
class Answers:
    """The faces and choices of one action so far, by key."""

    dice: dict[str, Die] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Chance:
    """Where new faces come from: `kept` ones first, then `throw`, unless rolled by hand.

    A called roll waits for those who are `seated`.
    """

    throw: Callable[[int], int]
    kept: Mapping[str, Die] = field(default_factory=dict)
    by_hand: Container[str] = ()
    seated: Container[str] = ()


class Paused(Exception):
    def __init__(self, questions: list[Question]) -> None:
        super().__init__()
        self.questions = questions


class Ask:
    """One run of one action. `by_gm` says whether the GM sent its command."""

    # A simulation keeps no log. A rule may then skip building its events and its rolls' facts.
    quiet = False

    def __init__(self, chance: Chance, answers: Answers | None = None, *, by_gm: bool) -> None:
        self.chance = chance
        self.answers = answers or Answers()
        self.by_gm = by_gm
        self.events: list[Event] = []
        self._asked: Counter[str] = Counter()

    def roll(
        self,
        roller: str,
        purpose: str,
        sides: Sequence[int],
        *key: object,
        facts: Facts | None = None,
        secret: bool = False,
    ) -> list[Die]:
        return self.rolls([Roll(roller, purpose, sides, key, facts, secret)])[0]

    def rolls(self, rolls: Sequence[Roll]) -> list[list[Die]]:
        """Several rolls at once, so that people with real dice do not wait for each other."""
        questions, missing = self._gather(rolls)
        if missing:
            raise Paused(missing)
        return [self._dice(each) for each in questions]

    def as_they_fall(self, rolls: Sequence[Roll]) -> Iterator[tuple[int, list[Die]]]:
        """Each roll's place and dice. Among called ones, no result waits for another.

        They then come in the order rolled, so each run tells first what the last one told.
        """
        if not any(roll.called for roll in rolls):
            yield from enumerate(self.rolls(rolls))
            return
        questions, missing = self._gather(rolls)
        turns = {key: turn for turn, key in enumerate(self.answers.dice)}
        fallen = [
            (max((turns[key] for key in each.die_keys), default=-1), place)
            for place, each in enumerate(questions)
            if all(each.key != other.key for other in missing)
        ]
        for _turn, place in sorted(fallen):
            yield place, self._dice(questions[place])
        if missing:
            raise Paused(missing)

    def choose(self, choice: Choice) -> str:
        return self.choices([choice])[0]

    def choices(self, choices: Sequence[Choice]) -> list[str]:
        questions = [
            Question(self._key(who, kind, key), who, kind, options=tuple(options), facts=facts)
            for who, kind, options, facts, key in choices
        ]
        if missing := [each for each in questions if each.key not in self.answers.choices]:
            raise Paused(missing)
        return [self.answers.choices[each.key] for each in questions]

    def tell(self, kind: str, rule: str, facts: Facts, public: Facts | None) -> None:
        """Log an event. Both forms hold JSON values and dice only, never a sentence."""
        self.events.append(Event(kind, rule, facts, public))

    def _key(self, actor: str, kind: str, parts: tuple[object, ...]) -> str:
        key = "/".join(map(str, (*parts, actor, kind)))
        self._asked[key] += 1
        return key if self._asked[key] == 1 else f"{key}#{self._asked[key]}"

    def _gather(self, rolls: Sequence[Roll]) -> tuple[list[Question], list[Question]]:
        """A question for each roll, and those of them that a person must answer."""
        questions = [
            Question(self._key(who, purpose, key), who, purpose, tuple(sides), facts=facts or {})
            for who, purpose, sides, key, facts, *_how in rolls
        ]
        return questions, list(filter(None, map(self._throw, questions, rolls)))

    def _dice(self, question: Question) -> list[Die]:
        return [self.answers.dice[key] for key in question.die_keys]

    def _throw(self, question: Question, roll: Roll) -> Question | None:
        """Find a face for each die, or return what to ask a person."""
        chance, asked = self.chance, not roll.secret
        for key, sides in zip(question.die_keys, question.sides, strict=True):
            if key in self.answers.dice:
                continue
            kept = chance.kept.get(key)
            if asked and question.actor in chance.by_hand and (not kept or kept.by_hand):
                return question
            if asked and roll.called and question.actor in chance.seated:
                return replace(question, tap=True)
            self.answers.dice[key] = kept or Die(sides, chance.throw(sides))
        return None
