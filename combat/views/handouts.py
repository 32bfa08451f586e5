"""Handouts: reading them, the GM's commands and panels, and the builder's section."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import TableView, Visitor, table_path, when_hurried
from characters.errors import explain
from characters.models import Role
from characters.untranslated import UntranslatedError
from characters.views.pictures import kept
from combat.forms.commands import read_form, read_ticket
from combat.forms.handouts import HandoutForm
from combat.maps import pictures
from combat.models.encounters import Encounter
from combat.models.handouts import Handout
from combat.rules.commands import Refused, gettext_noop
from combat.selectors import handouts as stored
from combat.selectors import scenes, situation
from combat.services import handouts
from combat.services.history import History
from combat.services.play import once
from combat.views.replies import REFUSED, as_notice, command_view

Change = Callable[[HttpRequest, History, Handout], None]


def _readable(visitor: Visitor, key: str) -> Handout:
    """One that was not shown to this visitor is as unknown as one that does not exist."""
    handout: Handout = get_object_or_404(stored.listed(visitor.campaign.pk).defer(None), key=key)
    if not (visitor.gm or handout.shown_to(stored.seat_of(visitor))):
        raise Http404
    return handout


@never_cache
@require_safe
def index(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    now = situation.current(visitor.campaign.pk)
    if not visitor.gm:
        return render(request, "handouts/reader.html#list", {"own": now.props.handouts.of(visitor)})
    every = stored.listed(visitor.campaign.pk).order_by("encounter__position", "encounter", "pk")
    names = dict(visitor.campaign.encounters.values_list("pk", "name"))
    rows = [
        {"scene": each.encounter_id, "row": stored.row(each, now.seating.seats, now.table.on_tv)}
        for each in every
    ]
    return render(request, "handouts/panels.html#all", {"rows": rows, "names": names})


@never_cache
@require_safe
def read(request: HttpRequest, visitor: Visitor, key: str) -> HttpResponse:
    return render(request, "handouts/reader.html#one", {"handout": _readable(visitor, key)})


@require_safe
def picture(request: HttpRequest, visitor: Visitor, key: str, name: str) -> HttpResponse:
    wanted = _readable(visitor, key).picture_id
    found = get_object_or_404(visitor.campaign.map_pictures, pk=wanted or 0, key=name)
    return kept(found.content)


@never_cache
@require_safe
def panel(request: HttpRequest, visitor: Visitor, key: str = "") -> HttpResponse:
    now = situation.current(visitor.campaign.pk)
    seats = now.seating.seats
    context: dict[str, object] = {"players": [(seat.key, seat.name) for seat in seats.values()]}
    if key:
        handout = _readable(visitor, key)
        context |= {"handout": handout, "row": stored.row(handout, seats, now.table.on_tv)}
    return render(request, f"handouts/panels.html#{'one' if key else 'new'}", context)


def _find(visitor: Visitor, key: str) -> Handout:
    if found := visitor.campaign.handouts.filter(key=key).first():
        return found
    raise Refused(gettext_noop("That handout has been deleted."))


def _chosen(request: HttpRequest) -> list[str]:
    """Empty for everyone. A form that meant to choose and chose nobody must not show it to all."""
    to = list(dict.fromkeys(filter(None, request.POST.getlist("to"))))
    if "chosen" in request.POST and not to:
        raise Refused(gettext_noop("Choose at least one player."))
    return to


def _save(
    request: HttpRequest, visitor: Visitor, key: str = "", scene: Encounter | None = None
) -> None:
    """A new one belongs to `scene`, or else to the one at the table."""
    ticket, form = read_ticket(request.POST), read_form(HandoutForm(request.POST, request.FILES))
    converted = pictures.encode(form["picture"]) if form["picture"] else None
    contents = handouts.Contents(form["title"], form["text"], converted)
    with once(visitor, ticket.key) as history:
        if history is None:
            return
        if key:
            handout = _find(visitor, key)
            handouts.revise(history, handout, contents, keep_picture=not form["remove"])
        else:
            scene = scene or scenes.open_scene(visitor.campaign, history.state)
            handout = handouts.add(history, scene, contents)
        if form["show"]:
            handouts.show(history, handout, _chosen(request))


def _apply(change: Change, request: HttpRequest, visitor: Visitor, key: str) -> None:
    with once(visitor, read_ticket(request.POST).key) as history:
        if history is not None:
            change(request, history, _find(visitor, key))


def _show(request: HttpRequest, history: History, handout: Handout) -> None:
    handouts.show(history, handout, _chosen(request), read_ticket(request.POST).version)


CHANGES: dict[str, Change] = {
    "show": _show,
    "take-back": lambda request, history, handout: handouts.take_back(history, handout),
    "put-away": lambda request, history, handout: handouts.put_away(history, handout),
    "delete": lambda request, history, handout: handouts.delete(history, handout),
}


def _at_table(change: Change) -> TableView:
    return command_view(lambda request, visitor, key: _apply(change, request, visitor, key))


def _refusal(request: HttpRequest, visitor: Visitor, reason: str, **_parts: str) -> HttpResponse:
    return HttpResponse(as_notice(reason))


@when_hurried(_refusal)
@require_POST
def prepare(request: HttpRequest, visitor: Visitor, scene: str) -> HttpResponse:
    """The builder's script gets the section again, so that the rest of its page stays as typed."""
    encounter = get_object_or_404(visitor.campaign.encounters, key=scene)
    key = request.POST.get("handout", "").replace("\0", "")
    try:
        if "delete" in request.POST:
            _apply(CHANGES["delete"], request, visitor, key)
        else:
            _save(request, visitor, key, encounter)
    except UntranslatedError as refusal:
        response = _refusal(request, visitor, explain(refusal))
        response.status_code = REFUSED
        return response
    return render(request, "handouts/builder.html", {"encounter": encounter})


urlpatterns = [
    table_path("handouts/", index, "handouts", *Role),
    table_path("handouts/add/", command_view(_save), "handout-add", Role.GM),
    table_path("handouts/panel/", panel, "handout-new", Role.GM),
    table_path("handouts/<slug:key>/", read, "handout", *Role),
    table_path("handouts/<slug:key>/picture/<slug:name>/", picture, "handout-picture", *Role),
    table_path("handouts/<slug:key>/panel/", panel, "handout-panel", Role.GM),
    table_path("handouts/<slug:key>/edit/", command_view(_save), "handout-edit", Role.GM),
    *(
        table_path(f"handouts/<slug:key>/{name}/", _at_table(change), f"handout-{name}", Role.GM)
        for name, change in CHANGES.items()
    ),
    table_path("encounters/<slug:scene>/handouts/", prepare, "encounter-handouts", Role.GM),
]
