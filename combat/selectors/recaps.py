"""Past fights and their logs, as one reader may see them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Max, Min, Q, QuerySet
from django.http import Http404

from characters.access import Visitor
from characters.services.pacing import paced
from combat.models import Step, Table
from combat.models.encounters import Appearance
from combat.registry import TABLE_KITS
from combat.rules.cast import MAX_MEMBERS, Cast, Member, SeenMember, Side
from combat.rules.commands import Viewer
from combat.rules.rulings import Enter, Recast, Remove
from combat.selectors import encounters
from combat.selectors.names import numbered
from combat.selectors.steps import logged_steps, readable_among

# A recap opens with this many of the latest arrivals before its fight.
MAX_ARRIVALS = 200
STEPS_A_QUERY = 50


@dataclass(frozen=True)
class Fight:
    """A stretch of the history, by its steps' versions. `after` is the end of the one before."""

    number: int
    after: int
    first: int
    last: int
    began: datetime


@dataclass(frozen=True)
class Recap:
    """`party` and `foes` are rows of the rule set's view, as the fight left them."""

    number: int
    name: str
    began: datetime
    running: bool
    rounds: int
    party: list[SeenMember]
    foes: list[SeenMember]
    # For the GM: what players read as the name, and the encounters that joined in.
    title: str
    joined: list[str]

    @property
    def foe_counts(self) -> list[tuple[str, int]]:
        """By the name that the reader saw: a foe's kind may be a secret."""
        return list(Counter(numbered(each.name)[0] for each in self.foes).items())


def fights(table: Table) -> list[Fight]:
    """Oldest first. Talk is never undone, so it does not tell that a fight took place."""
    steps = table.steps.filter(fight__gt=0, undone=False, parent__isnull=False)
    spans = steps.values("fight").annotate(
        first=Min("version"), last=Max("version"), began=Min("created")
    )
    found: list[Fight] = []
    for span in spans.order_by("fight"):
        after = found[-1].last if found else 0
        found.append(Fight(span["fight"], after, span["first"], span["last"], span["began"]))
    return found


def find(table: Table, number: int) -> Fight:
    fight = next((each for each in fights(table) if each.number == number), None)
    if fight is None:
        raise Http404
    return fight


def recaps(table: Table, visitor: Visitor, chosen: Sequence[Fight]) -> list[Recap]:
    numbers = [fight.number for fight in chosen]
    staged = list(encounters.appearances(table.campaign).filter(fight__in=numbers))
    return [
        _recap(table, visitor, fight, [each for each in staged if each.fight == fight.number])
        for fight in paced(chosen)
    ]


def whole_log(table: Table, visitor: Visitor) -> QuerySet[Step]:
    """Oldest first. It is narrowed here so that the number of pages gives nothing away."""
    return readable_among(logged_steps(table).order_by("version"), visitor)


def fight_log(table: Table, visitor: Visitor, fight: Fight, *, running: bool) -> QuerySet[Step]:
    steps = whole_log(table, visitor).filter(version__gte=fight.first)
    return steps if running else steps.filter(version__lte=fight.last)


def few_at_a_time(steps: QuerySet[Step], versions: Iterable[int]) -> Iterator[Step]:
    """Those of `steps` with these versions, which rise. For a paced job."""
    wanted = list(versions)
    for start in range(0, len(wanted), STEPS_A_QUERY):
        yield from paced(steps.filter(version__in=wanted[start : start + STEPS_A_QUERY]))


def prelude(table: Table, fight: Fight) -> list[Step]:
    """The arrivals before a fight, retold as things stood when it began. Never save them."""
    kit = TABLE_KITS[table.campaign.rules]
    state = table.step(table.step(fight.first).parent or 0).position(kit.rules).state
    entered = table.steps.filter(
        verb=Enter.verb, undone=False, version__gt=fight.after, version__lt=fight.first
    )
    steps = list(entered.defer("snapshot").order_by("-version")[:MAX_ARRIVALS])[::-1]
    for step in paced(steps):
        rows = [each for each in step.events if kit.withdraw(state, [each["facts"]])]
        step.events = [*_arrivals(step, state), *rows]
        # Its own time would tell how long a foe had been hidden.
        step.created = fight.began
        step.public = any(each["public"] is not None for each in step.events)
    return [step for step in steps if step.events]


def _arrivals(step: Step, state: Cast[Member]) -> Iterable[dict[str, Any]]:
    """Those who came in this step and are still there: the seen, then the hidden."""
    ids = [each["id"] for each in step.command["arrivals"]]
    stayed = [state.members[each] for each in ids if each in state.members]
    told = next((each for each in step.events if "names" in each["facts"]), None)
    for hidden in (False, True):
        if told and (names := [each.name for each in stayed if each.hidden is hidden]):
            facts = told["facts"] | {"names": names, "hidden": hidden}
            yield told | {"facts": facts, "public": None if hidden else facts}


def _recap(table: Table, visitor: Visitor, fight: Fight, staged: list[Appearance]) -> Recap:
    rules = TABLE_KITS[table.campaign.rules].rules
    last = table.step(fight.last)
    state = last.position(rules).state
    running = state.fighting
    if not running:
        # The step that ends a fight clears the table.
        state = table.step(last.parent or 0).position(rules).state
    rows = _rows(table, visitor, fight, state)
    heading = opening(table, fight, staged)
    name, title = (heading.name, heading.title) if heading else ("", "")
    return Recap(
        number=fight.number,
        name=(name or title) if visitor.gm else title,
        began=fight.began,
        running=running,
        rounds=state.round,
        party=[each for each in rows if each.side is Side.PARTY],
        foes=[each for each in rows if each.side is Side.FOES],
        title=title if visitor.gm else "",
        joined=[each.name for each in staged if each.reinforcement and visitor.gm],
    )


def opening(table: Table, fight: Fight, staged: list[Appearance]) -> Appearance | None:
    """The last encounter that still waited at the table when the fight began."""
    placed = [each for each in staged if not each.reinforcement]
    if not placed:
        return None
    state = table.step(fight.first).position(TABLE_KITS[table.campaign.rules].rules).state
    return next((each for each in reversed(placed) if encounters.waits(each, state)), None)


def _rows(table: Table, visitor: Visitor, fight: Fight, state: Cast[Member]) -> list[SeenMember]:
    """Everyone at the end, then those who were removed or hidden earlier, as last seen."""
    rules, viewer = TABLE_KITS[table.campaign.rules].rules, Viewer(gm=visitor.gm)
    view = rules.view(state, viewer)
    rows = {each.id: view.member(each.id) for each in view.figures}
    gone: dict[str, SeenMember | None] = {}
    for member, before in paced(_departures(table, fight)):
        if not rows.get(member) and not gone.get(member):
            earlier = rules.view(table.step(before).position(rules).state, viewer)
            gone[member] = earlier.member(member)
    return [row for row in (*rows.values(), *reversed(gone.values())) if row is not None]


def _departures(table: Table, fight: Fight) -> Iterable[tuple[str, int]]:
    """Who was removed or hidden, and the version just before. The latest come first."""
    steps = table.steps.filter(
        Q(verb=Remove.verb) | Q(verb=Recast.verb, command__hidden=True),
        undone=False,
        version__range=(fight.first, fight.last),
    )
    found = steps.order_by("-version").values_list("command", "parent")[: 2 * MAX_MEMBERS]
    return [(command["member"], parent or 0) for command, parent in found]
