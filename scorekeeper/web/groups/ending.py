"""The pages that merge ("fold") one group into another, or delete a group permanently."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm.exc import ObjectDeletedError
from werkzeug.exceptions import NotFound
from wtforms import HiddenField, RadioField

from scorekeeper.game.names import name_key
from scorekeeper.game.words import counted
from scorekeeper.refusal import Refusal
from scorekeeper.store import ending_groups
from scorekeeper.store.archive.whole_group import game_count
from scorekeeper.store.database import writing
from scorekeeper.store.group_summary import by_history, summary_of
from scorekeeper.store.merging.overlap import Overlap
from scorekeeper.store.models.groups import Group
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms import Form, NameField, showing_refusals, status_of
from scorekeeper.web.questions import ask
from scorekeeper.web.repeats import sets

blueprint = Blueprint("ending", __name__, url_prefix="/groups/<group_id>")
blueprint.add_app_template_global(summary_of)


class FoldForm(Form):
    # The group to fold with, besides the one in the address.
    other = HiddenField()
    into = RadioField("The group to keep", validate_choice=False)


class DeleteForm(Form):
    name = NameField("To be sure, type the group's name")
    # How many games the group had when the page was shown.
    seen = HiddenField()


@blueprint.errorhandler(NotFound)
@blueprint.errorhandler(ObjectDeletedError)
def gone(_: Exception) -> ResponseReturnValue:
    """Handles a request for a group that is already merged or deleted, as after a double tap."""
    if kept := next((g for g in visitor.my_groups() if g.id == request.form.get("into")), None):
        flash(
            "The other group is already combined with this one, or this browser is no longer in it."
        )
        return redirect(url_for("group.page", group_id=kept.id), 303)
    text = "This group is not here. It was combined or deleted, or this browser isn't in it."
    return render_template("error.html", heading="That group is gone", text=text), 404


@blueprint.route("/fold", methods=["GET", "POST"])
@needs(Role.KEEPER)
@sets
def fold(group: Group) -> ResponseReturnValue:
    others = [g for g in visitor.my_groups() if g is not group and not (g.made_up or group.made_up)]
    other = _chosen(others)
    pair = by_history(group, other) if other else []
    form = FoldForm(other=other and other.id, into=pair[0].id if pair else None)
    form.into.choices = [(each.id, each.name) for each in pair]
    if form.validate_on_submit():
        with showing_refusals(form):
            if form.into.data not in [each.id for each in pair]:
                raise Refusal("Choose the group to keep.", "into")
            kept, folded = pair if form.into.data == pair[0].id else pair[::-1]
            try:
                return _fold(folded, kept)
            except ending_groups.Unsettled:
                shown = {"overlap": Overlap(folded, kept), "kept": kept, "folded": folded}
                return render_template("groups/fold_questions.html", group=group, **shown), 409
    page = render_template("groups/fold.html", form=form, group=group, others=others, pair=pair)
    return page, status_of(form)


def _chosen(others: list[Group]) -> Group | None:
    """Returns the other group in the merge, as chosen by the request's `other` parameter.

    Without that parameter, returns the only group in `others`, or None if there isn't exactly one.
    """
    if named := request.values.get("other"):
        return next((each for each in others if each.id == named), None) or abort(404)
    return others[0] if len(others) == 1 else None


def _fold(folded: Group, kept: Group) -> ResponseReturnValue:
    going = summary_of(folded)
    name, games = folded.name, counted(going.games, "games")
    if going.history > summary_of(kept).history:
        loss = Refusal(
            "You chose to keep the group that has played less. That shuts out the other phones "
            f"of {name}, which has {games}, and its group card stops working for good.",
            "into",
        )
        ask("Keep the smaller group?", [loss], "Yes, keep the smaller one")
    merged = ending_groups.fold_group(folded, kept, visitor.phone(), request.form)
    visitor.join_group(kept)
    joined = " Players of the same name are now one, and can be separated under Players."
    flash(
        f"Combined with {name}, with {games}. "
        "Phones that were only in that group must scan this group's link."
        + (joined if merged else "")
    )
    return redirect(url_for("group.page", group_id=kept.id), 303)


@blueprint.route("/delete", methods=["GET", "POST"])
@needs(Role.KEEPER)
@sets
def delete(group: Group) -> ResponseReturnValue:
    form = DeleteForm()
    if form.validate_on_submit():
        name = group.name
        with showing_refusals(form):
            with writing(group.id):
                _check(form, group)
                ending_groups.delete_group(group)
            flash(f"{name} is deleted for good.")
            return redirect(url_for("start.home"), 303)
    form.seen.data = str(game_count(group))
    return render_template("groups/delete.html", form=form, group=group), status_of(form)


def _check(form: DeleteForm, group: Group) -> None:
    # A phone's keyboard curls an apostrophe, and a computer's doesn't.
    typed, name = (name_key(each).replace("’", "'") for each in (form.name.data or "", group.name))
    if typed != name:
        raise Refusal(f"Type “{group.name}”.", "name")
    if form.seen.data != str(game_count(group)):
        raise Refusal("Its games have changed since this page was opened. Save a new backup first.")
