"""The pages for importing a spreadsheet: uploading it, checking it, adding it and undoing it."""

import hashlib
from datetime import date
from functools import partial

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import FileField

from scorekeeper.game.words import counted
from scorekeeper.limits import MAX_SPREADSHEET_BYTES, MAX_SPREADSHEET_ROWS, MB
from scorekeeper.refusal import Refusal
from scorekeeper.store.archive import imports, uploads
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.imports import Upload
from scorekeeper.store.players import all_players
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms import Form, add_error, status_of
from scorekeeper.web.protection import takes_upload
from scorekeeper.web.repeats import adds, edits, free_id, id_of_form, sets
from scorekeeper.web.throttle import throttle

# The spreadsheet reader is imported inside the views, so that the app starts quickly.

blueprint = Blueprint("imports", __name__, url_prefix="/groups/<group_id>/import")

# Each new name gets a menu of the known players, unless that makes more options than this in all.
MOST_MATCHES_OFFERED = 5_000


class SheetForm(Form):
    file = FileField(
        "The spreadsheet",
        description=f"An xlsx, xls, ods or CSV file, of up to {MAX_SPREADSHEET_BYTES // MB} MB "
        f"and {MAX_SPREADSHEET_ROWS:,} rows.",
    )


def _to_check(group: Group, upload_id: str, anchor: str | None = None) -> ResponseReturnValue:
    return redirect(url_for(".check", group_id=group.id, upload_id=upload_id, _anchor=anchor), 303)


def _upload(group: Group, upload_id: str) -> Upload:
    if (upload := uploads.find_upload(group, upload_id)) is None:
        abort(404, "That spreadsheet is no longer waiting here. Choose it again to bring it in.")
    return upload


def _imported(group: Group, upload_id: str) -> Upload | None:
    """Returns the upload with this id if its games have been added, and otherwise None."""
    upload = uploads.find_upload(group, upload_id)
    return upload if upload and upload.stage == "stored" else None


def _known_names(group: Group) -> list[str]:
    return [player.name for player in all_players(group) if player.merged_into_id is None]


@blueprint.route("", methods=["GET", "POST"])
@takes_upload(MAX_SPREADSHEET_BYTES)
@needs(Role.KEEPER)
@adds
def index(group: Group) -> ResponseReturnValue:
    form = SheetForm()
    if form.validate_on_submit():
        if file := request.files.get("file"):
            from scorekeeper.exchange import importing
            from scorekeeper.web.archive import import_work

            throttle("uploads")
            name = importing.file_label(file.filename or "")
            content = file.read()
            sent = id_of_form(group.id, name, hashlib.sha256(content).hexdigest())
            # A file that is sent twice makes one upload, unless the first has been imported.
            upload_id = free_id(sent, partial(_imported, group))
            upload = uploads.add_upload(group, name, content, upload_id)
            import_work.begin(upload, import_work.Choices(), seen=0)
            return _to_check(group, upload_id)
        add_error(form.file, "Choose a file first.")
    past = imports.past_imports(group)
    page = render_template("archive/imports/index.html", group=group, form=form, past=past)
    return page, status_of(form)


@blueprint.get("/<upload_id>")
@needs(Role.KEEPER)
def check(group: Group, upload_id: str) -> ResponseReturnValue:
    from scorekeeper.exchange.importing import rules_to_choose
    from scorekeeper.exchange.spreadsheet import answers, found, layout
    from scorekeeper.web.archive.import_form import tapped
    from scorekeeper.web.archive.import_work import Choices

    upload = _upload(group, upload_id)
    about = {"group": group, "upload": upload, "preview": upload.preview}
    if upload.stage == "stored":
        return render_template("archive/imports/done.html", **about)
    if uploads.is_at_work(upload):
        return render_template("archive/imports/working.html", **about), {"Refresh": "2"}
    # An upload that an earlier release read has no picture of its sheet, and is read again.
    interrupted = upload.stage in uploads.AT_WORK or "sheet" not in upload.preview
    known = _known_names(group)
    unknown = sum(match is None for _, match in upload.preview.get("players", ()))
    return render_template(
        "archive/imports/interrupted.html" if interrupted else "archive/imports/check.html",
        choices=Choices.stored_in(upload),
        tapped=None if interrupted else tapped(upload.preview["sheet"], request.args),
        words=answers,
        owned=(*layout.NAMING, *layout.SCORING),
        corrections=found.CORRECTIONS,
        known=known if unknown * len(known) <= MOST_MATCHES_OFFERED else [],
        rules=rules_to_choose(group),
        as_day=date.fromisoformat,
        **about,
    )


@blueprint.post("/<upload_id>")
@needs(Role.KEEPER)
@edits
def answer(group: Group, upload_id: str) -> ResponseReturnValue:
    from scorekeeper.web.archive import import_work
    from scorekeeper.web.archive.import_form import read_choices

    upload = _upload(group, upload_id)
    seen = request.form.get("attempt", -1, type=int)
    if seen != upload.attempt:
        if upload.stage == "read":
            flash("That page was out of date. This is how the sheet is read now.")
        return _to_check(group, upload_id)
    before = import_work.Choices.stored_in(upload)
    try:
        choices = read_choices(upload, request.form, _known_names(group))
    except Refusal as refusal:
        flash(str(refusal))
        return _to_check(group, upload_id)
    # Changed answers may give different games, so they are shown again before any is stored.
    storing = "add" in request.form and choices.answers == before.answers
    if "add" in request.form and not storing:
        flash("It was read again with your changes. Check it, then add the games.")
    throttle("uploads")
    import_work.begin(upload, choices, seen, store_as=visitor.phone() if storing else None)
    return _to_check(group, upload_id, request.form.get("back_to"))


@blueprint.post("/<upload_id>/cancel")
@needs(Role.KEEPER)
@sets
def cancel(group: Group, upload_id: str) -> ResponseReturnValue:
    uploads.drop_upload(_upload(group, upload_id))
    return redirect(url_for(".index", group_id=group.id), 303)


@blueprint.route("/<import_id>/undo", methods=["GET", "POST"])
@needs(Role.KEEPER)
@sets
def undo(group: Group, import_id: str) -> ResponseReturnValue:
    from scorekeeper.exchange.importing import undo_import

    past = next((each for each in imports.past_imports(group) if each.record.id == import_id), None)
    if past is None:
        abort(404, "Those games are not here. They may have been removed already.")
    if request.method == "GET":
        return render_template("archive/imports/undo.html", group=group, past=past)
    if removed := undo_import(group, past, visitor.phone()):
        flash(f"Undone: {counted(removed, 'games')} removed.")
    return redirect(url_for(".index", group_id=group.id), 303)
