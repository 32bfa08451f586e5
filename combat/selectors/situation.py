"""A table at one version, loaded once for everyone who looks at it."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.shortcuts import get_object_or_404
from django.utils.safestring import SafeString

from characters.access import Role, Visitor
from characters.models import Campaign, Seat
from combat import control
from combat.games import game
from combat.models import Step, Table
from combat.models.history import Position
from combat.rules.commands import Prompt, Viewer
from combat.selectors import battlefield, log
from combat.selectors.encounters import fight_of

CACHED_TABLES = 64


class Benched(NamedTuple):
    """A character who is not in the party yet."""

    key: str
    name: str


@dataclass
class Situation:
    """Holds every secret, so no template ever gets it."""

    table: Table
    head: Step
    position: Position
    prompts: list[Prompt]
    seats: dict[str, Seat]
    gms: set[str]
    # Character keys, and then combatant ids, to seat keys.
    seated: dict[str, str]
    controllers: dict[str, str]
    benched: list[Benched]
    steps: list[Step]
    extra: Any
    battlefield: Any
    # HTML by audience and language, and the lock that keeps each to one rendering.
    screens: dict[tuple[str, str], SafeString] = field(default_factory=dict, init=False)
    logs: dict[tuple[str, str], SafeString] = field(default_factory=dict, init=False)
    rendering: threading.Lock = field(default_factory=threading.Lock, init=False)

    @property
    def campaign(self) -> Campaign:
        return self.table.campaign

    @cached_property
    def view(self) -> Callable[[Viewer], Any]:
        return game(self.campaign.rules).rules.views(self.position.state)

    def viewer(self, visitor: Visitor) -> Viewer:
        key = visitor.seat.key if visitor.seat else None
        mine = frozenset(member for member, seat in self.controllers.items() if seat == key)
        return Viewer(visitor.gm, mine)

    def admits(self, visitor: Visitor) -> bool:
        """Whether someone who was let in earlier still may look."""
        if visitor.role is Role.GM:
            return visitor.sender in self.gms
        if visitor.seat is None:
            return visitor.address == self.campaign.watch_secret
        seat = self.seats.get(visitor.seat.key)
        return seat is not None and seat.secret == visitor.seat.secret


_latest: OrderedDict[int, Situation] = OrderedDict()
_loading = threading.Lock()


def current(campaign: int) -> Situation:
    """The situation of the campaign with this id. Raises Http404 once it is deleted."""
    table = Table.of(campaign)
    with _loading:
        known = _latest.get(campaign)
        if known is None or known.table.epoch != table.epoch or known.table.version < table.version:
            table.campaign = get_object_or_404(Campaign, pk=campaign)
            known = load(table)
        _remember(known)
        return known


def remembered(table: Table) -> Situation | None:
    """This process's situation of exactly this version, if it has one."""
    known = _latest.get(table.pk)
    same = known and (known.table.epoch, known.table.version) == (table.epoch, table.version)
    return known if same else None


def follow(before: Situation, table: Table, head: Step, now: Position, steps: list[Step]) -> None:
    """Work out the next situation from `steps`, newest first, if nothing else can have changed."""
    was = before.position.state
    same_cast = was.members.keys() == now.state.members.keys()
    if before.battlefield or not same_cast or fight_of(was) != fight_of(now.state):
        return
    played, table.campaign = game(before.campaign.rules), before.campaign
    after = replace(
        before,
        table=table,
        head=head,
        position=now,
        prompts=list(played.rules.prompts(now.state)),
        controllers=_controllers(now, before.seated, before.seats),
        steps=log.latest_of([step for step in steps if step.logged] + before.steps),
        extra=played.extra(before.campaign),  # noqa: S610 - not the ORM's
    )
    with _loading:
        if _latest.get(table.pk) is before:
            _remember(after)


def _remember(known: Situation) -> None:
    _latest[known.table.pk] = known
    _latest.move_to_end(known.table.pk)
    if len(_latest) > CACHED_TABLES:
        _latest.popitem(last=False)


def _controllers(now: Position, seated: dict[str, str], seats: dict[str, Seat]) -> dict[str, str]:
    players = control.controllers(now.state, seated)
    return {member: seat for member, seat in players.items() if seat in seats}


def versions(campaigns: list[int]) -> dict[int, int]:
    return dict(Table.objects.filter(pk__in=campaigns).values_list("pk", "version"))


def load(table: Table) -> Situation:
    """Afresh, past the cache."""
    campaign, played = table.campaign, game(table.campaign.rules)
    head = table.step(table.head)
    position = head.position(played.rules)
    seats = {seat.pk: seat for seat in campaign.seats.filter(removed=False)}
    characters = list(
        campaign.blocks.filter(is_character=True, retired=False).values_list("key", "name", "seat")
    )
    seated = {key: seats[seat].key for key, _, seat in characters if seat in seats}
    by_key = {seat.key: seat for seat in seats.values()}
    return Situation(
        table=table,
        head=head,
        position=position,
        prompts=list(played.rules.prompts(position.state)),
        seats=by_key,
        gms={f"gm:{pk}" for pk in campaign.gms.values_list("pk", flat=True)},
        seated=seated,
        controllers=_controllers(position, seated, by_key),
        benched=[
            Benched(key, name) for key, name, _ in characters if key not in position.state.members
        ],
        steps=log.latest_steps(table),
        extra=played.extra(campaign),  # noqa: S610 - not the ORM's
        battlefield=battlefield.load(table, position.state),
    )
