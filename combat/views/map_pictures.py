"""A map's pictures. Players get what the table shows now, and nothing by an older address."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from characters.access import Visitor, table_path
from characters.models import Role
from characters.views.pictures import kept
from combat.selectors import battlefield as maps
from combat.selectors import situation, tiles


def _shown(visitor: Visitor) -> maps.Loaded:
    loaded = situation.current(visitor.campaign.pk).battlefield
    if loaded is None or not loaded.showing:
        raise Http404
    return loaded


@require_safe
def picture(request: HttpRequest, visitor: Visitor, key: str) -> HttpResponse:
    if not visitor.gm and _shown(visitor).public_picture != key:
        raise Http404
    stored = get_object_or_404(visitor.campaign.map_pictures, key=key)
    return kept(stored.content)


@require_safe
def tile(request: HttpRequest, visitor: Visitor, name: str) -> HttpResponse:
    loaded = _shown(visitor)
    if loaded.tiling is None or name not in loaded.tiling.cuts:
        raise Http404
    content = tiles.content(visitor.campaign.pk, loaded.picture, loaded.tiling.cuts[name])
    return kept(content)


@require_safe
def veil(request: HttpRequest, visitor: Visitor, key: str, name: str) -> HttpResponse:
    mask = maps.mask_of(visitor.campaign.pk, key) if visitor.gm else _shown(visitor).mask
    if mask is None or mask.digest != name:
        raise Http404
    return kept(mask.veil, "image/png")


urlpatterns = [
    table_path("map/picture/<slug:key>/", picture, "map-picture", *Role),
    table_path("map/tile/<slug:name>/", tile, "map-tile", *Role),
    table_path("map/veil/<slug:key>/<slug:name>/", veil, "map-veil", *Role),
]
