"""What the map's templates cannot get from their context."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from characters.faces.face import Face
from characters.pictures import terms
from combat.maps import layout, pictures, vtt
from combat.models.encounters import Encounter
from combat.rules.cast import Figure, Look
from combat.selectors import battlefield as maps
from combat.selectors import faces

# In the order in which they need each other.
SCRIPTS = ("-camera", "-gestures", "-labels", "-post", "-aim", "-paint", "")
# Strokes on a square of 20.
ICONS = {
    "move": "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2m12-4 2 2-2 2",
    "ping": "M10 2.5a7.5 7.5 0 1 0 .01 0M10 8a2 2 0 1 0 .01 0",
    "measure": "M2 14 14 2l4 4L6 18zm3-3 2 2m1-5 2 2m1-5 2 2",
    "blast": "m10 2 2 4.5L17 4l-2 5 3 3-4.5 1v5L10 14.5 6 18l.5-5L2 11.5 5.5 9 3.5 4 8 6.5z",
    "zone": "M3 4h14v12H3zm3 4h5",
    "picture": "M3 4h14v12H3zm0 10 4-5 4 5 2-2 4 3",
    "in": "M4 10h12M10 4v12",
    "out": "M4 10h12",
    "fit": "M3 7V3h4m6 0h4v4m0 6v4h-4m-6 0H3v-4",
    "more": "m5 12.5 5-5 5 5",
    "clear": "m5 5 10 10m0-10L5 15",
}

register = template.Library()


@register.simple_tag
def map_scripts() -> list[str]:
    return [static(f"js/battlefield{each}.js") for each in SCRIPTS]


@register.simple_tag
def map_icon(name: str) -> SafeString:
    markup = '<svg viewBox="0 0 20 20" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(markup, ICONS[name])


@register.simple_tag
def prepared_map(encounter: Encounter) -> maps.Map | None:
    return maps.prepared(encounter)


@register.filter
def stand_in_faces(prepared: maps.Map, encounter: Encounter) -> dict[str, Face]:
    return faces.of_stand_ins(encounter.campaign, (each.figure for each in prepared.tokens))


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
