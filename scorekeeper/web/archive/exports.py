"""The pages for downloading a group as a spreadsheet or a backup, and for restoring a backup."""

import hashlib
import re
import tempfile
import threading
from collections import deque
from io import BytesIO
from typing import IO

from flask import Blueprint, Response, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from wtforms import FileField

from scorekeeper.exchange.spreadsheet.writing import MEDIA_TYPES, Kind
from scorekeeper.game.words import counted
from scorekeeper.limits import MAX_BACKUP_BYTES, MB
from scorekeeper.refusal import Refusal
from scorekeeper.store import links
from scorekeeper.store.archive.whole_group import game_count
from scorekeeper.store.database import db
from scorekeeper.store.last_copy import record_copy
from scorekeeper.store.models.groups import Group
from scorekeeper.temporary_files import writing_temporary_file
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs, public
from scorekeeper.web.clock import today
from scorekeeper.web.forms import Form, add_error, status_of
from scorekeeper.web.groups.second_group import make_way_for, names_in_use
from scorekeeper.web.protection import takes_upload
from scorekeeper.web.repeats import adds, id_of_form
from scorekeeper.web.throttle import throttle

# The readers and writers are imported where they are used, to keep starting quick.

blueprint = Blueprint("exports", __name__)

# A backup up to this size needs no disk, so it can still be saved when the disk is full.
_BACKUP_IN_MEMORY = 16 * MB
# A backup at the limit takes a few hundred megabytes to restore.
_ONE_AT_A_TIME = threading.Lock()
# For each recent restore: its form's id, the new group's link, and the group's name in the file.
_restored: deque[tuple[str, str, str]] = deque(maxlen=50)


class BackupForm(Form):
    file = FileField(
        "The backup",
        description=f"A backup or a copy, of up to {MAX_BACKUP_BYTES // MB} MB.",
    )


def _download(file: IO[bytes], media_type: str, group: Group, ending: str) -> Response:
    name = " ".join(re.sub(r'[\\/:*?"<>|.]', " ", group.name).split())
    return send_file(file, media_type, True, f"{name} {today()}.{ending}".strip())


@blueprint.get("/groups/<group_id>/export")
@needs(Role.KEEPER)
def index(group: Group) -> ResponseReturnValue:
    return render_template("archive/exports/index.html", group=group, games=game_count(group))


@blueprint.get("/groups/<group_id>/export/games.<any(csv, xlsx):kind>")
@needs(Role.KEEPER)
def spreadsheet(group: Group, kind: Kind) -> ResponseReturnValue:
    from scorekeeper.exchange.exporting import export_games

    return _download(BytesIO(export_games(group, kind)), MEDIA_TYPES[kind], group, kind)


@blueprint.get("/groups/<group_id>/export/backup.json")
@needs(Role.KEEPER)
def backup(group: Group) -> ResponseReturnValue:
    return backup_file(group, "application/json", "json")


def backup_file(group: Group, media_type: str, ending: str, *, record: bool = True) -> Response:
    """Returns a group's backup as a download, and records that a copy was made."""
    from scorekeeper.exchange.backup.writing import write_backup

    # The backup is written whole before it is sent, so that a failure can't pass for a short one.
    # Sending closes the file.
    file = tempfile.SpooledTemporaryFile(_BACKUP_IN_MEMORY)  # noqa: SIM115
    with writing_temporary_file():
        for piece in write_backup(group):
            file.write(piece)
        size = file.tell()
        file.seek(0)
    if record:
        record_copy(group)
    response = _download(file, media_type, group, ending)
    response.content_length = size
    return response


def _restore_once(content: bytes) -> tuple[Group, str]:
    """Restores a backup, and returns the new group and the name that it had in the file.

    If the same form is sent twice, the second request waits for the first and gets its group.
    """
    from scorekeeper.exchange.backup.checking import Backup
    from scorekeeper.exchange.backup.restoring import restore_backup

    sent = id_of_form(hashlib.sha256(content).digest())
    with _ONE_AT_A_TIME:
        for earlier, token, name in _restored:
            # The group is found by its link, so a repeat gives no access once that is replaced.
            if earlier == sent and (link := next(iter(links.find_links([token])), None)):
                return db.session.get_one(Group, link.group_id), name
        visitor.admit_new_group()
        checked = Backup(content)
        group = restore_backup(checked, names_in_use())
        make_way_for(group)
        _restored.append((sent, links.keeper_link(group).token, checked.group.name))
        return group, checked.group.name


@blueprint.route("/restore", methods=["GET", "POST"])
@takes_upload(MAX_BACKUP_BYTES)
@public
@adds
def restore() -> ResponseReturnValue:
    form = BackupForm()
    if form.validate_on_submit():
        try:
            if not (file := request.files.get("file")):
                raise Refusal("Choose a file first.")
            throttle("uploads")
            group, its_name = _restore_once(file.read())
        except Refusal as refusal:
            add_error(form.file, refusal.cause)
        else:
            visitor.join_group(group)
            had_one = len(visitor.my_groups()) > 1
            renamed = f" as “{group.name}”" if group.name != its_name else ""
            games = counted(game_count(group), "games")
            link = "There is a new group link, for your other phones."
            others = " What you had before is under “Other groups”." if had_one else ""
            flash(f"Restored{renamed}, with {games}. {link}{others}")
            return redirect(url_for("group.page", group_id=group.id), 303)
    return render_template("archive/exports/restore.html", form=form), status_of(form)
