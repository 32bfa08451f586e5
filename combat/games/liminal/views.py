"""The GM's Fallout table, and a player's taking over of a companion."""

from dataclasses import asdict
from typing import cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import Visitor, table_path
from characters.errors import explain
from characters.forms.receipts import receipt
from characters.games.liminal.fallout import STOCK
from characters.games.liminal.models import FalloutEntry, fallout_table
from characters.models import Role
from combat.games.liminal import services
from combat.games.liminal.forms import EntryForm
from combat.rules.commands import Refused
from combat.rules.liminal.commands import RewriteEntry
from combat.rules.liminal.fallout import entry
from combat.rules.liminal.state import State
from combat.selectors import situation
from combat.services import perform
from combat.views.replies import command_view


@require_safe
def fallout(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    state = _state(visitor)
    table = fallout_table(visitor.campaign)
    lines = [(words, entry(state, number)) for number, words in table.items()]
    return render(request, "liminal/fallout.html", {"lines": lines})


@require_http_methods(["GET", "HEAD", "POST"])
def fallout_entry(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    state = _state(visitor)
    if number not in STOCK:
        raise Http404
    stored = FalloutEntry.objects.filter(campaign=visitor.campaign, number=number)
    initial = {**asdict(entry(state, number)), **(stored.values("title", "text").first() or {})}
    form = EntryForm(request.POST if request.method == "POST" else None, initial=initial)
    form.fields["title"].widget.attrs["placeholder"] = STOCK[number].title
    form.fields["text"].widget.attrs["placeholder"] = STOCK[number].text
    if form.is_valid():
        try:
            perform(visitor, RewriteEntry(number=number, **form.cleaned_data), receipt(request))
        except Refused as refusal:
            form.add_error(None, explain(refusal))
        else:
            messages.success(request, _("Entry %(number)s is saved.") % {"number": number})
            return redirect(visitor.route("fallout"))
    return render(request, "liminal/fallout_entry.html", {"form": form, "stock": STOCK[number]})


@command_view
def take_over(request: HttpRequest, visitor: Visitor) -> None:
    _state(visitor)
    services.take_over(visitor, request.POST.get("member", ""))


def _state(visitor: Visitor) -> State:
    """These routes exist below every campaign, and mean nothing under other rules."""
    if visitor.campaign.rules != "liminal":
        raise Http404
    return cast(State, situation.current(visitor.campaign.pk).position.state)


urlpatterns = [
    table_path("fallout/", fallout, "fallout", Role.GM),
    table_path("fallout/<int:number>/", fallout_entry, "fallout_entry", Role.GM),
    table_path("take-over/", take_over, "take_over", Role.PLAYER),
]
