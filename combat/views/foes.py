"""The table's "add foes" box."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters import statblocks
from characters.access import Visitor, table_path
from characters.errors import explain
from characters.forms.receipts import receipt
from characters.limits import MAX_NAME
from characters.models import Role, names
from combat import services
from combat.forms.commands import read_form, read_ticket
from combat.forms.foes import AddFoesForm
from combat.rules.cast import Side
from combat.rules.rulings import Enter
from combat.services import foes
from combat.views.replies import command_view

MAX_SUGGESTIONS = 8


@command_view
def add(request: HttpRequest, visitor: Visitor) -> str:
    wanted = read_form(AddFoesForm(request.POST))
    muster = foes.muster(
        visitor.campaign,
        wanted["block"],
        wanted["text"],
        wanted["count"] or 1,
        hidden=wanted["hidden"],
        side=Side.PARTY if wanted["allies"] else Side.FOES,
    )
    # The bestiary's page shows no table, and so has no version to send.
    key = read_ticket(request.POST).key if "_version" in request.POST else receipt(request)
    services.perform(visitor, Enter(arrivals=muster.arrivals), key)
    return " ".join(f"{name}: {explain(why)}" for name, why in muster.remarks)


@require_safe
def suggest(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    name = request.GET.get("text", "").replace("\0", "").strip()[:MAX_NAME]
    entries = foes.bestiary(campaign)
    found = names.matching(entries, name)
    with suppress(statblocks.Remark):
        found = found or foes.matching(entries, foes.split_count(name).name)
    picked = names.picked(entries, found[:MAX_SUGGESTIONS])
    blocks = picked.prefetch_related(*campaign.sheet_kit.block.PARTS)
    lines = [(block, statblocks.stat_line(campaign.rules, block.record())) for block in blocks]
    return render(request, "table/suggestions.html", {"lines": lines})


urlpatterns = [
    table_path("foes/", add, "add_foes", Role.GM),
    table_path("foes/search/", suggest, "suggest_foes", Role.GM),
]
