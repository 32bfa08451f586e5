"""The beat of a roll on a random table, which every rule set shares."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.html import format_html
from django.utils.translation import gettext

from combat.screens.beats import Beat, Loss, Told

# A longer entry is set apart from the headline, which a narrow stage cuts short.
MAX_HEADLINE = 60


def beats(events: Sequence[Told]) -> Iterator[Beat]:
    for event in (each for each in events if each.kind == "table_rolled"):
        word, results = gettext if event.facts["stock"] else str, event.facts["results"]
        cells = (cell for result in results for cells in result["found"] for cell in cells)
        text = " · ".join(word(_filled(cell)) for cell in cells)
        name, brief = word(event.facts["name"]), 0 < len(text) <= MAX_HEADLINE
        yield Beat(
            headline=format_html("<b>{}</b> · {}" if brief else "<b>{}</b>", name, text),
            whom=(),
            losses=tuple(Loss(str(each["total"]), event.facts["notation"]) for each in results[:1]),
            words="" if brief else text,
            gm_only=event.gm_only,
        )


def _filled(cell: Mapping[str, Any]) -> str:
    """“d4 rats” as “3 rats”. A die that opens brackets is a weapon's, and stays."""
    done, rest = "", cell["text"]
    for roll in (each for each in cell["inner"] if each["dice"]):
        if found := re.search(rf"(?<![\w(]){re.escape(roll['notation'])}(?!\d)", rest):
            done, rest = f"{done}{rest[: found.start()]}{roll['total']}", rest[found.end() :]
    return f"{done}{rest}"
