"""Which steps of a history a log shows, and to whom."""

from collections.abc import Iterable, Iterator

from django.db.models import Q, QuerySet

from characters.access import Visitor
from combat.models import Step, Table

# A screen shows whole steps until it has this many entries. The rest is in the recaps.
SCREEN_ENTRIES = 20
SCREEN_STEPS = 12
# Of all players together, among those steps.
SCREEN_WHISPERS = 60

# The verb of chat and free rolls, which change nothing but the log.
TALK = "say"

_FOR_LOG = (
    *("version", "created", "author", "verb", "events", "fight", "round"),
    *("undone", "lasting", "public", "whisper"),
)


def logged_steps(table: Table) -> QuerySet[Step]:
    """Newest first."""
    steps = Step.objects.filter(table=table.pk, logged=True, version__lte=table.version)
    return steps.only(*_FOR_LOG).order_by("-version")


def latest_steps(table: Table) -> list[Step]:
    """Enough for every screen: secret steps must not push out those that a reader may see."""
    steps = list(logged_steps(table)[:SCREEN_STEPS])
    missing = sum(not _for_all(step) for step in steps)
    if missing and len(steps) == SCREEN_STEPS:
        older = logged_steps(table).filter(public=True, version__lt=steps[-1].version)
        for_all = list(older.filter(whisper="")[:missing])
        since = for_all[-1].version if len(for_all) == missing else 0
        whispers = older.filter(version__gt=since).exclude(whisper="")[:SCREEN_WHISPERS]
        steps += sorted([*for_all, *whispers], key=lambda step: -step.version)
    return steps


def _for_all(step: Step) -> bool:
    return step.public and not step.whisper


def on_screen(steps: Iterable[Step], visitor: Visitor) -> Iterator[Step]:
    entries = 0
    for count, step in enumerate(step for step in steps if readable(step, visitor)):
        if entries >= SCREEN_ENTRIES or count == SCREEN_STEPS:
            return
        entries += sum(visitor.gm or event["public"] is not None for event in step.events)
        yield step


def readable(step: Step, visitor: Visitor) -> bool:
    if visitor.gm:
        return True
    return step.public and (not step.whisper or whispered_to(step, visitor))


def whispered_to(step: Step, visitor: Visitor) -> bool:
    return visitor.seat is not None and visitor.seat.key in step.whisper.split()


def readable_among(steps: QuerySet[Step], visitor: Visitor) -> QuerySet[Step]:
    """As `readable`, in the database."""
    if visitor.gm:
        return steps
    own = Q(whisper__contains=visitor.seat.key) if visitor.seat else Q()
    return steps.filter(Q(whisper="") | own, public=True)


def only_talk(table: Table, since: int) -> bool:
    """Whether each of the table's versions after that one is a line of chat."""
    lines = Step.objects.filter(table=table.pk, verb=TALK)
    count = lines.filter(version__gt=since, version__lte=table.version).count()
    return count == table.version - since
