"""Helpers for commands: opens the database, resolves `--group`, and builds group links."""

import argparse
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from scorekeeper.app import create_app
from scorekeeper.game.names import name_key
from scorekeeper.refusal import Refusal
from scorekeeper.settings import DEFAULT_PORT, read_settings
from scorekeeper.store.database import db
from scorekeeper.store.groups import add_group, all_groups
from scorekeeper.store.links import keeper_link
from scorekeeper.store.models.groups import Group
from scorekeeper.web.addresses import home_address, link_address


@contextmanager
def open_database(options: argparse.Namespace) -> Iterator[None]:
    with create_app(read_settings(options.data)).app_context():
        try:
            yield
        finally:
            db.session.remove()
            db.engine.dispose()


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("use a number from 1 to 65535")
    return int(text)


def add_port_option(parser: argparse.ArgumentParser, use: str = "the port to put in links") -> None:
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, help=use)


def keys_of(groups: Iterable[Group], options: argparse.Namespace) -> list[dict[str, str]]:
    """Returns each group's id and name, with its API key and group link."""
    settings = read_settings(options.data, options.port)
    site = settings.outside_url or home_address(settings)
    return [
        {"id": group.id, "name": group.name, "key": link.token, "link": link_address(link, site)}
        for group in groups
        for link in [keeper_link(group)]
    ]


def chosen_group(id_or_name: str | None, *, may_add: bool = False) -> Group:
    """Returns the group that `--group` names, or by default the only group that isn't a demo."""
    groups = all_groups()
    if id_or_name is None:
        found = [group for group in groups if not group.made_up]
        if not found and may_add:
            return add_group()
    else:
        found = [
            g for g in groups if id_or_name == g.id or name_key(id_or_name) == name_key(g.name)
        ]
    if len(found) == 1:
        return found[0]
    if not groups:
        raise Refusal("There are no groups yet. Make one: scorekeeper groups add NAME", "--group")
    listing = "".join(f"\n  {group.id}  {group.name}" for group in (found or groups)[:20])
    cause = "Say which group, by its id:" if found else "No group has that id or name. There are:"
    raise Refusal(cause + listing, "--group")
