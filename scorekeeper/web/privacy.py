"""Decides whether the server is private, which means that strangers can't start a group on it."""

import hmac
from datetime import timedelta
from urllib.parse import urlsplit

from flask import current_app, has_request_context, request, session

from scorekeeper.refusal import Refusal
from scorekeeper.settings import Settings
from scorekeeper.store import hosting
from scorekeeper.store.database import now

_PROXY_HEADERS = ("X-Forwarded-For", "X-Forwarded-Proto", "Forwarded")
# A double tap's second request finds the first group made, but has no link to it yet.
_SECOND_TAP = timedelta(minutes=1)


class Private(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This Scorekeeper is private. To keep games here, ask its owner for the group link."
        )


def came_through_tunnel() -> bool:
    """Returns whether this request reached a home computer through a proxy, such as a tunnel.

    A proxy's headers count even if no tunnel is set up here yet, since one may already be running.
    Someone who forges them only loses rights.
    """
    settings: Settings = current_app.config["SETTINGS"]
    if settings.is_host or not has_request_context():
        return False
    by_name = urlsplit(request.host_url).hostname == urlsplit(settings.tunnel).hostname
    return by_name or any(header in request.headers for header in _PROXY_HEADERS)


def is_private() -> bool:
    settings: Settings = current_app.config["SETTINGS"]
    if settings.tunnel or came_through_tunnel():
        return True
    if settings.access:
        return settings.access == "private"
    return settings.is_host and not hosting.is_open_by_default()


def first_token() -> str:
    """Returns the secret for the link that lets a private host's owner start the first group.

    Returns "" once there is a group, so that a link left in a log opens nothing.
    """
    is_new_host = current_app.config["SETTINGS"].is_host and not hosting.first_group_started_at()
    if not (is_new_host and is_private()):
        return ""
    return hmac.new(str(current_app.secret_key).encode(), b"first", "sha256").hexdigest()[:32]


def holds_first_link() -> bool:
    if not session.get("first"):
        return False
    started_at = hosting.first_group_started_at()
    return started_at is None or abs(now() - started_at) < _SECOND_TAP
