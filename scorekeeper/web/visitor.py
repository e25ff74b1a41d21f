"""Reads and writes the visitor's cookie, which holds their links and their phone's name."""

import re
import secrets

from flask import request, session

from scorekeeper.store import links
from scorekeeper.store.groups import add_group, find_group
from scorekeeper.store.models.groups import Group, Link, Role
from scorekeeper.web import privacy
from scorekeeper.web.throttle import throttle

# A cookie holds only 4 KB. The oldest links to single games are dropped first.
MOST_GAME_LINKS = 20
MOST_LINKS = 60
TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_DEVICES = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Mozilla": "Computer"}


def api_key() -> str | None:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None


def tokens() -> list[str]:
    """Returns the link tokens in the visitor's cookie, newest first.

    For an API request with a key, returns only that key and ignores the cookie.
    """
    if request.path.startswith("/api/") and (key := api_key()) is not None:
        return [key] if TOKEN.fullmatch(key) else []
    return [*session.get("links", ()), *session.get("next_link", ())]


def my_links() -> list[Link]:
    return links.find_links(tokens())


def keep(link: Link) -> None:
    """Adds a link to the front of the visitor's cookie, and drops links that no longer work."""
    held = [link, *(each for each in my_links() if each.token != link.token)]
    lesser = [each for each in held if each.role != Role.KEEPER]
    kept = [each.token for each in held if each not in lesser[MOST_GAME_LINKS:]]
    session["links"] = kept[:MOST_LINKS]
    session.permanent = True


def next_keeper_token(*, fresh: bool = False) -> str:
    """Returns the token that the group link will have when it is next replaced.

    The token is put in the visitor's cookie in advance. On a double tap the browser discards the
    first response, so a token sent only in that response would be lost, locking the visitor out.
    """
    if used := links.find_links(session.get("next_link", ())):
        keep(used[0])
    if fresh or used or "next_link" not in session:
        session["next_link"] = [links.new_token()]
    return str(session["next_link"][0])


def forget(group: Group) -> None:
    session["links"] = [link.token for link in my_links() if link.group_id != group.id]
    session.pop("next_link", None)


def my_groups() -> list[Group]:
    """Returns the groups of which this browser is a keeper, the last one opened first."""
    found = (find_group(link.group_id) for link in my_links() if link.role == Role.KEEPER)
    return [group for group in found if group]


def current_group() -> Group | None:
    return next(iter(my_groups()), None)


def join_group(group: Group) -> None:
    """Makes this browser a keeper of a group, which becomes its current group."""
    keep(links.keeper_link(group))


def may_add_group() -> bool:
    """Returns whether the visitor may start a group. On a private server, strangers may not."""
    return not privacy.is_private() or bool(my_groups()) or privacy.holds_first_link()


def admit_new_group() -> None:
    """Raises if the visitor may not start a group now. Call this before making or restoring one."""
    if not may_add_group():
        raise privacy.Private
    throttle("groups")


def own_group() -> Group:
    """Returns the visitor's current group, and creates one if they have none."""
    if (group := current_group()) is None:
        admit_new_group()
        join_group(group := add_group())
    return group


def phone() -> str:
    """Returns the visitor's name in a game's change history, which defaults to a device name."""
    if request.blueprint == "api" and api_key() is not None:
        return "A program"
    if "phone" not in session:
        agent = request.user_agent.string
        device = next((name for sign, name in _DEVICES.items() if sign in agent), "Phone")
        # Use letters, because digits beside a score would look like another score.
        session["phone"] = f"{device} {secrets.choice(_LETTERS)}{secrets.choice(_LETTERS)}"
    return str(session["phone"])


def name_phone(name: str) -> None:
    session["phone"] = name
