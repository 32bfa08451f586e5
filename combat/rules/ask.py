"""How a rule gets dice and choices, and tells what happened.

A rule reads straight down. When an answer is missing, `Paused` unwinds it, and the engine runs
it again from the start once the answer is there.
"""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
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
    """

    roller: str
    purpose: str
    sides: Sequence[int]
    key: tuple[object, ...] = ()
    facts: Facts | None = None
    secret: bool = False


class Choice(NamedTuple):
    """A pick among `options` by the chooser's controller, who is shown `facts`."""

    chooser: str
    kind: str
    options: Sequence[str]
    facts: Facts
    key: tuple[object, ...] = ()


@dataclass(frozen=True)
class Question:
    """What a paused action waits for: the faces of `sides`, or else one of `options`."""

    key: str
    actor: str
    kind: str
    sides: tuple[int, ...] = ()
    options: tuple[str, ...] = ()
    facts: Facts = field(default_factory=dict)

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
    """Where new faces come from: `kept` ones first, then `throw`, unless rolled by hand."""

    throw: Callable[[int], int]
    kept: Mapping[str, Die] = field(default_factory=dict)
    by_hand: Container[str] = ()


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
        questions = [
            Question(self._key(who, purpose, key), who, purpose, tuple(sides), facts=facts or {})
            for who, purpose, sides, key, facts, _secret in rolls
        ]
        pairs = zip(questions, rolls, strict=True)
        if missing := [each for each, roll in pairs if not self._throw(each, roll.secret)]:
            raise Paused(missing)
        return [[self.answers.dice[key] for key in each.die_keys] for each in questions]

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

    def _throw(self, question: Question, secret: bool) -> bool:
        """Find a face for each die, or say that a person must."""
        for key, sides in zip(question.die_keys, question.sides, strict=True):
            if key in self.answers.dice:
                continue
            kept = self.chance.kept.get(key)
            if not secret and question.actor in self.chance.by_hand and (not kept or kept.by_hand):
                return False
            self.answers.dice[key] = kept or Die(sides, self.chance.throw(sides))
        return True
