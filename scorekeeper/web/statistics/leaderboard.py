"""The group's standings and its year in review, on screen and on paper."""

import re
from typing import Any

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.ratings import NEWCOMER, SETTLED_AFTER
from scorekeeper.store.models.groups import Group
from scorekeeper.store.statistics.leaderboard import (
    ENOUGH_GAMES,
    hide_ratings,
    latest_year,
    leaderboard_of,
)
from scorekeeper.store.statistics.review import review_of
from scorekeeper.web.access import Role, needs
from scorekeeper.web.clock import today
from scorekeeper.web.printing.pdfs import chosen_page, printout
from scorekeeper.web.repeats import sets
from scorekeeper.web.statistics.one_at_a_time import one_at_a_time
from scorekeeper.web.statistics.summaries import lead_in, review_poster, standings_poster

blueprint = Blueprint("leaderboard", __name__, url_prefix="/groups/<group_id>")

_RATINGS = {"first_rating": NEWCOMER.shown, "settled_after": SETTLED_AFTER}


def _year() -> int | None:
    if not (year := request.args.get("year", "").strip()):
        return None
    if not re.fullmatch("[0-9]{1,4}", year) or not int(year):
        abort(404, "That is not a year. Choose one under Standings.")
    return int(year)


@blueprint.get("/leaderboard")
@needs(Role.KEEPER)
def index(group: Group) -> str:
    asked = request.args
    with one_at_a_time(group):
        board = leaderboard_of(group, _year(), asked.get("order", ""), asked.get("rules", ""))
        context = {"group": group, "board": board, "enough": ENOUGH_GAMES, "page": chosen_page()}
        context |= {"lead": lead_in(board.standings, board.year), **_RATINGS}
        poster = standings_poster(group, board)
        return render_template("statistics/leaderboard/index.html", poster=poster, **context)


@blueprint.get("/leaderboard.pdf")
@needs(Role.KEEPER)
def pdf(group: Group) -> Response:
    board = leaderboard_of(group, _year(), request.args.get("order", ""), rules=None)
    filename = f"{group.name} standings {board.year or ''}"
    return printout(
        "statistics/leaderboard/print.html", filename, group=group, board=board, **_RATINGS
    )


def _review(group: Group) -> dict[str, Any]:
    """Returns the context for a year in review, by default the latest year with a game."""
    this_year = today().year
    review = review_of(group, _year() or latest_year(group, this_year) or this_year)
    lead = lead_in(review.board.standings, review.board.year)
    return {"group": group, "review": review, "board": review.board, "lead": lead}


@blueprint.get("/review")
@needs(Role.KEEPER)
def review(group: Group) -> str:
    with one_at_a_time(group):
        context = _review(group)
        poster = review_poster(group, context["review"])
        return render_template("statistics/review/page.html", poster=poster, **context)


@blueprint.get("/review.pdf")
@needs(Role.KEEPER)
def review_pdf(group: Group) -> Response:
    context = _review(group)
    filename = f"{group.name} {context['board'].year} in review"
    return printout("statistics/review/print.html", filename, **context)


@blueprint.post("/ratings")
@needs(Role.KEEPER)
@sets
def ratings(group: Group) -> ResponseReturnValue:
    hide_ratings(group, hidden := request.form.get("hidden") == "1")
    flash("Ratings are hidden for the whole group." if hidden else "Ratings are shown again.")
    return redirect(url_for(".index", group_id=group.id), 303)
