"""Serves the offline page, and blocks the pages that the pocket edition can't use."""

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from scorekeeper.store.models.groups import Group
from scorekeeper.store.rules.rule_sets import offered_rules
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs, public
from scorekeeper.web.assets import asset, static_files

blueprint = Blueprint("pocket", __name__)

# Blueprints and views that are of use only with a second phone or a computer.
NOT_IN_A_PHONE = {
    *("computer", "invite", "moving", "group.keeper_card", "group.keeper_link"),
    *("join.by_code", "nights.share", "pocket.page"),
}
# What the home page, the new game's form and a game's page load. The worker caches all of it.
_OFFLINE_FILES = (
    "site.css",
    "icon.png",
    "base/",
    "components/",
    "copies/",
    "home/",
    "offline/",
    "printing/",
    "scoring/",
)


@blueprint.before_app_request
def refuse_what_needs_another_device() -> None:
    is_needless = NOT_IN_A_PHONE & {request.blueprint, request.endpoint}
    if is_needless and current_app.config["SETTINGS"].in_phone:
        abort(404, "That needs a Scorekeeper that runs on a computer. This one is in your phone.")


@blueprint.get("/offline")
@public
def app() -> Response:
    """Serves the offline page, which shows the games stored on a phone without needing the server.

    The page also lists the static files for the service worker to cache.
    """
    needed = (name for name in static_files() if name.startswith(_OFFLINE_FILES))
    # Skip service workers, which have separate URLs and are stored by the browser itself.
    files = [asset(name) for name in needed if not name.endswith("worker.js")]
    offered = offered_rules(visitor.current_group())
    response = Response(render_template("offline/app.html", offered=offered, files=files))
    response.add_etag(weak=True)
    response.make_conditional(request)
    return response


@blueprint.get("/more")
@public
def more() -> ResponseReturnValue:
    """Redirects to the page of the visitor's current group, or else to their list of groups.

    The cached home page links to this view because it doesn't know the group's id.
    """
    group = visitor.current_group()
    return redirect(
        url_for("group.page", group_id=group.id) if group else url_for("group.mine"), 303
    )


@blueprint.get("/groups/<group_id>/pocket")
@needs(Role.KEEPER)
def page(group: Group) -> str:
    return render_template("offline/pocket.html", group=group)
