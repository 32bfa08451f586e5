"""Who may use the admin, what they see in it, and the lock under which they write."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, cast

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext_lazy as _

from characters.admin.site import campaigns_of
from characters.errors import explain
from characters.forms.receipts import receipt
from characters.models import Campaign, StatBlock, names
from characters.services.retries import unless_repeated
from characters.services.signals import table_changed
from characters.services.transactions import writing
from characters.untranslated import UntranslatedError

# More digits would overflow the database's integers.
BLOCK_ID = re.compile(r"[0-9]{1,18}")


class CampaignFilter(admin.SimpleListFilter):
    title = _("campaign")
    parameter_name = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(names.by_name(model_admin.campaigns(request)).values_list("key", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[StatBlock]) -> QuerySet[StatBlock]:
        if not self.value():
            return queryset
        return queryset.filter(campaign__key__in={self.value()} & dict(self.lookup_choices).keys())


class OwnCampaigns(admin.ModelAdmin[StatBlock]):
    """Lets a GM at the blocks of their campaigns of one rule set. Model permissions are unused."""

    rules: str

    def campaigns(self, request: HttpRequest) -> QuerySet[Campaign]:
        return campaigns_of(request).filter(rules=self.rules)

    def get_queryset(self, request: HttpRequest) -> QuerySet[StatBlock]:
        return super().get_queryset(request).filter(campaign__in=self.campaigns(request))

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        found = BLOCK_ID.fullmatch(object_id) and super().get_object(request, object_id)
        if not found:
            raise Http404
        return found

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only the filters on screen, all of which but the campaign are a yes or a no."""
        switch = lookup.removesuffix("__exact") in self.list_filter and value in ("0", "1")
        return switch or lookup == CampaignFilter.parameter_name

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.campaigns(request).exists()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: StatBlock | None = None) -> bool:
        mine = self.campaigns(request)
        return (mine if obj is None else mine.filter(pk=obj.campaign_id)).exists()

    has_view_permission = has_delete_permission = has_change_permission

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        model: type[Model] = db_field.related_model
        mine = self.campaigns(request)
        own = (
            names.by_name(mine)
            if model is Campaign
            else model._default_manager.filter(campaign__in=mine)
        )
        return super().formfield_for_foreignkey(db_field, request, **{**kwargs, "queryset": own})

    def changeform_view(
        self, request: HttpRequest, *args: object, **kwargs: object
    ) -> HttpResponse:
        return self._refusable(super().changeform_view, request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        for name, values in request.POST.lists():
            names_a_block = name == ACTION_CHECKBOX_NAME or name.endswith(f"-{self.opts.pk.name}")
            if names_a_block and not all(map(BLOCK_ID.fullmatch, values)):
                raise BadRequest(_("That is not a selection of stat blocks."))
        if "_save" not in request.POST:
            # An action takes the lock itself, once it has done the slow part of its work.
            return super().changelist_view(request, *args, **kwargs)
        with suppress(IncorrectLookupParameters):
            request.listing = self.get_changelist_instance(request)  # type: ignore[attr-defined]
        return self._refusable(super().changelist_view, request, *args, **kwargs)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        """A list that is being saved was searched and sorted before the lock was taken."""
        return getattr(request, "listing", None) or super().get_changelist_instance(request)

    def write_once(self, request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
        """Each table that the view names to `redraw` is told once, however many blocks changed."""
        changed: set[Campaign] = set()
        request.changed = changed  # type: ignore[attr-defined]

        def telling() -> HttpResponse:
            reply = view()
            for campaign in changed:
                table_changed.send(Campaign, campaign=campaign)
            return reply

        with self.locked(request):
            return _once(request, telling)

    def _refusable(
        self, view: Callable[..., HttpResponse], request: HttpRequest, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """A refusal rolls everything back. The view then runs again, to show it on the form."""
        try:
            return self.write_once(request, partial(view, request, *args, **kwargs))
        except UntranslatedError as error:
            request.refusal = explain(error)  # type: ignore[attr-defined]
        with self.locked(request):
            return view(request, *args, **kwargs)

    @contextmanager
    def locked(self, request: HttpRequest) -> Iterator[None]:
        """Taken before the admin opens its own transaction, and before it reads a block.

        A list can span campaigns, so all are locked, always in the same order.
        """
        with ExitStack() as locks:
            if request.method == "POST":
                for campaign in list(self.campaigns(request).order_by("pk")):
                    locks.enter_context(writing(campaign))
            yield


def _once(request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
    """A form that was acted on, and is sent again, is only redirected again."""
    if not (sent := receipt(request)):
        return view()
    replies = []

    def write() -> str | None:
        replies.append(view())
        return replies[0].get("Location")

    url = unless_repeated(cast(User, request.user), sent, write)
    return replies[0] if replies else HttpResponseRedirect(url or request.path)


def redraw(request: HttpRequest, campaign: Campaign) -> None:
    """Inside `write_once`."""
    request.changed.add(campaign)  # type: ignore[attr-defined]


def refusal(request: HttpRequest) -> str:
    """Why the first run of this request's view was rolled back, if it was."""
    return getattr(request, "refusal", "")
