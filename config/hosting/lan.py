"""This machine's addresses on the local network, found by listing its interfaces."""

import os
import re
import socket
from ipaddress import IPv4Address

import ifaddr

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


def open_to(found: list[str], port: int) -> None:
    """Tell the settings, of this process and its workers, about these addresses."""
    if found and not os.environ.get("FRAY_LAN_URL"):
        os.environ["FRAY_LAN_URL"] = f"http://{found[0]}:{port}"
    name = socket.gethostname().lower().removesuffix(".local")
    hosts = [os.environ.get("FRAY_ALLOWED_HOSTS", ""), *found, name, f"{name}.local"]
    os.environ["FRAY_ALLOWED_HOSTS"] = ",".join(hosts)
