"""The pages that list, show, edit, delete, upload and download a group's rule sets."""

import re
from io import BytesIO

from flask import Blueprint, flash, redirect, render_template, request, send_file, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import FileField

from scorekeeper.game.editing.differences import differences
from scorekeeper.game.editing.unworkable import unworkable
from scorekeeper.game.files.file_text import encoding_warning
from scorekeeper.game.files.rules_file import read_rules, write_rules
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.rules import Rules
from scorekeeper.limits import KB, MAX_EDITOR_BYTES, MAX_RULES_BYTES
from scorekeeper.refusal import Refusal
from scorekeeper.store.archive.history import games_in_progress
from scorekeeper.store.database import writing
from scorekeeper.store.models.groups import Group, RuleSet
from scorekeeper.store.rules import rule_sets
from scorekeeper.store.rules.stored_rules import rules_to_text
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs, public
from scorekeeper.web.forms import Form, showing_refusals, status_of
from scorekeeper.web.protection import takes_upload
from scorekeeper.web.repeats import adding, adds, edits, id_of_form, sets
from scorekeeper.web.rules.choices import choices, rules_named
from scorekeeper.web.rules.editor.screens import Editor, summary
from scorekeeper.web.throttle import throttle

blueprint = Blueprint("house_rules", __name__)

FIRST_NAME = "Our rules"
GAMES_OFFERED = 2
FORMS_REMEMBERED = 3
_SETS = "/groups/<group_id>/house-rules"


class UploadForm(Form):
    file = FileField(
        "The rules file",
        description=f"Its name ends in .toml, and it is at most {MAX_RULES_BYTES // KB}\u00a0KB.",
    )


def _list_address(group: Group | None) -> str:
    return url_for(".index", group_id=group.id) if group else url_for(".start")


def _use_and_show(group: Group, rule_set: RuleSet, message: str) -> ResponseReturnValue:
    """Makes a just-saved rule set the group's default, and redirects to its page."""
    rule_sets.make_usual(group, rule_set)
    flash(f"{message} “Start a game” now uses these rules.")
    return redirect(url_for(".show", group_id=rule_set.group_id, rule_set_id=rule_set.id), 303)


@blueprint.get("/house-rules")
@public
def start() -> ResponseReturnValue:
    if group := visitor.current_group():
        return redirect(_list_address(group))
    return render_template("rules/house_rules/index.html", group=None, **choices(None))


@blueprint.get(_SETS)
@needs(Role.KEEPER)
def index(group: Group) -> ResponseReturnValue:
    return render_template("rules/house_rules/index.html", group=group, **choices(group))


@blueprint.get(f"{_SETS}/<int:rule_set_id>")
@needs(Role.KEEPER)
def show(group: Group, rule_set: RuleSet) -> ResponseReturnValue:
    latest = games_in_progress(group, size=GAMES_OFFERED).games
    return render_template(
        "rules/house_rules/show.html",
        group=group,
        rule_set=rule_set,
        under_way=[game for game in latest if game.rules != rule_set.rules and not game.night_id],
        nights=rule_sets.nights_to_come(group, rule_set.rules)[:GAMES_OFFERED],
        unworkable=unworkable(rule_set.rules),
        **summary(rule_set.rules),
    )


def _add_or_correct(group: Group, rules: Rules) -> RuleSet:
    """Stores a new rule set. If the same form saved one before, asks whether to replace that.

    A set's id is not derived from the form's id, so the cookie records which form saved which set.
    """
    saved_by: dict[str, int] = dict(session.get("rule_sets", ()))
    first_id = id_of_form(group.id)

    def find(form_id: str) -> RuleSet | None:
        return rule_sets.find_rule_set(group, saved_by[form_id]) if form_id in saved_by else None

    with writing(group.id):
        form_id = adding(
            first_id, find, lambda each: each.rules == rules, lambda each: f"“{each.rules.name}”"
        )
        if earlier := find(form_id):
            return rule_sets.change_rule_set(
                group, earlier.id, rules, rule_sets.stamp(earlier.rules)
            )
        add = rule_sets.add_rule_set if form_id == first_id else rule_sets.add_under_free_name
        added = add(group, rules)
    session["rule_sets"] = [*saved_by.items(), (form_id, added.id)][-FORMS_REMEMBERED:]
    return added


def _new_set(group: Group | None) -> ResponseReturnValue:
    """Runs the editor for a new rule set. If `group` is None, saving also creates a group."""

    def save(rules: Rules) -> ResponseReturnValue:
        owner = group or visitor.own_group()
        return _use_and_show(owner, _add_or_correct(owner, rules), "Saved.")

    choice = request.args.get("from", "standard")
    # The form carries the draft, so editing goes on if the set that it began from is deleted.
    was_deleted = request.method == "POST" and not rule_sets.rules_offered_as(group, choice)
    basis = preset("standard") if was_deleted else rules_named(group, choice)
    name = FIRST_NAME if choice in PRESETS else basis.name
    opened = rule_sets.renamed(basis, rule_sets.free_name(group, name) if group else name)
    return Editor(opened, "New house rules", _list_address(group), save).respond()


