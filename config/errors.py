"""Refusals and failures, each with its cause: a page for a person, one sentence for a script.

They are rendered without the request, because the database may be what failed.
"""

import errno
import math
import sys
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.limits import MB

RETRY_SECONDS = 5
# Marks a form that static/js/forms.js sends.
FORM_HEADER = "X-Fray-Form"
_POSTGRES_DISK_FULL = "53100"
_POSTGRES_READ_ONLY = "25006"


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request, settings.DATA_UPLOAD_MAX_MEMORY_SIZE // MB)
    if isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        reason = _("That form has too many fields, so nothing was saved. Send less at a time.")
        return _answer(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _("That is too large"), reason)
    if isinstance(exception, DisallowedHost):
        reason = _(
            "Fray was not started for this address. Whoever runs it can allow the address "
            "with --lan or --public-url."
        )
        return _answer(request, HTTPStatus.BAD_REQUEST, _("Unknown address"), reason)
    reason = _("Fray could not read what the browser sent. Go back, reload and try again.")
    return _answer(request, HTTPStatus.BAD_REQUEST, _("That did not arrive whole"), reason)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = str(exception) or _("Your account does not allow that.")
    return _answer(request, HTTPStatus.FORBIDDEN, _("Not allowed"), reason)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was changed. Allow cookies for this site, reload the page and try again.")
    return _answer(request, HTTPStatus.FORBIDDEN, _("That form has expired"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = _("The link may be mistyped or replaced, or it may belong to someone else.")
    if FORM_HEADER in request.headers:
        reason = _(
            "Nothing was saved: you were signed out, or this was deleted. "
            "Copy what you typed, then reload the page."
        )
    user = getattr(request, "user", None)
    sign_in = not (user and user.is_authenticated)
    return _answer(
        request, HTTPStatus.NOT_FOUND, _("Nothing here"), reason, lost=True, sign_in=sign_in
    )


def too_large(request: HttpRequest, megabytes: int) -> HttpResponse:
    reason = _("Fray takes at most %(megabytes)d MB here, so nothing was saved.") % {
        "megabytes": megabytes
    }
    return _answer(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _("That is too large"), reason)


def too_many_passwords(request: HttpRequest, wait: timedelta) -> HttpResponse:
    seconds = max(1, math.ceil(wait.total_seconds()))
    minutes = math.ceil(seconds / 60)
    reason = ngettext(
        "Too many passwords were tried from your address. Try again in %(minutes)d minute.",
        "Too many passwords were tried from your address. Try again in %(minutes)d minutes.",
        minutes,
    ) % {"minutes": minutes}
    response = _answer(request, HTTPStatus.TOO_MANY_REQUESTS, _("Too many attempts"), reason)
    response["Retry-After"] = seconds
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if _out_of_room(error):
        return disk_full(request)
    if _read_only(error):
        reason = _(
            "Fray’s data has become read-only, so nothing can be saved. "
            "Whoever runs the server has to mend that."
        )
        return _answer(request, HTTPStatus.SERVICE_UNAVAILABLE, _("Fray is unavailable"), reason)
    if isinstance(error, OperationalError | InterfaceError):
        return unavailable(request)
    reason = _("The fault is Fray’s, and the server’s log has the details. Reload and try again.")
    return _answer(request, HTTPStatus.INTERNAL_SERVER_ERROR, _("Something went wrong"), reason)


def disk_full(request: HttpRequest) -> HttpResponse:
    reason = _(
        "The server’s disk is full, so that was not saved. Everything before it is safe. "
        "Try again once there is room."
    )
    return _answer(request, HTTPStatus.SERVICE_UNAVAILABLE, _("The disk is full"), reason)


def unavailable(request: HttpRequest) -> HttpResponse:
    reason = _(
        "Fray cannot use its database just now: it may be busy, stopped or out of disk space. "
        "Try again in a moment."
    )
    return _answer(request, HTTPStatus.SERVICE_UNAVAILABLE, _("Fray is unavailable"), reason)


def _out_of_room(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    cause = error and error.__cause__
    return (
        getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL"
        or getattr(cause, "sqlstate", "") == _POSTGRES_DISK_FULL
    )


def _read_only(error: BaseException | None) -> bool:
    cause = error and error.__cause__
    return (
        getattr(cause, "sqlite_errorname", "").startswith("SQLITE_READONLY")
        or getattr(cause, "sqlstate", "") == _POSTGRES_READ_ONLY
    )


def _answer(
    request: HttpRequest, status: HTTPStatus, title: str, reason: str, **offers: bool
) -> HttpResponse:
    if "HX-Request" in request.headers or FORM_HEADER in request.headers:
        response = HttpResponse(reason, "text/plain; charset=utf-8", status)
    else:
        context = {"title": title, "reason": reason, "status": status.value, **offers}
        context |= {"path": request.path, "home": settings.FRAY_PUBLIC_URL}
        context["retry"] = status >= HTTPStatus.INTERNAL_SERVER_ERROR and request.method == "GET"
        response = HttpResponse(render_to_string("error.html", context), status=status)
    response["Cache-Control"] = "no-store"
    if status is HTTPStatus.SERVICE_UNAVAILABLE:
        response["Retry-After"] = RETRY_SECONDS
    return response
