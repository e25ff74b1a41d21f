"""The views for "Send a copy" and "Add games from a copy".

The uploaded file is sent again in a hidden field at each step, so the server stores nothing until
the keeper confirms.
"""

import threading
from contextlib import AbstractContextManager, nullcontext

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField
from wtforms import HiddenField

from scorekeeper.exchange.offline.hand_over import pack, unpack
from scorekeeper.limits import MAX_BACKUP_BYTES, MAX_HAND_OVER_BYTES
from scorekeeper.refusal import Refusal
from scorekeeper.store.last_copy import copy_is_due, record_copy
from scorekeeper.store.merging.arrival import name_question, retried
from scorekeeper.store.models.groups import Group
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs, public
from scorekeeper.web.archive.exports import backup_file
from scorekeeper.web.forms import Form, add_error, showing_refusals, status_of
from scorekeeper.web.protection import takes_upload
from scorekeeper.web.repeats import adds, sets
from scorekeeper.web.scoring.join import CodeForm
from scorekeeper.web.throttle import throttle

# The readers of files are imported where they are used, to keep starting quick.

blueprint = Blueprint("copies", __name__)
blueprint.add_app_template_global(copy_is_due)

# A copy at the limit takes a few hundred megabytes to compare.
_ONE_LARGE_AT_A_TIME = threading.Lock()


@blueprint.get("/groups/<group_id>/copy.txt")
@needs(Role.KEEPER)
def send(group: Group) -> ResponseReturnValue:
    """Answers with the backup as a .txt file, and records that a copy was sent.

    A phone can share a .txt file, but not a .json one. The page's script first downloads it with
    `?step=fetch`, which records nothing, and reports `?step=sent` once the person has shared it.
    """
    if (step := request.args.get("step")) == "sent":
        record_copy(group)
        return "", 204
    return backup_file(group, "text/plain", "txt", record=step != "fetch")


class CopyForm(Form):
    file = FileField(
        "The copy", description="A file that “Send a copy” made, a backup, or a whole database."
    )
    # The copy being added, encoded by `pack`. It comes from a link, or from the previous step.
    games = HiddenField()

    def content(self) -> bytes:
        if self.file.data:
            return bytes(self.file.data.read(MAX_BACKUP_BYTES + 1))
        if not self.games.data:
            raise Refusal("Choose a file.", "file")
        return unpack(self.games.data, MAX_BACKUP_BYTES)


def _join_as_keeper(form: CodeForm) -> None:
    if not form.validate() or (link := form.link()) is None:
        return
    if link.role == Role.KEEPER:
        visitor.keep(link)
    else:
        cause = "That code opens one game. Use the one under “Open all games on another phone”."
        add_error(form.code, cause)


@blueprint.route("/bring-home", methods=["GET", "POST"])
@public
@sets
def start() -> ResponseReturnValue:
    """Redirects to "Add games from a copy" for the visitor's group, or asks for a group if none."""
    # A hand-over link carries its games after the #, which a redirect keeps.
    form = CodeForm()
    if "code" in request.form:
        _join_as_keeper(form)
    elif request.method == "POST":
        visitor.own_group()
    if (group := visitor.current_group()) is None:
        return render_template("copies/no_group.html", form=form), status_of(form)
    return redirect(url_for(".add", group_id=group.id), 303)


@blueprint.route("/groups/<group_id>/bring-home", methods=["GET", "POST"])
@takes_upload(MAX_BACKUP_BYTES)
@needs(Role.KEEPER)
@adds
def add(group: Group) -> ResponseReturnValue:
    request.max_form_memory_size = MAX_BACKUP_BYTES
    form = CopyForm()
    if form.validate_on_submit():
        with showing_refusals(form):
            content = form.content()
            try:
                with _limiting_uploads(content):
                    return _next_step(group, content)
            except Refusal as refusal:
                # Drop the field, which names a place in the file and not a box of this form.
                raise Refusal(str(refusal)) from None
    return render_template("copies/choose.html", group=group, form=form), status_of(form)


def _limiting_uploads(content: bytes) -> AbstractContextManager[object]:
    is_large = len(content) > MAX_HAND_OVER_BYTES
    if is_large or "file" in request.files:
        throttle("uploads")
    return _ONE_LARGE_AT_A_TIME if is_large else nullcontext()


def _next_step(group: Group, content: bytes) -> str:
    from scorekeeper.exchange.copies.opening import arrival_of, copies_in

    found = copies_in(content)
    if len(found) > 1:
        return render_template("copies/which_group.html", group=group, found=found, pack=pack)
    [copy] = found

    def attempt() -> str:
        arrival = arrival_of(group, copy.content)
        shown = {"group": group, "arrival": arrival, "others": arrival.other_news()}
        given = request.form
        if "add" in given and all(given.get(k) in some for k, some in arrival.choices.items()):
            arrival.store(arrival.sender, given)
            return render_template("copies/added.html", **shown)
        more = {"packed": pack(copy.content), "warning": copy.warning, "box": name_question}
        return render_template("copies/preview.html", **shown, **more)

    return retried(attempt)
