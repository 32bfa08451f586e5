"""Built in: every template has `{% face %}`."""

from functools import lru_cache

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.faces.face import Face
from characters.faces.gallery import Gallery
from characters.models import StatBlock

register = template.Library()


@register.simple_tag(takes_context=True)
def face(context: Context, wearer: Face | StatBlock | None) -> SafeString:
    """Decoration: put the name beside it. Its size is the CSS variable `--face`."""
    if isinstance(wearer, StatBlock):
        gallery = _gallery(context, wearer.campaign_id)
        wearer = gallery.face(wearer.key, wearer.name, party=wearer.is_character)
    return drawn(wearer) if wearer else SafeString()


@lru_cache(maxsize=4096)
def drawn(face: Face) -> SafeString:
    return format_html(
        '<span class="face {}{}" aria-hidden="true"{}><img src="{}" alt=""></span>',
        "t" if face.party else "foe t",
        face.tint,
        face.mark and format_html(' data-mark="{}"', face.mark),
        face.src,
    )


def _gallery(context: Context, campaign: int) -> Gallery:
    """One for the whole page, whatever it includes."""
    galleries = context.render_context.dicts[0].setdefault("galleries", {})
    if campaign not in galleries:
        galleries[campaign] = Gallery(campaign)
    found: Gallery = galleries[campaign]
    return found
