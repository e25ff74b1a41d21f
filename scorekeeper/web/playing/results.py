"""A playing table's result pages: game summary, score sheet, rematch and add to score book."""

from dataclasses import replace

from flask import Blueprint, Response, abort, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.game.archive.story import Story, story_of
from scorekeeper.printing.story_formats import as_text, running_chart
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing import afterwards
from scorekeeper.store.playing.replays import sheet_at
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.clock import local
from scorekeeper.web.playing import guests
from scorekeeper.web.playing.table import to_table
from scorekeeper.web.printing.pdfs import printout
from scorekeeper.web.repeats import sets
from scorekeeper.web.scoring.redirects import to_scoreboard

blueprint = Blueprint("table_results", __name__, url_prefix="/play/tables/<table_id>")


def _story(table: PlayingTable) -> Story:
    if table.practice:
        abort(404, "A practice game has no story or score sheet.")
    return story_of(replace(sheet_at(table), played_on=local(table.created_at).date()))


@blueprint.get("/scores")
@needs(Role.WATCHER)
def scores(table: PlayingTable) -> str:
    story = _story(table)
    shown = {"story": story, "running": running_chart(story), "text": as_text(story)}
    again = afterwards.rematch_of(table)
    return render_template("playing/scores.html", table=table, rematch=again, **shown)


@blueprint.get("/sheet.pdf")
@needs(Role.WATCHER)
def sheet(table: PlayingTable) -> Response:
    story = _story(table)
    filename = f"Hand and Foot {story.sheet.played_on}"
    return printout("print/sheet.html", filename, sheet=story.sheet, story=story)


@blueprint.post("/rematch")
@needs(Role.PLAYER)
@sets
def rematch(table: PlayingTable) -> ResponseReturnValue:
    return _to_rematch(table, afterwards.join_rematch(table, guests.browser()))


@blueprint.get("/rematch")
@needs(Role.WATCHER)
def watch_rematch(table: PlayingTable) -> ResponseReturnValue:
    again = afterwards.rematch_of(table)
    return _to_rematch(table, again) if again else to_table(table)


def _to_rematch(table: PlayingTable, again: PlayingTable) -> ResponseReturnValue:
    """Redirects to `again`, the rematch of `table`, and saves its invitation for the visitor.

    If the host has replaced the rematch's invitation, only its seated players get the new one. A
    visitor left with no access to the rematch gets a 404.
    """
    if again.invite == afterwards.rematch_invite(table) or guests.seat_at(again) is not None:
        guests.keep_invite(again)
    elif guests.role_at(again) is None:
        abort(404, "The rematch has a link of its own. Ask the host for it.")
    return to_table(again)


@blueprint.post("/score-book")
@needs(Role.KEEPER)
@sets
def add_to_score_book(table: PlayingTable) -> ResponseReturnValue:
    day = local(table.created_at).date()
    return to_scoreboard(afterwards.add_to_score_book(table, visitor.phone(), day))
