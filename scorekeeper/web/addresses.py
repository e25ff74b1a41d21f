"""Addresses that another phone can reach, and their QR codes."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import current_app, request
from markupsafe import Markup

from scorekeeper.settings import Settings
from scorekeeper.store.tables.groups import Link

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vethernet")


def lan_address() -> str | None:
    """This computer's likeliest address on the Wi-Fi, read without sending anything."""
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL) or "Virtual" in adapter.nice_name
        for each in adapter.ips:
            if isinstance(each.ip, str):
                address = ip_address(each.ip)
                if not address.is_loopback and not address.is_link_local:
                    homely = each.ip.startswith("192.168.")
                    found.append((virtual, not homely, not address.is_private, each.ip))
    return min(found)[-1] if found else None


def home_address(settings: Settings, host: str = "0.0.0.0") -> str:
    """Where the server is reached, for a link printed outside any request."""
    if host in ("0.0.0.0", "::", "*"):
        host = lan_address() or "localhost"
    return settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"


def site_address() -> str:
    """Where this request came to, unless that is "localhost", which no other phone can reach."""
    settings: Settings = current_app.config["SETTINGS"]
    if urlsplit(request.host_url).hostname in ("localhost", "127.0.0.1", "::1"):
        reachable: str = current_app.config.get("HOME_ADDRESS", "")
        return settings.public_url or reachable or request.host_url.rstrip("/")
    return settings.public_url or request.host_url.rstrip("/")


def link_address(link: Link, site: str = "") -> str:
    return f"{site or site_address()}/j/{link.token}"


def qr_code(address: str, title: str) -> Markup:
    """Inline SVG, for a screen or for paper. It takes the width that CSS gives `.qr`."""
    import segno

    svg = segno.make(address, error="m", micro=False).svg_inline(
        omitsize=True, light="#fff", svgclass="qr", lineclass=None
    )
    return Markup('<svg role="img" aria-label="{}"').format(title) + Markup(
        svg.removeprefix("<svg")
    )
