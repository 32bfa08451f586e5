"""This machine's addresses on the local network, found by listing its interfaces."""

import re
import socket
import time
from collections.abc import Callable
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

WATCH_SECONDS = 3
View = Callable[[HttpRequest], HttpResponse]

# Containers, virtual machines and VPNs: phones in the room are rarely on these.
_VIRTUAL = re.compile(
    r"docker|^br-|veth|virbr|vbox|virtual|vmnet|vmware|tun|^tap|^wg|tailscale|^zt|wsl",
    re.IGNORECASE,
)


def addresses() -> list[str]:
    """The likeliest to reach a phone comes first."""
    found = [
        (adapter.nice_name, IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = sorted(
        (bool(_VIRTUAL.search(name)), not str(ip).startswith("192.168."), not ip.is_private, ip)
        for name, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    )
    return [str(rank[-1]) for rank in ranked]


def url() -> str:
    """Where phones reach Fray at this moment, or "" if they cannot."""
    if settings.FRAY_LAN_URL or not settings.FRAY_LAN_PORT:
        return str(settings.FRAY_LAN_URL)
    return next((f"http://{each}:{settings.FRAY_LAN_PORT}" for each in addresses()), "")


def watch(tell: Callable[[], None]) -> None:
    """Call `tell` whenever that address changes."""
    known = url()
    while True:
        time.sleep(WATCH_SECONDS)
        if (now := url()) != known:
            known = now
            tell()


def follow_address(get_response: View) -> View:
    """A laptop's address changes with its network, so it is looked up when it is needed."""
    if not settings.FRAY_LAN_PORT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        request.lan_url = SimpleLazyObject(url)  # type: ignore[attr-defined]
        try:
            request.get_host()
        except DisallowedHost:
            name = socket.gethostname().lower().removesuffix(".local")
            own = {*addresses(), name, f"{name}.local"}
            settings.ALLOWED_HOSTS.extend(own.difference(settings.ALLOWED_HOSTS))
        return get_response(request)

    return middleware
