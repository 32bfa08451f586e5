"""A fight shows the map that it starts on, which then stays shown."""

from characters.models import Campaign
from combat.rules import formats
from combat.rules.cast import Cast, Member
from combat.selectors import battlefield as maps


def follow(campaign: Campaign, before: Cast[Member], after: Cast[Member]) -> None:
    """Call it for each new step, and for a start redone. Their push redraws the screens."""
    if before.fighting == after.fighting:
        return
    battlefield = maps.at_table(campaign.pk, after if after.fighting else before)
    if battlefield is None:
        return
    layout = battlefield.layout()
    if after.fighting:
        layout.fought = True
    elif battlefield.on:
        layout.shown = layout.showing(fighting=True)
    battlefield.contents = formats.dump(layout)
    battlefield.save(update_fields=["contents"])
