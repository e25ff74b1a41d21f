"""The page that the launcher opens, with the group's QR code, server addresses and backups."""

import secrets
import sys

from flask import (
    Blueprint,
    abort,
    current_app,
    flash,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from wtforms import StringField
from wtforms.validators import Length

from scorekeeper.home.copier import Copier
from scorekeeper.home.second_folder import (
    name_second_folder,
    named_second_folder,
    second_folder,
    synced_folders,
    use_synced_folder,
)
from scorekeeper.store import groups, links
from scorekeeper.store.archive.whole_group import game_count
from scorekeeper.store.database import writing
from scorekeeper.store.ending_groups import is_untouched
from scorekeeper.store.last_copy import copy_is_due
from scorekeeper.store.models.groups import Group
from scorekeeper.web.access import public
from scorekeeper.web.addresses import name_address, other_addresses
from scorekeeper.web.forms import Form, showing_refusals, status_of
from scorekeeper.web.invitation import invitation
from scorekeeper.web.privacy import came_through_tunnel
from scorekeeper.web.repeats import sets

blueprint = Blueprint("computer", __name__, url_prefix="/computer")

GROUPS_SHOWN = 20


class FolderForm(Form):
    folder = StringField(
        "A second folder for copies",
        [Length(max=1000)],
        description="On a USB stick, or one that is synced. Give its whole path.",
    )


@blueprint.app_template_global()
def copier() -> Copier | None:
    return current_app.extensions.get("copier")


def should_send_a_copy(group: Group) -> bool:
    """Returns whether to remind a group to send itself a backup.

    No reminder is needed while automatic backups are being written to a second folder.
    """
    copies = copier()
    return not (copies and copies.reaches_second_folder()) and copy_is_due(group)


def check_key(given: str) -> None:
    key: str = current_app.config.get("COMPUTER_KEY", "")
    if came_through_tunnel() or not key or not secrets.compare_digest(given.encode(), key.encode()):
        abort(404, "To see this page, open Scorekeeper on its computer, by its icon or command.")


def check_session() -> None:
    check_key(session.get("computer", ""))


@blueprint.get("/<token>")
@public
def by_key(token: str) -> ResponseReturnValue:
    check_key(token)
    session["computer"] = token
    return redirect(url_for(".page"), 303)


@blueprint.route("", methods=["GET", "POST"])
@public
@sets
def page() -> ResponseReturnValue:
    check_session()
    data = current_app.config["SETTINGS"].data
    form = FolderForm(folder=str(second_folder(data) or ""))
    if form.validate_on_submit() and (copies := copier()):
        with showing_refusals(form):
            if service := request.form.get("service"):
                use_synced_folder(data, service)
            else:
                name_second_folder(data, form.folder.data or "")
            copies.copy_now()
            flash("Copies go there too." if second_folder(data) else "There is no second folder.")
            return redirect(url_for(".page"), 303)
    with writing():
        usual, every = groups.usual_group(), groups.all_groups()
        group = next((each for each in every if each.id == request.args.get("group")), usual)
        shown = invitation(links.keeper_link(group), "QR code of the group link")
    used = (each for each in every[:GROUPS_SHOWN] if each is not group and not is_untouched(each))
    others = [(each, game_count(each)) for each in used]
    return render_template(
        "home/computer.html",
        group=group,
        key=links.keeper_link(group).token,
        invitation=shown,
        others=others,
        name=name_address(),
        addresses=other_addresses(),
        form=form,
        services=[] if named_second_folder(data) else list(synced_folders()),
        system=sys.platform,
    ), status_of(form)
