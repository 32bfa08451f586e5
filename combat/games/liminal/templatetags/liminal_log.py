"""The dice and sums of a blow in Liminal Horror's log.

Every Resolve words each blow twice, and a template takes several times as long over these.
"""

from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst
from django.utils.translation import gettext

from combat.games.liminal.templatetags.liminal import term
from combat.screens.words import listed
from combat.templatetags.table import die

register = template.Library()

# As they come back from JSON.
StoredFacts = Mapping[str, Any]


@register.filter
def attackers(facts: StoredFacts) -> str:
    return capfirst(
        listed(each["name"] or gettext("something unseen") for each in facts["strikes"])
    )


@register.filter
def reckoning(facts: StoredFacts) -> SafeString:
    """The die that counts comes first. Of a foe, players get only how it looks afterwards."""
    words = list(_strikes(facts) if facts["strikes"] else _hazard(facts))
    if facts["stress"] and words:
        words.append(_span("lh-stress", gettext("stress")))
    if facts.get("soak"):
        soak = escape(term("stability" if facts["stress"] else "armour"))
        words.append(f"\N{MINUS SIGN} {facts['soak']:d} {soak} = {facts['dealt']:d}")
    if words:
        words.append("·")
    if look := facts.get("look"):
        words.append(_span(f"lh-{look}", capfirst(term("routed" if facts.get("routed") else look))))
    else:
        words.append(", ".join(_losses(facts)) or escape(gettext("no harm")))
    return mark_safe(" ".join(words))  # noqa: S308 - each part is escaped


def _strikes(facts: StoredFacts) -> Iterator[str]:
    for strike in sorted(facts["strikes"], key=lambda each: not each.get("kept")):
        kept = strike.get("kept", False)
        if kept and strike["weapon"]:
            yield _span("muted", strike["weapon"])
        if kept and strike["edge"]:
            yield _span("tag", term(strike["edge"]))
        for place, rolled in enumerate(strike["dice"]):
            yield die(rolled, dim=not kept or place > 0)
        if bonus := strike.get("bonus"):
            yield f"{bonus:+d}"


def _hazard(facts: StoredFacts) -> Iterator[str]:
    if "amount" not in facts:
        return
    dice, amount = facts["dice"], facts["amount"]
    for place, rolled in enumerate(dice):
        yield die(rolled, dim=place > 0)
    if not dice:
        yield f"{amount:d}"
    elif dice[0][1] != amount:
        yield f"→ {amount:d}"


def _losses(facts: StoredFacts) -> Iterator[str]:
    before, after = facts["hp"]
    if before != after:
        yield _span("lh-sum", f"{term('hp')} {before} → {after}")
    before, after = facts["score"]
    if before != after:
        ability, tone = ("control", "stress") if facts["stress"] else ("strength", "damage")
        left = f'<b class="lh-{tone}">{after:d}</b>'
        yield f'<span class="lh-sum">{escape(term(ability))} {before:d} → {left}</span>'


def _span(classes: str, text: str) -> str:
    return f'<span class="{escape(classes)}">{escape(text)}</span>'
