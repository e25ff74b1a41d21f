"""Moves a phone from the computer's IP address to its .local name, which never changes.

To a browser those are two sites, each with separate cookies and localStorage. So a page at the IP
address uploads its localStorage and gets a short-lived ticket. The phone then presents the ticket
at the .local name, and gets back that data and its access links. The client code is in
static/home/move.js and stopover.js.
"""

import secrets
import time
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from scorekeeper.store import links
from scorekeeper.store.groups import find_group
from scorekeeper.store.models.groups import Group
from scorekeeper.web import visitor
from scorekeeper.web.access import public
from scorekeeper.web.addresses import name_address
from scorekeeper.web.privacy import came_through_tunnel
from scorekeeper.web.protection import csrf

blueprint = Blueprint("moving", __name__)

TICKET_SECONDS = 120
MOST_TICKETS = 100
_APPLE = ("iPhone", "iPad", "Macintosh")


@dataclass
class Move:
    """A phone's links and stored data, on their way from the IP address to the .local name."""

    tokens: list[str]
    phone: str | None
    stored: dict[str, str]
    # The site that the phone is leaving, such as http://192.168.1.20:8000.
    old_site: str
    path: str
    arrived: bool = False


@dataclass
class Departure:
    """A pending task: remove a group's link from the phone's cookie at the old IP address."""

    group_id: str
    onward: str


def _tickets() -> dict[str, tuple[float, Move | Departure]]:
    """Returns the dict that maps each ticket to its creation time and its task.

    The dict can live in memory because a home server runs as a single process.
    """
    return current_app.extensions.setdefault("moving tickets", {})  # type: ignore[no-any-return]


def _ticket_address(task: Move | Departure, site: str) -> str:
    tickets, ticket = _tickets(), secrets.token_urlsafe(18)
    for old in list(tickets)[:-MOST_TICKETS]:
        tickets.pop(old, None)
    tickets[ticket] = (time.monotonic(), task)
    return f"{site}/moving/{ticket}"


def _here() -> str:
    return request.host_url.rstrip("/")


def _stopover_page(**plan: object) -> ResponseReturnValue:
    return render_template("home/stopover.html", plan=plan), {"Cache-Control": "no-store"}


def leave_at_old_address_too(group: Group) -> ResponseReturnValue | None:
    """Returns a page that also removes `group` from the phone's cookie at the old IP address.

    Returns None unless the phone moved to the .local name from the server's current IP address.
    """
    old_site = session.get("moved_from")
    if old_site is None or old_site != current_app.config.get("HOME_ADDRESS"):
        return None
    return _stopover_page(onward=_ticket_address(Departure(group.id, f"{_here()}/"), old_site))


@blueprint.app_template_global()
def name_to_move_to() -> str:
    """Returns the .local address that this phone should switch to, or "" if it shouldn't switch.

    A phone switches only if it connected by IP address and its cookie contains access links.
    """
    if not (name := name_address()) or not session.get("links") or came_through_tunnel():
        return ""
    try:
        ip_address(urlsplit(request.host_url).hostname or "")
    except ValueError:
        return ""
    return name


@blueprint.app_template_global()
def may_lack_a_back_button() -> bool:
    agent = request.user_agent.string
    return "standalone" not in request.cookies and any(device in agent for device in _APPLE)


@blueprint.get("/moving")
@public
def hello() -> ResponseReturnValue:
    """Answers a phone's test of whether the .local name reaches this server."""
    return {"name": name_address()}, {"Access-Control-Allow-Origin": "*"}


@blueprint.post("/api/moving")
@csrf.exempt  # type: ignore[untyped-decorator]
@public
def leave() -> ResponseReturnValue:
    """Stores a phone's storage and links under a ticket, and returns the ticket's address."""
    # Another site can send neither the header nor JSON.
    sent: Any = request.get_json(silent=True) if "X-Requested-With" in request.headers else None
    match sent:
        case {"stored": dict(stored), "path": str(path)} if path.startswith("/"):
            pass
        case _:
            abort(400)
    if not (name := name_to_move_to()):
        abort(404)
    move = Move(visitor.tokens(), session.get("phone"), stored, _here(), path)
    return {"to": _ticket_address(move, name)}


@blueprint.get("/moving/<token>")
@public
def arrive(token: str) -> ResponseReturnValue:
    """Carries out one step of a phone's move from the IP address to the .local name.

    At the .local name, this view gives the phone its links and localStorage data. If the data
    includes games or scores, the phone then calls this view at the IP address, and is told to
    delete the old copies. A `Departure` ticket only removes a group from the cookie.
    """
    began, task = _tickets().get(token, (0, None))
    if task is None or time.monotonic() - began > TICKET_SECONDS:
        return redirect("/", 303)
    if isinstance(task, Departure):
        if group := find_group(task.group_id):
            visitor.forget(group)
        return redirect(task.onward, 303)
    onward = name_address() + task.path
    if _here() == task.old_site:
        return _stopover_page(drop=task.stored if task.arrived else {}, onward=onward)
    for link in reversed(links.find_links(task.tokens)):
        visitor.keep(link)
    if task.phone and "phone" not in session:
        visitor.name_phone(task.phone)
    session["moved_from"], task.arrived = task.old_site, True
    back, failed = f"{task.old_site}/moving/{token}", task.old_site + task.path
    return _stopover_page(keep=task.stored, onward=onward, back=back, failed=failed)
