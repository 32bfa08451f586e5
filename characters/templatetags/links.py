"""Links and QR codes for other people's devices."""

from dataclasses import dataclass

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.access import as_watcher
from characters.models import Campaign
from characters.views import links

register = template.Library()


@dataclass(frozen=True)
class Invitation:
    invite: str
    watch: str
    qr: SafeString
    reachable: bool


@register.simple_tag
def invitation(request: HttpRequest, campaign: Campaign) -> Invitation:
    invite = links.absolute(request, reverse("join", args=[campaign.invite_secret]))
    watch = links.absolute(request, as_watcher(campaign).url)
    return Invitation(invite, watch, links.qr_svg(invite), links.reachable(request))


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, route: str, label: str) -> SafeString:
    """A link to one of the visitor's pages, marked if it is the open one."""
    request = context["request"]
    url = request.visitor.route(route)
    here = request.path.startswith(url) if route != "table" else request.path == url
    markup = '<a href="{}" aria-current="page">{}</a>' if here else '<a href="{}">{}</a>'
    return format_html(markup, url, label)
