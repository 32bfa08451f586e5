"""Faces on an ordinary page, which reads each campaign's gallery once."""

from django.http import HttpRequest
from django.urls import reverse

from characters.faces.face import Face
from characters.faces.gallery import Gallery
from characters.models import Campaign, StatBlock


def of_block(request: HttpRequest, block: StatBlock) -> Face:
    found, base = _read(request).get(block.campaign_id) or gallery(request, block.campaign)
    return found.face(block.key, block.name, party=block.is_character).below(base)


def gallery(request: HttpRequest, campaign: Campaign) -> tuple[Gallery, str]:
    """With the address below which this page's reader fetches portraits."""
    read = _read(request)
    if campaign.pk not in read:
        read[campaign.pk] = Gallery(campaign.pk), _base(request, campaign)
    return read[campaign.pk]


def _read(request: HttpRequest) -> dict[int, tuple[Gallery, str]]:
    read: dict[int, tuple[Gallery, str]] = vars(request).setdefault("galleries", {})
    return read


def _base(request: HttpRequest, campaign: Campaign) -> str:
    """Only the admin's pages are below neither a visitor's address nor the invite link."""
    parts = request.resolver_match.kwargs if request.resolver_match else {}
    if "secret" in parts:
        return reverse("join", args=[parts["secret"]])
    return reverse("table", args=[parts.get("address") or campaign.address])
