"""What pages made of several small forms share. Each form posts an `action` to its own page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from characters.errors import explain
from characters.models.links import LIFETIMES, Purpose
from characters.untranslated import UntranslatedError
from characters.views import links

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

P = ParamSpec("P")

form_page = require_http_methods(["GET", "HEAD", "POST"])


def signed_in(request: HttpRequest) -> User:
    """For a view that only a GM can reach."""
    return cast(User, request.user)


def posted(request: HttpRequest, action: str) -> QueryDict | None:
    """What to bind a form to: nothing, unless it is the one that was sent."""
    return request.POST if request.POST.get("action") == action else None


def receipt(request: HttpRequest) -> str:
    """The same for a form that is sent again unaltered."""
    return f"{request.get_full_path()} {request.POST.urlencode()}"


@contextmanager
def refusals(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Shows a refused write on its form, which keeps what was typed."""
    try:
        yield
    except UntranslatedError as error:
        form.add_error(field, explain(error))


def done(request: HttpRequest, text: "StrOrPromise", to: str = "") -> HttpResponse:
    messages.success(request, text)
    return redirect(to or request.path)


def refuse(request: HttpRequest, text: str = "") -> HttpResponse:
    messages.error(request, text or _("That is no longer possible. Nothing was changed."))
    return redirect(request.path)


def explains_refusals(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """The table can refuse a change too, as when it has no room for one more character."""

    @wraps(view)
    def explaining(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except UntranslatedError as error:
            return refuse(request, explain(error))

    return explaining


def page(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    """Shows the page, with the errors of the form that was sent. Refuses an unknown action."""
    forms = [form for form in context.values() if isinstance(form, BaseForm)]
    if request.method == "POST" and not any(form.is_bound for form in forms):
        return refuse(request)
    return render(request, template, context)


def show_link(request: HttpRequest, path: str, purpose: Purpose, heading: str) -> HttpResponse:
    """The only sight of a new link: its token is stored nowhere, so there is no redirect."""
    url, now = links.absolute(request, path), timezone.now()
    context = {
        "heading": heading,
        "purpose": purpose,
        "link": url,
        "qr": links.qr_svg(url),
        "reachable": links.reachable(request),
        "lifetime": timeuntil(now + LIFETIMES[purpose], now),
    }
    response = render(request, "accounts/new_link.html", context)
    add_never_cache_headers(response)
    return response
