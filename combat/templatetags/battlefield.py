"""What the map's templates cannot get from their context."""

from django import template
from django.utils.translation import gettext

from characters.pictures import terms
from combat.maps import layout, pictures, vtt
from combat.models.encounters import Encounter
from combat.rules.cast import Figure, Look
from combat.selectors import battlefield as maps

register = template.Library()


@register.simple_tag
def prepared_map(encounter: Encounter) -> maps.Map | None:
    return maps.prepared(encounter)


@register.simple_tag
def map_limits() -> dict[str, object]:
    return {
        "megabytes": terms.MAX_MEGABYTES,
        "megapixels": terms.MAX_MEGAPIXELS,
        "accept": pictures.ACCEPT,
        "scaled": " ".join(vtt.SUFFIXES),
        "square": vtt.SQUARE_METRES,
        "shortest": layout.MIN_METRES,
        "longest": layout.MAX_METRES,
        "grid": layout.MAX_GRID,
        "radius": layout.MAX_RADIUS,
        "label": layout.MAX_LABEL,
    }


@register.filter
def described(figure: Figure) -> str:
    looks = {
        Look.UNHURT: gettext("unhurt"),
        Look.HURT: gettext("hurt"),
        Look.DOWN: gettext("down"),
        Look.GONE: gettext("out of the fight"),
    }
    hidden = [gettext("hidden from players")] if figure.hidden else []
    return " · ".join([figure.name, looks[figure.look], *hidden])
