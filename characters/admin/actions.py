"""What a GM can do with the blocks they have ticked, or with the one they have open."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import actions
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from characters.admin.scope import OwnCampaigns
from characters.admin.site import change_url, list_url
from characters.errors import explain
from characters.models import StatBlock, names
from characters.services import sheets
from characters.untranslated import UntranslatedError, gettext_noop

MAX_SELECTED = 500

Blocks = QuerySet[StatBlock]
Action = Callable[[OwnCampaigns, HttpRequest, Blocks], HttpResponse | None]


def whole(action: Action) -> Action:
    """The action is done for every block or, with a reason on screen, for none."""

    @wraps(action)
    def guarded(page: OwnCampaigns, request: HttpRequest, blocks: Blocks) -> HttpResponse | None:
        try:
            if not 0 < blocks.count() <= MAX_SELECTED:
                message = gettext_noop("Select 1 to %(limit)s of your stat blocks.")
                raise UntranslatedError(message, limit=MAX_SELECTED)
            with transaction.atomic():
                return action(page, request, blocks)
        except UntranslatedError as error:
            messages.error(request, explain(error))
            return None

    return guarded


@admin.action(description=_("Duplicate"))
@whole
def duplicate(page: OwnCampaigns, request: HttpRequest, blocks: Blocks) -> HttpResponse | None:
    copies = [sheets.copy(b, b.campaign, sheets.copy_name(b.name)) for b in blocks]
    _report_copies(page, request, copies)
    if len(copies) == 1:
        return redirect(change_url(page.model, copies[0].pk))
    return None


@admin.action(description=_("Copy to another campaign"))
@whole
def copy_to_campaign(page: OwnCampaigns, request: HttpRequest, blocks: Blocks) -> HttpResponse:
    sources = {block.campaign_id for block in blocks}
    targets = [each for each in names.by_name(page.campaigns(request)) if {each.pk} != sources]
    chosen = request.POST.get("target")
    if target := next((each for each in targets if each.key == chosen), None):
        _report_copies(page, request, [sheets.copy(b, target, b.name) for b in blocks])
        return redirect(list_url(page.model, target))
    if chosen is not None:
        messages.error(request, gettext("Choose one of your own campaigns."))
    context = {"title": gettext("Copy to another campaign"), "blocks": blocks, "targets": targets}
    return TemplateResponse(
        request,
        "admin/copy.html",
        {**page.admin_site.each_context(request), "opts": page.opts, **context},
    )


@admin.action(description=_("Add to an encounter"))
@whole
def add_to_encounter(page: OwnCampaigns, request: HttpRequest, blocks: Blocks) -> HttpResponse:
    campaign, *others = {block.campaign for block in blocks}
    if others:
        raise UntranslatedError(
            gettext_noop("An encounter takes creatures from one campaign only.")
        )
    query = {"block": [block.key for block in blocks]}
    return redirect(reverse("add_to_encounter", args=[campaign.address], query=query))


@admin.action(description=_("Bring into the party"))
@whole
def bring_in(page: OwnCampaigns, request: HttpRequest, blocks: Blocks) -> None:
    for block in blocks:
        sheets.bring_in(block)
        page.log_change(request, block, [{"kind": "joined"}])
    for block in blocks:
        messages.success(request, gettext("%(name)s is in the party.") % {"name": block.name})


@admin.action(description=_("Retire"))
@whole
def retire(page: OwnCampaigns, request: HttpRequest, blocks: Blocks) -> None:
    for block in blocks:
        sheets.retire(block)
        page.log_change(request, block, [{"kind": "retired"}])
    for block in blocks:
        messages.success(request, gettext("%(name)s has retired.") % {"name": block.name})


@admin.action(description=_("Delete"))
@whole
def delete_selected(page: OwnCampaigns, request: HttpRequest, blocks: Blocks) -> Any:
    if any(refuse_deleting(request, block) for block in blocks):
        return None
    reply: Any = actions.delete_selected(page, request, blocks)
    if reply is not None:
        reply.context_data["title"] = gettext("Delete")
    return reply


def refuse_deleting(request: HttpRequest, block: StatBlock) -> bool:
    if sheets.has_played(block):
        message = gettext("%(name)s has played, and so can be retired but not deleted.")
        messages.error(request, message % {"name": block.name})
    return sheets.has_played(block)


def _report_copies(page: OwnCampaigns, request: HttpRequest, copies: list[StatBlock]) -> None:
    for copy in copies:
        page.log_addition(request, copy, [{"kind": "copied"}])
    message = ngettext("%(count)s copy was made.", "%(count)s copies were made.", len(copies))
    messages.success(request, message % {"count": len(copies)})
