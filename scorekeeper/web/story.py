"""A game's story: on a page, in the scoreboard, on the printed sheet and as text to pass on."""

from dataclasses import replace

from flask import Blueprint, Response, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.story import Highlight, Story, story_of
from scorekeeper.game.words import counted, figure, mid_sentence
from scorekeeper.printing.story import PrintedStory, as_text, for_paper, running_chart
from scorekeeper.store.amendments import change_details
from scorekeeper.store.records import Broken, records_broken
from scorekeeper.store.sheets import sheet_of
from scorekeeper.store.tables.games import Game
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.days import DayField, could_be_played
from scorekeeper.web.forms import Form, NameField, NoteField, showing_refusals, status_of

blueprint = Blueprint("story", __name__, url_prefix="/games/<game_id>")


class DetailsForm(Form):
    played_on = DayField("Date", [could_be_played])
    place = NameField("Place")
    note = NoteField("Note", description="Anyone with a link to this game can read it.")


def _record(broken: Broken, names: list[str]) -> Highlight:
    unit = "books" if broken.kind == "most_books" else "points"
    text = f"set it with {counted(broken.value, unit)}"
    # The old record is another game's score, and a link to this game opens no other.
    if g.get("role") == Role.KEEPER:
        text += f", beating {figure(broken.previous)}"
    title = f"New record, {mid_sentence(broken.label)}"
    return Highlight(title, tuple(names[side] for side in broken.sides), text)


def _story(game: Game) -> Story:
    story = story_of(sheet_of(game))
    records = (_record(broken, story.sheet.names) for broken in records_broken(game))
    return replace(story, highlights=(*story.highlights, *records))


def printed_story(game: Game) -> PrintedStory | None:
    """For `story=` in print/sheet.html. None where there is nothing to tell yet."""
    return for_paper(_story(game))


@blueprint.get("/story")
@needs(Role.WATCHER)
def page(game: Game) -> ResponseReturnValue:
    story = _story(game)
    shown = {"story": story, "running": running_chart(story), "text": as_text(story)}
    return render_template("story/page.html", game=game, **shown)


@blueprint.get("/story/part")
@needs(Role.WATCHER)
def part(game: Game) -> ResponseReturnValue:
    story = _story(game)
    running = running_chart(story)
    return render_template("story/part.html", game=game, story=story, running=running)


@blueprint.get("/story.txt")
@needs(Role.WATCHER)
def text(game: Game) -> ResponseReturnValue:
    name = f"hand-and-foot-{game.played_on or 'game'}.txt"
    saved_as = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(as_text(_story(game)), mimetype="text/plain", headers=saved_as)


@blueprint.route("/details", methods=["GET", "POST"])
@needs(Role.KEEPER)
def details(game: Game) -> ResponseReturnValue:
    form = DetailsForm(obj=game)
    if form.validate_on_submit():
        with showing_refusals(form):
            place, note = form.place.data or "", form.note.data or ""
            change_details(game, form.played_on.data, place, note, visitor.phone())
            flash("Saved.")
            return redirect(url_for("story.page", game_id=game.id), 303)
    return render_template("story/details.html", game=game, form=form), status_of(form)
