"""Decides who may open what. A view gets its game, night, table or group only through `@needs`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from flask import Flask, abort, g, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException

from scorekeeper.store import links
from scorekeeper.store.database import db
from scorekeeper.store.groups import find_group
from scorekeeper.store.models.groups import Group, Role
from scorekeeper.store.models.nights import Night
from scorekeeper.store.players import find_player
from scorekeeper.store.rules.rule_sets import find_rule_set
from scorekeeper.web import visitor
from scorekeeper.web.playing import guests

__all__ = ["Role", "install", "needs", "public"]

View = Callable[..., ResponseReturnValue]
T = TypeVar("T")

_OWNED: dict[str, Callable[[Group, int], object]] = {
    "player": find_player,
    "rule_set": find_rule_set,
}


def public(view: View) -> View:
    """Marks a view that anyone may call. Such a view must not load anything by an id in its URL."""
    view.role = None  # type: ignore[attr-defined]
    return view


def needs(role: Role, *, even_deleted: bool = False) -> Callable[[View], View]:
    """Decorates a view to require `role`, and to receive objects in place of the ids in its URL.

    For example, `game_id` becomes `game`. The same goes for `night_id`, `table_id` and `group_id`,
    and for `player_id` and `rule_set_id` in a group's routes. `g.role` is set to the visitor's
    role.
    """

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(**ids: Any) -> ResponseReturnValue:
            g.role = _load(found := dict(ids), even_deleted)
            if g.role < role:
                abort(403)
            try:
                return view(**found)
            except (HTTPException, OperationalError):
                raise
            except Exception:
                # The object may have been deleted since it was loaded, as by a second tap. If so,
                # loading it again gives the 404 that a later request would have got.
                db.session.rollback()
                _load(dict(ids), even_deleted)
                raise

        guarded.role = role  # type: ignore[attr-defined]
        return guarded

    return guard


def _or_404(found: T | None) -> T:
    """Returns `found`, or aborts with 404 if it is None (401 for an API call with no key)."""
    if found is None:
        from_page = "X-Requested-With" in request.headers and visitor.api_key() is None
        if request.path.startswith("/api/") and not from_page and not visitor.my_links():
            abort(401)
        abort(404)
    return found


def _load(found: dict[str, Any], even_deleted: bool) -> Role:
    if "game_id" in found:
        found["game"], role = _or_404(links.open_game(visitor.tokens(), found.pop("game_id")))
        if found["game"].deleted and not (even_deleted and role == Role.KEEPER):
            abort(404, "This game was deleted. Whoever has the group link can bring it back.")
        return role

    if "table_id" in found:
        found["table"], role = _or_404(guests.open_table(found.pop("table_id")))
        return role

    held = visitor.my_links()
    kept = [link.group_id for link in held if link.role == Role.KEEPER]
    if "night_id" in found:
        night = found["night"] = _or_404(db.session.get(Night, found.pop("night_id")))
        if night.group_id in kept:
            return Role.KEEPER
        return _or_404(next((Role.WATCHER for link in held if link.night_id == night.id), None))

    if "group_id" not in found and held and not kept:
        abort(403)
    # Only API routes have no group in their address. The key says which group is meant.
    group_id = found.pop("group_id", kept[0] if kept else "")
    group = found["group"] = _or_404(find_group(group_id) if group_id in kept else None)
    for name, find in _OWNED.items():
        if f"{name}_id" in found:
            found[name] = _or_404(find(group, found.pop(f"{name}_id")))
    return Role.KEEPER


def install(app: Flask) -> None:
    app.jinja_env.globals["Role"] = Role

    @app.before_request
    def refuse_views_without_a_rule() -> None:
        if request.endpoint and not hasattr(app.view_functions[request.endpoint], "role"):
            raise RuntimeError(f"{request.endpoint} needs @public or @needs(...)")
