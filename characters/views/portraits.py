"""A portrait's bytes, for those who may see its wearer."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_safe

from characters.models import Campaign, ChosenFace
from characters.services import seating
from characters.views.pictures import kept


def serve(allowed: QuerySet[ChosenFace], key: str) -> HttpResponse:
    face = get_object_or_404(allowed.filter(portrait=key)[:1])
    return kept(face.content)


@require_safe
def for_invited(request: HttpRequest, secret: str, key: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invite_secret=secret)
    free = seating.free_characters(campaign).values("key")
    return serve(campaign.faces.filter(wearer__in=free), key)


urlpatterns = [path("join/<slug:secret>/portraits/<slug:key>/", for_invited)]
