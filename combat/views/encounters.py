"""Prepared encounters: the list, the builder, and the table's dialog."""

from functools import partial

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Visitor, table_path
from characters.admin.site import change_url
from characters.errors import explain
from characters.models import Role
from characters.untranslated import UntranslatedError
from characters.views.actions import form_page, once, refusals
from combat.forms.commands import read_ticket
from combat.forms.encounters import Builder, NameForm, PickForm
from combat.models.encounters import MAX_FOE_LINES, Encounter
from combat.rules.cast import Side
from combat.rules.commands import Refused, gettext_noop
from combat.selectors import scenes, situation
from combat.services import encounters, foes
from combat.services.staging import Cue, stage
from combat.views.replies import command_view


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _show(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    status = 422 if request.method == "POST" else 200
    return render(request, f"encounters/{template}.html", context, status=status)


def _moment(visitor: Visitor) -> dict[str, object]:
    """What the buttons that play an encounter need to know of the table."""
    now = situation.current(visitor.campaign.pk)
    state = now.position.state
    return {
        "version": now.table.version,
        "fighting": state.fighting,
        "waiting": sum(each.side is Side.FOES for each in state.members.values()),
    }


def _listed(visitor: Visitor) -> list[scenes.Listed]:
    return scenes.in_order(visitor.campaign, situation.current(visitor.campaign.pk).position.state)


def _find(visitor: Visitor, key: str) -> Encounter:
    return get_object_or_404(visitor.campaign.encounters, key=key)


@never_cache
@form_page
def index(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    form = NameForm(_posted(request))
    if form.is_valid():
        with refusals(form):
            create = partial(encounters.create, visitor.campaign, form.cleaned_data["name"])
            return redirect(once(request, visitor.campaign, lambda: create().get_absolute_url()))
    return _show(request, "list", form=form, listed=_listed(visitor), **_moment(visitor))


@never_cache
@require_safe
def panel(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    return _show(request, "panel", listed=_listed(visitor), **_moment(visitor))


@never_cache
@form_page
def build(request: HttpRequest, visitor: Visitor, key: str) -> HttpResponse:
    if request.method == "POST":
        try:
            if url := once(request, visitor.campaign, lambda: _save(request, visitor, key)):
                return redirect(url)
        except UntranslatedError as refusal:
            messages.error(request, explain(refusal))
    encounter = _find(visitor, key)
    builder = Builder(encounter, _posted(request))
    creature = visitor.campaign.sheet_kit.creature
    lines = [
        (line, line.foe.block_id and change_url(creature, line.foe.block_id))
        for line in builder.lines
    ]
    context = {"encounter": encounter, "builder": builder, "lines": lines}
    state = situation.current(visitor.campaign.pk).position.state
    context["present"] = scenes.open_scene(visitor.campaign, state) == encounter
    context["csrf_cookie"] = settings.CSRF_COOKIE_NAME
    return _show(request, "builder", **context, **_moment(visitor))


def _save(request: HttpRequest, visitor: Visitor, key: str) -> str | None:
    """Where to go next, or None if the form has errors."""
    builder = Builder(_find(visitor, key), request.POST)
    if not builder.is_valid():
        return None
    encounters.revise(builder.encounter, builder.revision())
    if "cue" not in request.POST:
        return request.path + _extend(request, visitor, builder)
    if builder.more.cleaned_data["text"] and not _add_foes(request, builder):
        text = _("The encounter is saved, and not yet played. Check the foes that were added.")
        messages.warning(request, text)
        return request.path
    try:
        stage(visitor, key, _cue(request))
    except UntranslatedError as refusal:
        messages.success(request, _("The encounter is saved."))
        messages.error(request, explain(refusal))
        return request.path
    return visitor.url


def _extend(request: HttpRequest, visitor: Visitor, builder: Builder) -> str:
    """Do what the pressed button does besides saving, and return the place to come back to."""
    if builder.more.cleaned_data["block"] or "add_foes" in request.POST:
        return "#foes" if _add_foes(request, builder) else ""
    for line in builder.lines:
        if line.form.prefix == request.POST.get("shelve"):
            encounters.shelve(line.foe, visitor.name)
            return "#foes"
    if "add_row" in request.POST or builder.removed.startswith("row"):
        return "#stakes"
    if builder.removed:
        return "#foes"
    messages.success(request, _("The encounter is saved."))
    return ""


def _add_foes(request: HttpRequest, builder: Builder) -> bool:
    """Add what is in the box, and say whether it was read with no remark."""
    more = builder.more.cleaned_data
    remarks = encounters.add_typed(
        builder.encounter, more["block"], more["text"], more["count"] or 1, hidden=more["hidden"]
    )
    for name, why in remarks:
        messages.warning(request, f"{name}: {explain(why)}")
    return not remarks


def _cue(request: HttpRequest) -> Cue:
    try:
        return Cue(request.POST.get("cue", ""))
    except ValueError:
        message = gettext_noop("That form is incomplete. Reload the page and try again.")
        raise Refused(message) from None


def play(request: HttpRequest, visitor: Visitor, key: str) -> HttpResponseBase:
    def act(request: HttpRequest, visitor: Visitor) -> None:
        cue, ticket = _cue(request), read_ticket(request.POST)
        # A page's buttons share its key.
        stage(visitor, key, cue, f"{ticket.key}/{cue}")

    return command_view(act)(request, visitor)


@require_POST
def duplicate(request: HttpRequest, visitor: Visitor, key: str) -> HttpResponse:
    def copy() -> str:
        made = encounters.duplicate(_find(visitor, key))
        messages.success(request, _("This is the copy."))
        return made.get_absolute_url()

    try:
        return redirect(once(request, visitor.campaign, copy))
    except UntranslatedError as refusal:
        messages.error(request, explain(refusal))
        return redirect(visitor.route("encounters"))


@never_cache
@form_page
def delete(request: HttpRequest, visitor: Visitor, key: str) -> HttpResponse:
    if request.method != "POST":
        return _show(request, "delete", encounter=_find(visitor, key))

    def remove() -> str:
        encounter = _find(visitor, key)
        encounters.delete(encounter)
        messages.success(request, _("“%(name)s” was deleted.") % {"name": encounter.name})
        return visitor.route("encounters")

    return redirect(once(request, visitor.campaign, remove))


@never_cache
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

    def fill() -> str:
        wanted = form.cleaned_data
        name = wanted["name"] or _("New encounter")
        encounter: Encounter = wanted["encounter"] or encounters.create(campaign, name)
        for block in blocks:
            count = wanted[f"count-{block.key}"]
            encounters.add_entry(encounter, block, count, hidden=wanted["hidden"])
        return encounter.get_absolute_url()

    if form.is_valid():
        with refusals(form):
            return redirect(once(request, visitor.campaign, fill))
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
