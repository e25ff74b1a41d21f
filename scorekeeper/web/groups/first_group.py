"""The link with which a private host's owner starts its first group."""

import secrets

from flask import Blueprint, abort, flash, redirect, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.web import privacy, visitor
from scorekeeper.web.access import public

blueprint = Blueprint("first_group", __name__)
blueprint.add_app_template_global(visitor.may_add_group)


@blueprint.get("/first/<token>")
@public
def welcome(token: str) -> ResponseReturnValue:
    """Allows this visitor to start a private host's first group, if the link's token is right."""
    if not secrets.compare_digest(token.encode(), privacy.first_token().encode()):
        abort(404, "This link works only until the first group is started. Use the group link.")
    # The link is not used up, because a chat app may open it for a preview.
    session["first"] = True
    flash("This Scorekeeper is yours. Start your group, or restore a backup of it.")
    return redirect(url_for("group.mine"), 303)
