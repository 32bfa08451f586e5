"""A table's history, locked for one change."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial

from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404

from characters.models import Campaign
from characters.models.campaign import new_key
from characters.services.transactions import writing
from combat.models import Step, Table
from combat.models.history import Position
from combat.registry import TABLE_KITS
from combat.rules import engine, formats
from combat.rules.ask import Chance, Die, Event
from combat.rules.cast import Cast, Member
from combat.rules.commands import Command
from combat.selectors.control import Seating
from combat.services import changes, sheets

_random = secrets.SystemRandom()


def throw(sides: int) -> int:
    return _random.randint(1, sides)


class History:
    """Appends steps and moves the head. `author` and `request` go on the next step."""

    def __init__(self, campaign: Campaign, author: str, request: str) -> None:
        self.campaign = campaign
        self.author = author
        self.request = request
        self.rules = TABLE_KITS[campaign.rules].rules
        self.table = get_object_or_404(Table, pk=campaign.pk)
        self.head = self.table.step(self.table.head)
        self.position = self.head.position(self.rules)

    @property
    def state(self) -> Cast[Member]:
        return self.position.state

    @property
    def pause(self) -> engine.Pause | None:
        return self.position.pause

    @cached_property
    def seating(self) -> Seating:
        return Seating(self.campaign.pk)

    def controllers(self) -> dict[str, str]:
        return self.seating.controllers(self.state)

    def chance(self) -> Chance:
        kept = {key: Die(*die) for key, die in self.table.kept.items()}
        return Chance(throw, kept, _RealDice(self))

    def run(self, command: Command, *, by_gm: bool = True, stop: bool = True) -> None:
        outcome = engine.run(self.rules, self.state, command, self.chance(), by_gm)
        self.advance(command, outcome, stop=stop and bool(command.label))

    def advance(
        self, command: Command, outcome: engine.Outcome[Cast[Member]], *, stop: bool
    ) -> None:
        """Store an outcome as the new head."""
        step = self._step(command, outcome.events, outcome.state)
        step.parent = self.head.version
        step.snapshot = formats.pack_snapshot(outcome.state, outcome.pause)
        step.dice = outcome.dice
        step.stop = step.version if stop else self.head.stop
        step.stop_verb = step.verb if stop else self.head.stop_verb
        step.save(force_insert=True)
        ended = self.state.fighting and not outcome.state.fighting
        kept = {} if ended else self.table.kept
        self.table.kept = {key: die for key, die in kept.items() if key not in outcome.dice}
        self.move(step, Position(outcome.state, outcome.pause))

    def note(self, command: Command, event: Event, whisper: str = "") -> None:
        """Store a step that changes no state, and is never undone."""
        step = self._step(command, [event], self.state)
        step.whisper = whisper
        step.save(force_insert=True)

    def move(self, head: Step, position: Position, *, backwards: bool = False) -> None:
        sheets.write_back(self.campaign, self.state, position.state, backwards=backwards)
        TABLE_KITS[self.campaign.rules].write_back(self.campaign, self.state, position.state)
        self.head, self.position, self.table.head = head, position, head.version

    def prompt_keys(self) -> list[str]:
        """Everything that a form can answer now."""
        questions = self.pause.questions if self.pause else []
        return [
            f"undo/{self.head.stop}",
            "redo",
            *(f"question/{question.key}" for question in questions),
            *(prompt.key for prompt in self.rules.prompts(self.state)),
        ]

    def _step(self, command: Command, events: Sequence[Event], after: Cast[Member]) -> Step:
        self.table.version += 1
        request, self.request = self.request, ""
        # The step that starts a fight belongs to it, and so does the one that ends it.
        during = self.state if self.state.fighting else after
        return Step(
            table=self.table,
            version=self.table.version,
            author=self.author,
            request=request,
            verb=command.verb,
            command=formats.dump(command),
            events=[vars(event) for event in events],
            fight=during.fight if during.fighting else 0,
            round=during.round if during.fighting else 0,
            logged=bool(events),
            public=any(event.public is not None for event in events),
        )


class _RealDice:
    """The combatants whose dice are rolled by hand. Most commands roll nothing and never ask."""

    def __init__(self, history: History) -> None:
        self._history = history

    @cached_property
    def _members(self) -> set[str]:
        seats, players = self._history.seating.seats, self._history.controllers()
        return {member for member, seat in players.items() if seats[seat].real_dice}

    def __contains__(self, member: object) -> bool:
        return self._history.campaign.real_dice or member in self._members


@contextmanager
def changing(campaign: Campaign, author: str = "", request: str = "") -> Iterator[History]:
    """Lock the table, and on leaving store its new version and tell its screens."""
    with writing(campaign):
        history = History(campaign, author, request)
        table, version = history.table, history.table.version
        if not table.prompts:
            table.prompts = dict.fromkeys(history.prompt_keys(), 0)
        yield history
        if table.version == version:
            return
        table.prompts = {
            key: table.prompts.get(key, table.version) for key in history.prompt_keys()
        }
        table.save(force_update=True)
        transaction.on_commit(partial(changes.announce, table.pk))


def touch(campaign: Campaign) -> None:
    """Redraw a table's screens for a change that is no step. Call it inside `writing`."""
    Table.objects.filter(pk=campaign.pk).update(version=F("version") + 1)
    transaction.on_commit(partial(changes.announce, campaign.pk))


def renew_epochs() -> None:
    """Make every open page reload, because a restore has turned the versions back."""
    Table.objects.update(epoch=new_key())
