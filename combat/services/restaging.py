"""What has changed in an encounter since it was placed, as commands for the table.

What the GM did at the table meanwhile stays, unless the encounter changed in that same respect.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from combat.models.encounters import Appearance
from combat.registry import TABLE_KITS
from combat.rules import formats
from combat.rules.commands import Command
from combat.rules.rulings import Arrival, Enter, Recast, Remove
from combat.services.history import History

# A foe as it was placed, and as it is wanted now. None for one to add, or one to remove.
Pair = tuple[Arrival | None, Arrival | None]
# Whether it is hidden, its morale group, and whether it leads that.
Line = tuple[bool, str, bool]


@dataclass
class Plan:
    """What an encounter asks for: each creature's copies by their source, and the other rows."""

    foes: dict[str, list[Line]] = field(default_factory=dict)
    rows: list[dict[str, Any]] | None = None


def plan(wanted: Enter) -> Plan:
    foes: dict[str, list[Line]] = {}
    for arrival in wanted.arrivals:
        foes.setdefault(arrival.source, []).append(_line(arrival))
    return Plan(foes, wanted.scene["rows"])


def changes(history: History, placed: Sequence[Appearance], wanted: Enter) -> list[Command]:
    """The commands that turn what was placed into what is wanted.

    What is asked for as it was last time is left alone, so the slain do not come back.
    """
    kit, members = TABLE_KITS[history.campaign.rules], history.state.members
    versions = [each.version for each in placed]
    steps = history.table.steps.filter(version__in=versions, verb=Enter.verb)
    entered = [formats.load(Enter, each) for each in steps.values_list("command", flat=True)]
    before = [arrival for each in entered for arrival in each.arrivals]
    was, now = formats.load(Plan, placed[-1].plan if placed else {}), plan(wanted)
    arrivals: list[Arrival] = []
    rulings: list[Command] = []
    for source in dict.fromkeys(each.source for each in [*wanted.arrivals, *before]):
        if was.rows is not None and was.foes.get(source) == now.foes.get(source):
            continue
        olds = [each for each in before if each.source == source]
        news = [each for each in wanted.arrivals if each.source == source]
        if len(olds) != len(news):
            # A new count is what the table gets, whoever was sent away meanwhile.
            olds = [each for each in olds if each.id in members]
        for old, new in _pairs(olds, news):
            if old is None and new:
                arrivals.append(new)
            elif old is None or old.id not in members:
                continue
            elif new is None:
                rulings.append(Remove(member=old.id))
            else:
                if new.hidden not in (old.hidden, members[old.id].hidden):
                    rulings.append(Recast(member=old.id, hidden=new.hidden))
                if (old.group, old.leader) != (new.group, new.leader):
                    rulings += kit.regroup(replace(new, id=old.id))
    dropped = [row for each in entered for row in each.scene["rows"]]
    dropped, added = dropped if was.rows is None else was.rows, []
    for row in wanted.scene["rows"]:
        if row in dropped:
            dropped.remove(row)
        else:
            added.append(row)
    entrance = [Enter(arrivals=arrivals, scene={"rows": added})] if arrivals or added else []
    return [*entrance, *rulings, *kit.withdraw(history.state, dropped)]


def _pairs(olds: list[Arrival], news: list[Arrival]) -> Iterator[Pair]:
    """Copies of one creature: first those whose line is as it was, then the rest in order."""
    olds, unmatched = list(olds), []
    for new in news:
        if old := next((each for each in olds if _line(each) == _line(new)), None):
            olds.remove(old)
            yield old, new
        else:
            unmatched.append(new)
    yield from zip_longest(olds, unmatched)


def _line(arrival: Arrival) -> Line:
    return arrival.hidden, arrival.group, arrival.leader
