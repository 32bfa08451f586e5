"""Recaps of past fights and the whole log, as pages and as Markdown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from itertools import chain
from typing import Any, Concatenate

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters import throttle
from characters.access import Visitor, as_watcher, table_path
from characters.models import Role
from characters.services import pacing
from characters.views import portraits
from characters.views.downloads import attachment
from combat.forms.recaps import TitleForm
from combat.models import Step
from combat.screens import log, markdown, retelling, thumbnails
from combat.selectors import recaps, situation
from combat.services import recaps as titles

FIGHTS_A_PAGE = 20
STEPS_A_PAGE = 200
STEPS_A_FILE = 2000
DOWNLOADS_A_MINUTE = 20
# Of processor time, for each reader's pages and downloads together. Watchers count as one reader.
SECONDS_A_MINUTE = 15

RecapView = Callable[Concatenate[HttpRequest, Visitor, ...], HttpResponse]


@dataclass(frozen=True)
class Stretch:
    """One fight, or without a `recap` the whole log."""

    recap: recaps.Recap | None
    steps: QuerySet[Step]
    prelude: Sequence[Step] = ()


def _reader(visitor: Visitor) -> str:
    return f"recap:{visitor.campaign.pk}:{visitor.sender}"


def _wait(request: HttpRequest, reason: str) -> HttpResponse:
    response = render(request, "recaps/wait.html", {"reason": reason}, status=429)
    response["Retry-After"] = 60
    return response


def _budgeted(view: RecapView) -> RecapView:
    @wraps(view)
    def paced(request: HttpRequest, visitor: Visitor, /, **parts: int | str) -> HttpResponse:
        try:
            with pacing.job(_reader(visitor), SECONDS_A_MINUTE):
                return view(request, visitor, **parts)
        except pacing.OverBudgetError:
            return _wait(request, _("That is a lot of the log at once. Try again in a minute."))

    return require_safe(paced)


def _stretch(visitor: Visitor, number: int | None) -> Stretch:
    table = situation.table_of(visitor.campaign.pk)
    if number is None:
        return Stretch(None, recaps.whole_log(table, visitor))
    fight = recaps.find(table, number)
    [recap] = recaps.recaps(table, visitor, [fight])
    steps = recaps.fight_log(table, visitor, fight, running=recap.running)
    return Stretch(recap, steps, recaps.prelude(table, fight))


def _context(visitor: Visitor, stretch: Stretch, size: int, wanted: str | None) -> dict[str, Any]:
    """The whole log opens at its end, where the table's own log sends its readers."""
    pages = Paginator(stretch.steps.values_list("version", flat=True), size)
    page = pages.get_page(wanted or (1 if stretch.recap else pages.num_pages))
    steps = recaps.few_at_a_time(stretch.steps, page.object_list)
    told = chain(() if page.has_previous() else stretch.prelude, steps)
    return {
        "campaign": visitor.campaign.name,
        "recap": stretch.recap,
        "outcome": f"{visitor.campaign.rules}/recap.html",
        "page": page,
        "rounds": log.rounds(told, visitor),
    }


@never_cache
@_budgeted
def index(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    table = situation.table_of(visitor.campaign.pk)
    page = Paginator(recaps.fights(table)[::-1], FIGHTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "recaps": recaps.recaps(table, visitor, list(page))}
    return render(request, "recaps/list.html", context)


@never_cache
@_budgeted
def read(request: HttpRequest, visitor: Visitor, number: int | None = None) -> HttpResponse:
    stretch = _stretch(visitor, number)
    context = _context(visitor, stretch, STEPS_A_PAGE, request.GET.get("page"))
    context["rounds"] = [
        (each, [(step, retelling.as_html(step)) for step in each.steps])
        for each in context["rounds"]
    ]
    context["parts"] = Paginator(range(context["page"].paginator.count), STEPS_A_FILE).page_range
    route, parts = ("recap", [number]) if number else ("whole_log", [])
    context["markdown"] = visitor.route(f"{route}_markdown", *parts)
    if visitor.gm:
        context["shared"] = as_watcher(visitor.campaign).route(route, *parts)
        if stretch.recap:
            context["title_form"] = TitleForm(initial={"title": stretch.recap.title})
    context["stylesheet"] = f"css/{visitor.campaign.rules}.css"
    return render(request, "recaps/recap.html", context)


@never_cache
@_budgeted
def download(request: HttpRequest, visitor: Visitor, number: int | None = None) -> HttpResponse:
    if not throttle.allow(_reader(visitor), DOWNLOADS_A_MINUTE):
        text = _("That is more than %(limit)s downloads a minute. Wait a moment.")
        return _wait(request, text % {"limit": DOWNLOADS_A_MINUTE})
    stretch = _stretch(visitor, number)
    context = _context(visitor, stretch, STEPS_A_FILE, request.GET.get("part") or "1")
    pictured = stretch.recap.everyone if stretch.recap and "faces" in request.GET else []
    context["labels"] = labels = thumbnails.labels(face for _row, face in pictured)
    body = markdown.from_html(render_to_string("recaps/download.html", context))
    body += retelling.as_markdown(context["rounds"], one_fight=stretch.recap is not None)
    body += thumbnails.definitions(visitor.campaign, labels)
    words = [visitor.campaign.name]
    words += [f"fight {number}", stretch.recap.name] if stretch.recap else ["log"]
    if context["page"].has_other_pages():
        words.append(f"part {context['page'].number}")
    return attachment(f"{slugify(' '.join(words))}.md", body, "text/markdown; charset=utf-8")


@_budgeted
def portrait(request: HttpRequest, visitor: Visitor, number: int, key: str) -> HttpResponse:
    """That of someone whom this reader saw wear it in this fight."""
    table, faces = situation.table_of(visitor.campaign.pk), visitor.campaign.faces
    [recap] = recaps.recaps(table, visitor, [recaps.find(table, number)])
    seen = any(face.portrait == key for _row, face in recap.everyone)
    return portraits.serve(faces.all() if seen else faces.none(), key)


@require_POST
def retitle(request: HttpRequest, visitor: Visitor, number: int) -> HttpResponse:
    form = TitleForm(request.POST)
    if form.is_valid():
        titles.retitle(visitor.campaign, number, form.cleaned_data["title"])
        messages.success(request, _("The title is saved."))
    else:
        messages.error(request, " ".join(map(str, form.errors["title"])))
    return redirect(visitor.route("recap", number))


urlpatterns = [
    table_path("recaps/", index, "recaps", *Role),
    table_path("recaps/log/", read, "whole_log", *Role),
    table_path("recaps/log/markdown/", download, "whole_log_markdown", *Role),
    table_path("recaps/<int:number>/", read, "recap", *Role),
    table_path("recaps/<int:number>/portraits/<slug:key>/", portrait, "recap_portrait", *Role),
    table_path("recaps/<int:number>/title/", retitle, "recap_title", Role.GM),
    table_path("recaps/<int:number>/markdown/", download, "recap_markdown", *Role),
]
