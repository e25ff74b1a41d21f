"""Shows the QR codes and short codes that add a phone to a game, and replaces their links."""

import hashlib

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store import links
from scorekeeper.store.database import writing
from scorekeeper.store.models.games import Game
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.addresses import qr_code
from scorekeeper.web.invitation import invitation
from scorekeeper.web.repeats import sets

blueprint = Blueprint("invite", __name__, url_prefix="/games/<game_id>/invite")
blueprint.add_app_template_global(qr_code)

ROLES = {"score": Role.PLAYER, "watch": Role.WATCHER}
_USE = "<any(score, watch):use>"


def _invitations(game: Game, most: Role) -> dict[str, dict[str, str]]:
    with writing(game.group_id):
        # Check access again under the lock, or a phone just shut out could be shown the new link.
        _, held = links.open_game(visitor.tokens(), game.id) or abort(404)
        return {
            use: invitation(links.game_link(game, role), f"QR code to {use}")
            for use, role in ROLES.items()
            if role <= min(most, held)
        }


@blueprint.get("")
@needs(Role.WATCHER)
def page(game: Game) -> str:
    invitations = _invitations(game, Role.PLAYER)
    return render_template("scoring/invite/page.html", game=game, invitations=invitations)


@blueprint.get(f"/{_USE}")
@needs(Role.WATCHER)
def codes(game: Game, use: str) -> str:
    """Renders the QR codes and short codes for joining a game, shown below the scoreboard.

    If `use` is "watch", only the watchers' codes are shown. "score" adds the players' codes, if the
    visitor may keep score.
    """
    return render_template("scoring/invite/codes.html", invitations=_invitations(game, ROLES[use]))


def _mark_of_link(game: Game, use: str) -> str:
    """Returns a hash of a game's current link.

    The form that replaces the link sends this hash, so that a double tap replaces it only once.
    """
    return hashlib.sha256(links.game_link(game, ROLES[use]).token.encode()).hexdigest()[:12]


@blueprint.get(f"/{_USE}/replace")
@needs(Role.KEEPER)
def ask_to_replace(game: Game, use: str) -> str:
    seen = _mark_of_link(game, use)
    return render_template("scoring/invite/replace.html", game=game, use=use, seen=seen)


@blueprint.post(f"/{_USE}")
@needs(Role.KEEPER)
@sets
def replace(game: Game, use: str) -> ResponseReturnValue:
    with writing(game.group_id):
        if request.form.get("seen") in (None, _mark_of_link(game, use)):
            links.replace_game_link(game, ROLES[use])
    flash(f"The link to {use} is new. Phones that used the old one must scan again.")
    return redirect(url_for("invite.page", game_id=game.id), 303)
