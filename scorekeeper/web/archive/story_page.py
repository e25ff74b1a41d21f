"""Views that show a game's story as HTML or text, and edit the game's date, place and note."""

from flask import Blueprint, Response, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.archive.story import LEFT_EARLY, Story
from scorekeeper.game.words import listed
from scorekeeper.printing.story_formats import as_text, running_chart
from scorekeeper.store.models.games import Game
from scorekeeper.store.scoring.amendments import change_details
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.archive.highlights import story_with_records
from scorekeeper.web.days import DayField, could_be_played
from scorekeeper.web.forms import Form, NameField, NoteField, showing_refusals, status_of
from scorekeeper.web.repeats import Shown, editing, edits
from scorekeeper.web.statistics.summaries import wins_that_year

blueprint = Blueprint("story", __name__, url_prefix="/games/<game_id>")


class DetailsForm(Form):
    shown = Shown()
    played_on = DayField("Date", [could_be_played])
    place = NameField("Place")
    note = NoteField("Note", description="Anyone with a link to this game can read it.")


@blueprint.get("/story")
@needs(Role.WATCHER)
def page(game: Game) -> ResponseReturnValue:
    story = story_with_records(game)
    shown = {"story": story, "running": running_chart(story)}
    return render_template("archive/story/page.html", game=game, **shown)


def _poster_notes(game: Game, story: Story) -> list[tuple[str, str]]:
    """Returns captions for a game's shareable image: a highlight and, for keepers, yearly wins."""
    told = [each for each in story.highlights if each.title != LEFT_EARLY]
    notes = [(each.title, f"{listed(each.names)} {each.text}") for each in told[-1:]]
    return notes + (wins_that_year(game) if g.role == Role.KEEPER else [])


@blueprint.get("/story/part")
@needs(Role.WATCHER)
def part(game: Game) -> ResponseReturnValue:
    story = story_with_records(game)
    shown = {"story": story, "running": running_chart(story), "notes": _poster_notes(game, story)}
    return render_template("archive/story/part.html", game=game, **shown)


@blueprint.get("/story.txt")
@needs(Role.WATCHER)
def text(game: Game) -> ResponseReturnValue:
    name = f"hand-and-foot-{game.played_on or 'game'}.txt"
    saved_as = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(as_text(story_with_records(game)), mimetype="text/plain", headers=saved_as)


@blueprint.route("/details", methods=["GET", "POST"])
@needs(Role.KEEPER)
@edits
def details(game: Game) -> ResponseReturnValue:
    form = DetailsForm(obj=game)
    if form.validate_on_submit():
        with showing_refusals(form):
            with editing(game.group_id, form, lambda: DetailsForm(formdata=None, obj=game)):
                place, note = form.place.data or "", form.note.data or ""
                change_details(game, form.played_on.data, place, note, visitor.phone())
            flash("Saved.")
            return redirect(url_for("story.page", game_id=game.id), 303)
    return render_template("archive/story/details.html", game=game, form=form), status_of(form)
