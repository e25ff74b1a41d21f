"""The pages for viewing a group, sharing its link, and switching or leaving groups."""

from datetime import timedelta

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store import groups, links
from scorekeeper.store.database import now, writing
from scorekeeper.store.models.groups import Group
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs, public
from scorekeeper.web.addresses import link_address, name_address, qr_code
from scorekeeper.web.forms import Form, NameField, showing_refusals, status_of
from scorekeeper.web.home.moving import leave_at_old_address_too
from scorekeeper.web.invitation import invitation
from scorekeeper.web.printing.pdfs import printout
from scorekeeper.web.questions import digest
from scorekeeper.web.repeats import Shown, adding, adds, editing, edits, id_of_form, sets

blueprint = Blueprint("group", __name__, url_prefix="/groups")

A_SECOND_TAP = timedelta(minutes=1)


class NameForm(Form):
    name = NameField("The group's name", description="A family, a club or a Tuesday table.")


class RenameForm(NameForm):
    shown = Shown()


def _add_group(name: str) -> Group:
    with writing():
        group_id = adding(
            id_of_form("group"),
            groups.find_group,
            lambda earlier: earlier.name == name,
            lambda earlier: f"the group “{earlier.name}”" if _is_still_its_maker(earlier) else "",
        )
        if group := groups.find_group(group_id):
            groups.rename_group(group, name)
        return group or groups.add_group(name, group_id=group_id)


def _is_still_its_maker(group: Group) -> bool:
    """Returns whether the visitor who created `group` still has access to it."""
    # The second request of a double tap has no link yet, so allow any just-created group.
    return group in visitor.my_groups() or abs(now() - group.created_at) < A_SECOND_TAP


@blueprint.route("", methods=["GET", "POST"])
@public
@adds
def mine() -> ResponseReturnValue:
    form = NameForm()
    if form.validate_on_submit():
        visitor.admit_new_group()
        with showing_refusals(form):
            visitor.join_group(_add_group(form.name.data or ""))
            return redirect(url_for("start.home"), 303)
    page = render_template("groups/mine.html", groups=visitor.my_groups(), form=form)
    return page, status_of(form)


@blueprint.get("/<group_id>")
@needs(Role.KEEPER)
def page(group: Group) -> str:
    return render_template("groups/page.html", group=group)


@blueprint.route("/<group_id>/settings", methods=["GET", "POST"])
@needs(Role.KEEPER)
@edits
def settings(group: Group) -> ResponseReturnValue:
    form = RenameForm(name=group.name)
    if form.validate_on_submit():
        with showing_refusals(form):
            with editing(group.id, form, lambda: RenameForm(formdata=None, name=group.name)):
                groups.rename_group(group, form.name.data or "")
            flash("The name is changed.")
            return redirect(url_for("group.settings", group_id=group.id), 303)
    return render_template("groups/settings.html", group=group, form=form), status_of(form)


@blueprint.post("/<group_id>/switch")
@needs(Role.KEEPER)
@sets
def switch(group: Group) -> ResponseReturnValue:
    visitor.join_group(group)
    return redirect(url_for("start.home"), 303)


@blueprint.post("/<group_id>/leave")
@needs(Role.KEEPER)
@sets
def leave(group: Group) -> ResponseReturnValue:
    visitor.forget(group)
    flash("This browser has left the group. Its group link brings it back.")
    return leave_at_old_address_too(group) or redirect(url_for("start.home"), 303)


@blueprint.get("/<group_id>/link")
@needs(Role.KEEPER)
def keeper_link(group: Group) -> str:
    with writing(group.id):
        if group not in visitor.my_groups():
            abort(404)
        link = links.keeper_link(group)
        shown, seen = invitation(link, "QR code of the group link"), digest(link.token)
    visitor.next_keeper_token(fresh=True)
    return render_template("groups/link.html", group=group, invitation=shown, seen=seen)


@blueprint.post("/<group_id>/link")
@needs(Role.KEEPER)
@sets
def replace_link(group: Group) -> ResponseReturnValue:
    with writing(group.id):
        if group not in visitor.my_groups():
            abort(404)
        link = links.keeper_link(group)
        if request.form.get("seen") in (None, digest(link.token)):
            token = visitor.next_keeper_token()
            link = links.replace_keeper_link(group)
            link.token = token
    visitor.keep(link)
    session.pop("next_link", None)
    flash("The group link is new. Other phones must scan it again, and the old card is void.")
    return redirect(url_for("group.keeper_link", group_id=group.id), 303)


@blueprint.get("/<group_id>/card")
@needs(Role.KEEPER)
def keeper_card(group: Group) -> ResponseReturnValue:
    link = links.keeper_link(group)
    address, by_name = link_address(link), name_address() and link_address(link, name_address())
    qr = qr_code(address, "QR code of the group link")
    return printout(
        "print/keeper_card.html",
        "group card",
        name=group.name,
        qr=qr,
        address=address,
        by_name=by_name,
    )
