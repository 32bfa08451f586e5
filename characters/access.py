"""Who may come in. The address decides the audience, and a cookie proves the right to it.

A stranger gets 404, and someone at the table in the wrong role gets 403.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import wraps
from typing import Any, Concatenate

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, register_converter
from django.urls.converters import StringConverter
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from characters.lookups import Lookup
from characters.models import Campaign, Seat

# Followed by the seat's key, so that one browser can hold several.
SEAT_COOKIE = "seat-"
# The longest that browsers keep a cookie. Each visit to the table renews it.
SEAT_COOKIE_SECONDS = 400 * 24 * 3600


class Role(StrEnum):
    """Also the first part of an address."""

    GM = "gm"
    PLAYER = "play"
    WATCHER = "watch"


class RoleConverter(StringConverter):
    regex = "|".join(Role)


register_converter(RoleConverter, "role")


@dataclass(frozen=True)
class Visitor:
    """Someone who has been let in. `sender` tells them from everyone else at the table."""

    campaign: Campaign
    role: Role
    address: str
    name: str = ""
    sender: str = ""
    seat: Seat | None = None

    @property
    def gm(self) -> bool:
        return self.role is Role.GM

    @property
    def url(self) -> str:
        return f"/{self.role}/{self.address}/"


def as_gm(campaign: Campaign, user: Any) -> Visitor:
    return Visitor(campaign, Role.GM, campaign.key, user.get_username(), f"gm:{user.pk}")


def as_player(seat: Seat) -> Visitor:
    return Visitor(seat.campaign, Role.PLAYER, seat.key, seat.name, f"seat:{seat.key}", seat)


def as_watcher(campaign: Campaign) -> Visitor:
    return Visitor(campaign, Role.WATCHER, campaign.watch_secret)


_RUN_BY = Lookup(lambda: Campaign.objects.filter(key="-").filter(gms=1))
_CAMPAIGN = Lookup(lambda: Campaign.objects.filter(pk=1))
_SEAT = Lookup(lambda: Seat.objects.filter(key="-"))


def admit(role: str, address: str, user: Any, cookies: Mapping[str, str]) -> Visitor:
    """The visitor at this address, for a page or a socket. Raises Http404."""
    if role == Role.WATCHER:
        return as_watcher(get_object_or_404(Campaign, watch_secret=address))
    if role == Role.GM:
        campaign = user.is_authenticated and _RUN_BY.first(address, user.pk)
        if not campaign:
            raise Http404
        return as_gm(campaign, user)
    seat = _SEAT.first(address)
    campaign = seat and _CAMPAIGN.first(seat.campaign_id)
    if not (seat and campaign) or seat.removed or not holds(cookies, seat):
        raise Http404
    seat.campaign = campaign
    return as_player(seat)


def holds(cookies: Mapping[str, str], seat: Seat) -> bool:
    return constant_time_compare(cookies.get(SEAT_COOKIE + seat.key, ""), seat.secret)


def held_seats(cookies: Mapping[str, str]) -> list[Seat]:
    keys = [name.removeprefix(SEAT_COOKIE) for name in cookies if name.startswith(SEAT_COOKIE)]
    seats = Seat.objects.filter(key__in=filter(str.isalnum, keys), removed=False)
    return [seat for seat in seats.select_related("campaign") if holds(cookies, seat)]


def give_seat(response: HttpResponseBase, seat: Seat) -> None:
    response.set_cookie(
        SEAT_COOKIE + seat.key,
        seat.secret,
        max_age=SEAT_COOKIE_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


TableView = Callable[Concatenate[HttpRequest, Visitor, ...], HttpResponseBase]


def table_path(route: str, view: TableView, name: str, *roles: Role) -> URLPattern:
    """A route below a visitor's address. The view gets the visitor, also as `request.visitor`."""

    @wraps(view)
    def guarded(request: HttpRequest, role: str, address: str, **parts: Any) -> HttpResponseBase:
        visitor = admit(role, address, request.user, request.COOKIES)
        request.visitor = visitor  # type: ignore[attr-defined]
        if visitor.role not in roles:
            raise PermissionDenied(_("Your place at this table does not allow that."))
        return view(request, visitor, **parts)

    return path(f"<role:role>/<slug:address>/{route}", guarded, {}, name)