@blueprint.route("/house-rules/new", methods=["GET", "POST"])
@takes_upload(MAX_EDITOR_BYTES)
@public
@adds
def first_set() -> ResponseReturnValue:
    return _new_set(visitor.current_group())


@blueprint.route(f"{_SETS}/new", methods=["GET", "POST"])
@takes_upload(MAX_EDITOR_BYTES)
@needs(Role.KEEPER)
@adds
def new(group: Group) -> ResponseReturnValue:
    return _new_set(group)


@blueprint.route(f"{_SETS}/<int:number>/edit", methods=["GET", "POST"])
@takes_upload(MAX_EDITOR_BYTES)
@needs(Role.KEEPER)
@edits
def edit(group: Group, number: int) -> ResponseReturnValue:
    """Runs the editor on a saved rule set.

    The view looks the set up itself, so that a draft can still be saved after the set is deleted.
    """

    def save(rules: Rules) -> ResponseReturnValue:
        if "apart" in request.form:
            added = rule_sets.add_under_free_name(group, rule_sets.renamed_if_built_in(rules))
            return _use_and_show(group, added, "Saved as a separate set.")
        try:
            saved = rule_sets.change_rule_set(group, number, rules, request.form.get("seen", ""))
        except rule_sets.Overtaken as overtaken:
            return _conflict_page(rules, overtaken.stored), 409
        return _use_and_show(group, saved, "Saved. Games already started keep the rules they had.")

    if request.method == "POST" and not rule_sets.find_rule_set(group, number):
        return Editor(preset("standard"), "House rules", _list_address(group), save).respond()
    opened = rules_named(group, f"set-{number}")
    back = url_for(".show", group_id=group.id, rule_set_id=number)
    return Editor(opened, "House rules", back, save, seen=rule_sets.stamp(opened)).respond()


def _conflict_page(mine: Rules, theirs: Rules | None) -> str:
    return render_template(
        "rules/house_rules/overtaken.html",
        draft=rules_to_text(mine),
        seen=request.form.get("seen", ""),
        mine=mine,
        theirs=theirs,
        their_stamp=theirs and rule_sets.stamp(theirs),
        differs=theirs and differences(mine, theirs),
    )


@blueprint.route(f"{_SETS}/<int:number>/delete", methods=["GET", "POST"])
@needs(Role.KEEPER)
@sets
def delete(group: Group, number: int) -> ResponseReturnValue:
    """Confirms and deletes a rule set. The view looks it up itself, so a second tap is no 404."""
    if request.method == "POST":
        try:
            rule_sets.delete_rule_set(group, number, request.form.get("seen", ""))
        except rule_sets.Overtaken:
            pass
        else:
            flash("Deleted. Games played by those rules keep them.")
            return redirect(_list_address(group), 303)
    rules = rules_named(group, f"set-{number}")
    changed = request.method == "POST"
    given = {"rules": rules, "seen": rule_sets.stamp(rules), "changed": changed}
    page = render_template("rules/house_rules/delete.html", group=group, number=number, **given)
    return page, 409 if changed else 200


@blueprint.get(f"{_SETS}/<int:rule_set_id>/download")
@needs(Role.KEEPER)
def download(group: Group, rule_set: RuleSet) -> ResponseReturnValue:
    content = BytesIO(write_rules(rule_set.rules).encode())
    name = re.sub(r'[\s\\/:*?"<>|.,;]+', "-", rule_set.rules.name).strip("-") or "house-rules"
    return send_file(content, "application/toml", True, f"{name}.toml")


def _uploaded_rules() -> Rules:
    if not (file := request.files.get("file")):
        raise Refusal("Choose a file first.", "file")
    throttle("uploads")
    content = file.read(MAX_RULES_BYTES + 1)
    if warning := encoding_warning(content):
        flash(warning)
    try:
        return read_rules(content)
    except Refusal as refusal:
        raise Refusal(str(refusal), "file") from None


def _upload(group: Group | None) -> ResponseReturnValue:
    form = UploadForm()
    if form.is_submitted():
        with showing_refusals(form):
            rules = rule_sets.renamed_if_built_in(_uploaded_rules())
            owner = group or visitor.own_group()
            added = rule_sets.add_under_free_name(owner, rules)
            renamed = f" You had other rules called “{rules.name}”, so these have a number."
            return _use_and_show(
                owner, added, "Added." + renamed * (added.rules.name != rules.name)
            )
    page = render_template("rules/house_rules/upload.html", form=form, back=_list_address(group))
    return page, status_of(form)


@blueprint.route("/house-rules/upload", methods=["GET", "POST"])
@takes_upload(MAX_RULES_BYTES)
@public
@adds
def first_upload() -> ResponseReturnValue:
    return _upload(visitor.current_group())


@blueprint.route(f"{_SETS}/upload", methods=["GET", "POST"])
@takes_upload(MAX_RULES_BYTES)
@needs(Role.KEEPER)
@adds
def upload(group: Group) -> ResponseReturnValue:
    return _upload(group)
