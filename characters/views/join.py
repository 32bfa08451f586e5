"""The invite link."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters import access, throttle
from characters.errors import explain
from characters.forms.join import ROLL, JoinForm
from characters.models import Campaign, Seat
from characters.models.campaign import new_secret
from characters.services import seating
from characters.untranslated import UntranslatedError


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, secret: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invite_secret=secret)
    posted = request.method == "POST"
    form = JoinForm(request.POST) if posted else JoinForm(initial={"ticket": new_secret()})
    held = [it for it in campaign.seats.filter(removed=False) if access.holds(request.COOKIES, it)]
    if form.is_valid() and (seat := _seat(request, campaign, form, len(held))):
        response = redirect(seat)
        access.give_seat(response, seat)
        return response
    free = list(
        campaign.sheet_kit.block._base_manager.filter(
            pk__in=seating.free_characters(campaign)
        ).prefetch_related(*campaign.sheet_kit.block.PARTS)
    )
    keys = [*(block.key for block in free), ROLL]
    wanted = request.POST.get("character")
    context = {
        "campaign": campaign,
        "form": form,
        "free": free,
        "chosen": wanted if wanted in keys else keys[0],
        "held": held,
    }
    return render(request, "join.html", context, status=422 if posted else 200)


def _seat(request: HttpRequest, campaign: Campaign, form: JoinForm, held: int) -> Seat | None:
    """The new seat, or None with the reason on the form."""
    who = f"join:{campaign.pk}:{request.META.get('REMOTE_ADDR')}"
    if not throttle.allow(who, settings.FRAY_JOINS_PER_MINUTE):
        form.add_error(None, _("Too many people are joining at once. Try again in a minute."))
        return None
    name, character, ticket = (form.cleaned_data[key] for key in ("name", "character", "ticket"))
    # Bound to this browser's CSRF cookie: the ticket alone opens no seat.
    sent = f"{ticket or new_secret()}:{request.META.get('CSRF_COOKIE')}:{name}"
    secret = salted_hmac("seat", sent, algorithm="sha256").hexdigest()[:40]
    wanted = None if character in ("", ROLL) else character
    try:
        return seating.join(campaign, name, wanted, secret, held)
    except UntranslatedError as error:
        form.add_error(None, explain(error))
        return None


urlpatterns = [path("join/<slug:secret>/", join, name="join")]
