"""The log, as one reader may see it and in their language."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from django.db.models import QuerySet
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from characters.access import Visitor
from combat.drawing import draw
from combat.models import Step, Table

# A screen shows whole steps until it has this many entries. The rest is in the recaps.
SCREEN_ENTRIES = 20
SCREEN_STEPS = 12
CACHED_STEPS = 2000


@dataclass(frozen=True, slots=True)
class Entry:
    html: SafeString
    rule: str
    gm_only: bool


@dataclass(frozen=True, slots=True)
class Told:
    """One step. `html` is its entries, without the undone mark."""

    version: int
    undone: bool
    html: SafeString


@dataclass(frozen=True, slots=True)
class Round:
    """Steps that follow each other in one round. Round 0 is the time between fights."""

    fight: int
    number: int
    steps: tuple[Told, ...]
    # Stays the same while the round grows, so that a screen reader says its heading once.
    name: str


def logged_steps(table: Table) -> QuerySet[Step]:
    """Newest first."""
    steps = Step.objects.filter(table=table.pk, logged=True, version__lte=table.version)
    return steps.defer("snapshot", "command", "dice").order_by("-version")


def latest_steps(table: Table) -> list[Step]:
    """Enough for every screen: the GM's secret steps must not push the public ones out."""
    steps = list(logged_steps(table)[:SCREEN_STEPS])
    missing = sum(not _for_all(step) for step in steps)
    if missing and len(steps) == SCREEN_STEPS:
        older = logged_steps(table).filter(public=True, whisper="", version__lt=steps[-1].version)
        steps += older[:missing]
    return steps


def latest_of(steps: list[Step]) -> list[Step]:
    """What `latest_steps` would pick among these."""
    newest, older = steps[:SCREEN_STEPS], steps[SCREEN_STEPS:]
    missing = sum(not _for_all(step) for step in newest)
    return newest + list(filter(_for_all, older))[:missing]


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
    return step.public and step.whisper in ("", visitor.seat and visitor.seat.key)


def rounds(steps: Iterable[Step], visitor: Visitor, table: Table) -> list[Round]:
    """The readable ones among `steps`, in the order given."""
    visible = (step for step in steps if readable(step, visitor))
    language = get_language()
    found, seen = [], Counter[tuple[int, int]]()
    for (fight, number), group in groupby(visible, lambda step: (step.fight, step.round)):
        seen[fight, number] += 1
        told = tuple(_told(step, visitor.gm, table, language) for step in group)
        found.append(Round(fight, number, told, f"{fight}-{number}-{seen[fight, number]}"))
    return found


def entries(step: Step, rules: str, *, gm: bool) -> list[Entry]:
    """Word a step's events. The caller has checked that it is `readable`."""
    worded = []
    for event in step.events:
        facts = event["facts"] if gm else event["public"]
        if facts is not None:
            context = {"facts": facts, "gm": gm, "rules": rules, "author": step.author}
            html = draw(_wording(rules, event["kind"]), context)
            worded.append(Entry(html, event["rule"], event["public"] is None))
    return worded


_rendered: OrderedDict[tuple[object, ...], SafeString] = OrderedDict()
_lock = threading.Lock()


def _told(step: Step, gm: bool, table: Table, language: str) -> Told:
    key = (table.pk, table.epoch, step.version, gm, language)
    html = _rendered.get(key)
    if html is None:
        rules = table.campaign.rules
        context = {"entries": entries(step, rules, gm=gm), "rules": rules}
        html = draw("table/log.html#entries", context)
        with _lock:
            _rendered[key] = html
            if len(_rendered) > CACHED_STEPS:
                _rendered.popitem(last=False)
    return Told(step.version, step.undone, html)


@cache
def _wording(rules: str, kind: str) -> str:
    for name in (f"{rules}/log.html#{kind}", f"table/events.html#{kind}"):
        try:
            get_template(name)
        except TemplateDoesNotExist:
            continue
        return name
    return "table/events.html#unknown"
