"""Prepared encounters: the list, the builder, and the table's dialog."""

import hashlib
import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.access import Role, Visitor, table_path
from characters.admin.site import change_url
from characters.errors import explain
from characters.untranslated import UntranslatedError
from characters.views.actions import done, refusals
from characters.writing import writing
from combat.forms.commands import read_ticket
from combat.forms.encounters import Builder, NameForm, PickForm, changes
from combat.models.encounters import MAX_FOE_LINES, Encounter
from combat.rules.cast import Side
from combat.rules.commands import Refused, gettext_noop
from combat.selectors import encounters as prepared
from combat.selectors import situation
from combat.services import encounters, foes
from combat.services.staging import Cue, stage
from combat.views.replies import command_view

# How long a saved form is remembered, so that sending it again does nothing.
REPEAT_SECONDS = 600
MAX_REMARKS = 5

View = Callable[Concatenate[HttpRequest, Visitor, ...], HttpResponse]


def form_page(view: View) -> View:
    """A POST runs with the campaign locked, and its double only gets the same redirect."""

    @never_cache
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def guarded(request: HttpRequest, visitor: Visitor, **parts: str) -> HttpResponse:
        if request.method != "POST":
            return view(request, visitor, **parts)
        sent = f"{request.get_full_path()} {request.POST.urlencode()}"
        name = f"encounter-form:{hashlib.sha256(sent.encode()).hexdigest()}"
        with writing(visitor.campaign):
            if url := cache.get(name):
                return redirect(url)
            response = view(request, visitor, **parts)
            if isinstance(response, HttpResponseRedirect) and "_key" in request.POST:
                cache.set(name, response.url, REPEAT_SECONDS)
        return response

    return guarded


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _show(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    """Rendered later, when the campaign is no longer locked."""
    context["ticket"] = secrets.token_hex(12)
    status = 422 if request.method == "POST" else 200
    return TemplateResponse(request, f"encounters/{template}.html", context, status=status)


def _moment(visitor: Visitor) -> dict[str, Any]:
    """What the buttons that play an encounter need to know of the table."""
    now = situation.current(visitor.campaign.pk)
    state = now.position.state
    return {
        "version": now.table.version,
        "fighting": state.fighting,
        "waiting": sum(each.side is Side.FOES for each in state.members.values()),
    }


def _listed(visitor: Visitor) -> list[prepared.Listed]:
    return prepared.listed(visitor.campaign, situation.current(visitor.campaign.pk).position.state)


def _find(visitor: Visitor, key: str) -> Encounter:
    return get_object_or_404(visitor.campaign.encounters, key=key)


@form_page
def index(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    form = NameForm(_posted(request))
    if form.is_valid():
        with refusals(form):
            return redirect(encounters.create(visitor.campaign, form.cleaned_data["name"]))
    return _show(request, "list", form=form, listed=_listed(visitor), **_moment(visitor))


@never_cache
@require_safe
def panel(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    return _show(request, "panel", listed=_listed(visitor), **_moment(visitor))


@form_page
def build(request: HttpRequest, visitor: Visitor, key: str) -> HttpResponse:
    encounter = _find(visitor, key)
    builder = Builder(encounter, _posted(request))
    if request.method == "POST" and builder.is_valid():
        try:
            with writing(visitor.campaign):
                _save(builder)
                place = _extend(request, visitor, builder)
        except UntranslatedError as refusal:
            messages.error(request, explain(refusal))
        else:
            if "cue" in request.POST:
                return _save_and_play(request, visitor, _find(visitor, key))
            return redirect(request.path + place)
    creature = visitor.campaign.game.creature
    lines = [
        (line, line.foe.block_id and change_url(creature, line.foe.block_id))
        for line in builder.lines
    ]
    context = {"encounter": encounter, "builder": builder, "lines": lines}
    return _show(request, "builder", **context, **_moment(visitor))


def _save(builder: Builder) -> None:
    encounter = builder.encounter
    Encounter.objects.filter(pk=encounter.pk).update(**changes(builder.details))
    for foe, _stats, form in builder.lines:
        line = encounter.foes.filter(pk=foe.pk)
        if form.prefix == builder.removed:
            line.delete()
        else:
            line.update(**changes(form))
    for row, form in builder.rows:
        stored = encounter.scene_rows.filter(pk=row.pk)
        if form.prefix == builder.removed:
            stored.delete()
        elif changed := changes(form):
            stored.update(values=row.values | changed)
    if builder.new_row and changes(builder.new_row):
        encounters.add_scene_row(encounter, builder.new_row.cleaned_data)
    encounters.check_size(encounter)


def _extend(request: HttpRequest, visitor: Visitor, builder: Builder) -> str:
    """Do what the pressed button does besides saving, and return the place to come back to."""
    more = builder.more.cleaned_data
    if more["block"] or "add_foes" in request.POST:
        remarks = encounters.add_typed(
            builder.encounter,
            more["block"],
            more["text"],
            more["count"] or 1,
            hidden=more["hidden"],
        )
        for name, why in remarks[:MAX_REMARKS]:
            messages.warning(request, f"{name}: {explain(why)}")
        return "" if remarks else "#foes"
    for line in builder.lines:
        if line.form.prefix == request.POST.get("shelve"):
            encounters.shelve(line.foe, visitor.name)
            return "#foes"
    if "add_row" in request.POST or builder.removed.startswith("row"):
        return "#stakes"
    if builder.removed:
        return "#foes"
    if "cue" not in request.POST:
        messages.success(request, _("The encounter is saved."))
    return ""


def _save_and_play(request: HttpRequest, visitor: Visitor, encounter: Encounter) -> HttpResponse:
    try:
        stage(visitor, encounter, _cue(request))
    except UntranslatedError as refusal:
        messages.success(request, _("The encounter is saved."))
        messages.error(request, explain(refusal))
        return redirect(encounter)
    return redirect(visitor.url)


def _cue(request: HttpRequest) -> Cue:
    try:
        return Cue(request.POST.get("cue", ""))
    except ValueError:
        message = gettext_noop("That form is incomplete. Reload the page and try again.")
        raise Refused(message) from None


def play(request: HttpRequest, visitor: Visitor, key: str) -> HttpResponseBase:
    def act(request: HttpRequest, visitor: Visitor) -> None:
        cue, ticket = _cue(request), read_ticket(request.POST)
        with writing(visitor.campaign):
            encounter = visitor.campaign.encounters.filter(key=key).first()
            if encounter is None:
                raise Refused(gettext_noop("That encounter has been deleted."))
            stage(visitor, encounter, cue, ticket.key)

    return command_view(act)(request, visitor)


@require_POST
@form_page
def duplicate(request: HttpRequest, visitor: Visitor, key: str) -> HttpResponse:
    try:
        copy = encounters.duplicate(_find(visitor, key))
    except UntranslatedError as refusal:
        messages.error(request, explain(refusal))
        return redirect(f"{visitor.url}encounters/")
    return done(request, _("This is the copy."), copy.get_absolute_url())


@form_page
def delete(request: HttpRequest, visitor: Visitor, key: str) -> HttpResponse:
    encounter = _find(visitor, key)
    if request.method != "POST":
        return _show(request, "delete", encounter=encounter)
    encounter.delete()
    text = _("“%(name)s” was deleted.") % {"name": encounter.name}
    return done(request, text, f"{visitor.url}encounters/")


@form_page
def add(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    keys = {key for key in request.GET.getlist("block") if key.isalnum()}
    if len(keys) > MAX_FOE_LINES:
        text = _("An encounter has at most %(limit)s lines of foes.") % {"limit": MAX_FOE_LINES}
        return _show(request, "add", problem=text)
    blocks = list(foes.bestiary(campaign).filter(key__in=keys))
    if not keys or len(blocks) < len(keys):
        return _show(request, "add", problem=_("That creature is not in this campaign's bestiary."))
    form = PickForm(campaign, blocks, _posted(request))
    if form.is_valid():
        wanted = form.cleaned_data
        with refusals(form), writing(campaign):
            name = wanted["name"] or _("New encounter")
            encounter = wanted["encounter"] or encounters.create(campaign, name)
            for block in blocks:
                count = wanted[f"count-{block.key}"]
                encounters.add_entry(encounter, block, count, hidden=wanted["hidden"])
            return redirect(encounter)
    return _show(request, "add", form=form)


urlpatterns = [
    table_path("encounters/", index, "encounters", Role.GM),
    table_path("encounters/panel/", panel, "encounters_panel", Role.GM),
    table_path("encounters/add/", add, "add_to_encounter", Role.GM),
    table_path("encounters/<slug:key>/", build, "encounter", Role.GM),
    table_path("encounters/<slug:key>/play/", play, "play_encounter", Role.GM),
    table_path("encounters/<slug:key>/duplicate/", duplicate, "duplicate_encounter", Role.GM),
    table_path("encounters/<slug:key>/delete/", delete, "delete_encounter", Role.GM),
]
