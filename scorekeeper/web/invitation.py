"""Presents a link to another phone, as an address for a QR code and as a short code to type."""

from flask import url_for

from scorekeeper.store import links
from scorekeeper.store.models.groups import Link
from scorekeeper.web.addresses import link_address, nearby_address


def invitation(link: Link, title: str) -> dict[str, str]:
    """Returns a link's address and short code, for templates/components/invitation.html.

    Find the link and call this in one `writing` block, or the link may be replaced in between.
    """
    code = links.short_code(link)
    return {
        "title": title,
        "address": link_address(link),
        "code": f"{code[:4]} {code[4:]}",
        # On the home Wi-Fi, the code then works even while a tunnel is down.
        "join_at": nearby_address() + url_for("join.by_code"),
    }
