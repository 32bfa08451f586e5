"""Past fights and their logs, as one reader may see them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Min, Q, QuerySet

from characters.access import Visitor
from combat.models import Step, Table
from combat.models.encounters import Appearance
from combat.registry import TABLE_KITS
from combat.rules.cast import MAX_MEMBERS, Cast, Member, SeenMember, Side
from combat.rules.commands import Viewer
from combat.rules.rulings import Enter, Remove
from combat.selectors import encounters
from combat.selectors.names import numbered
from combat.selectors.steps import logged_steps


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


def recaps(table: Table, visitor: Visitor, chosen: Sequence[Fight]) -> list[Recap]:
    numbers = [fight.number for fight in chosen]
    staged = list(encounters.appearances(table.campaign).filter(fight__in=numbers))
    return [
        _recap(table, visitor, fight, [each for each in staged if each.fight == fight.number])
        for fight in chosen
    ]


def whole_log(table: Table, visitor: Visitor) -> QuerySet[Step]:
    """Oldest first. It is narrowed here so that the number of pages gives nothing away."""
    steps = logged_steps(table).order_by("version")
    if visitor.gm:
        return steps
    return steps.filter(public=True, whisper__in=["", visitor.seat.key if visitor.seat else ""])


def fight_log(table: Table, visitor: Visitor, fight: Fight, *, running: bool) -> QuerySet[Step]:
    """The fight, and before it the arrival of those who waited for it."""
    arrivals = Q(verb=Enter.verb, undone=False, version__gt=fight.after)
    steps = whole_log(table, visitor).filter(arrivals | Q(version__gte=fight.first))
    return steps if running else steps.filter(version__lte=fight.last)


def _recap(table: Table, visitor: Visitor, fight: Fight, staged: list[Appearance]) -> Recap:
    rules = TABLE_KITS[table.campaign.rules].rules
    last = table.step(fight.last)
    state = last.position(rules).state
    running = state.fighting
    if not running:
        # The step that ends a fight clears the table.
        state = table.step(last.parent or 0).position(rules).state
    rows = _rows(table, visitor, fight, state)
    opening = _opening(table, fight, staged)
    name, title = (opening.name, opening.title) if opening else ("", "")
    # A name could give away what is still to come.
    public = title or ("" if running else name)
    return Recap(
        number=fight.number,
        name=name if visitor.gm else public,
        began=fight.began,
        running=running,
        rounds=state.round,
        party=[each for each in rows if each.side is Side.PARTY],
        foes=[each for each in rows if each.side is Side.FOES],
        title=title if visitor.gm else "",
        joined=[each.name for each in staged if each.reinforcement and visitor.gm],
    )


def _opening(table: Table, fight: Fight, staged: list[Appearance]) -> Appearance | None:
    """The last encounter that still waited at the table when the fight began."""
    placed = [each for each in staged if not each.reinforcement]
    if not placed:
        return None
    state = table.step(fight.first).position(TABLE_KITS[table.campaign.rules].rules).state
    return next((each for each in reversed(placed) if encounters.waits(each, state)), None)


def _rows(table: Table, visitor: Visitor, fight: Fight, state: Cast[Member]) -> list[SeenMember]:
    """Everyone at the end, then those whom the GM cleared away earlier, as they were then."""
    rules, viewer = TABLE_KITS[table.campaign.rules].rules, Viewer(gm=visitor.gm)
    view = rules.view(state, viewer)
    rows = {each.id: view.member(each.id) for each in view.figures}
    for member, before in _removals(table, fight):
        if member not in state.members:
            earlier = rules.view(table.step(before).position(rules).state, viewer)
            rows[member] = earlier.member(member)
    return [row for row in rows.values() if row is not None]


def _removals(table: Table, fight: Fight) -> Iterable[tuple[str, int]]:
    steps = table.steps.filter(
        verb=Remove.verb, undone=False, version__range=(fight.first, fight.last)
    )
    found = steps.order_by("version").values_list("command", "parent")[:MAX_MEMBERS]
    return [(command["member"], parent or 0) for command, parent in found]
