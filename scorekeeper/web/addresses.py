"""Addresses that another phone can reach, and their QR codes."""

from urllib.parse import urlsplit

from flask import current_app, request
from markupsafe import Markup

from scorekeeper.home.network import EVERYWHERE, own_addresses
from scorekeeper.settings import Settings
from scorekeeper.store.models.groups import Link


def home_address(settings: Settings, host: str = "0.0.0.0") -> str:
    """Returns the server's public URL if one is set, or else its URL on the local network."""
    if host in EVERYWHERE:
        # A container's own address means nothing outside it.
        host = "localhost" if settings.is_host else next(iter(own_addresses()), "localhost")
    return settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"


def other_addresses() -> list[str]:
    """Returns the server's URLs on its other networks, to try if the first one doesn't work."""
    if current_app.config.get("LISTENING_ON") not in EVERYWHERE:
        return []
    return [home_address(current_app.config["SETTINGS"], each) for each in own_addresses()[1:]]


def name_address() -> str:
    """Returns the server's address by its `.local` name, or "" if none is being announced."""
    name = current_app.config.get("HOME_NAME")
    return f"http://{name}:{current_app.config['SETTINGS'].port}" if name else ""


def site_address() -> str:
    """Returns the server's URL for use in links: one that works from anywhere, if there is one."""
    settings: Settings = current_app.config["SETTINGS"]
    return settings.outside_url or nearby_address()


def nearby_address() -> str:
    """Returns the server's URL for another phone in the room.

    This is the public URL if one is set, or else the request's host. If that host is "localhost",
    or a `.local` name that older Androids can't resolve, the server's Wi-Fi address is used
    instead.
    """
    settings: Settings = current_app.config["SETTINGS"]
    name = current_app.config.get("HOME_NAME")
    if urlsplit(request.host_url).hostname in ("localhost", "127.0.0.1", "::1", name):
        reachable: str = current_app.config.get("HOME_ADDRESS", "")
        return settings.public_url or reachable or request.host_url.rstrip("/")
    return settings.public_url or request.host_url.rstrip("/")


def link_address(link: Link, site: str = "") -> str:
    return f"{site or site_address()}/j/{link.token}"


def qr_code(address: str, title: str) -> Markup:
    """Returns a QR code as inline SVG. The CSS class `qr` sets its width."""
    # No other device could open an address inside a phone.
    if current_app.config["SETTINGS"].in_phone:
        return Markup()
    import segno

    svg = segno.make(address, error="m", micro=False).svg_inline(
        omitsize=True, light="#fff", svgclass="qr", lineclass=None
    )
    return Markup('<svg role="img" aria-label="{}"').format(title) + Markup(
        svg.removeprefix("<svg")
    )
