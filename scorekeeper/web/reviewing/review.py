"""Going over a finished round: the summary, its turns one by one, and playing it again."""

from typing import Any

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.game.reviewing.differences import most_telling
from scorekeeper.jobs import JobFailed
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.replays import game_at
from scorekeeper.store.playing.seating import LEVEL_NAMES, seats_of
from scorekeeper.store.reviewing.practice import tried_again
from scorekeeper.store.reviewing.rounds import FinishedRound
from scorekeeper.web.access import Role, needs
from scorekeeper.web.playing import guests
from scorekeeper.web.playing.names import names_for, side_names_for
from scorekeeper.web.repeats import adds
from scorekeeper.web.reviewing.commentary import Commentary, deed, told
from scorekeeper.web.reviewing.deals import link_to_deal, open_practice
from scorekeeper.web.reviewing.moment import by_rank, table_at

blueprint = Blueprint(
    "round_review", __name__, url_prefix="/play/tables/<table_id>/rounds/<int:number>"
)
blueprint.add_app_template_filter(by_rank)


@blueprint.errorhandler(JobFailed)
def _failed(_: JobFailed) -> ResponseReturnValue:
    text = "This round couldn’t be gone over. Nothing is lost: reload this page to try again."
    return render_template("error.html", heading="That didn't work", text=text), 503


def _own_seat(table: PlayingTable) -> int | None:
    """Returns the visitor's seat at a table, or None for a watcher.

    Restoring a backup unlinks seats from browsers. So if a game has only one human seat and no
    browser is linked to it, a keeper of the group is treated as that player.
    """
    people = [(number, seat) for number, seat in enumerate(seats_of(table)) if seat.key]
    if g.seat is None and g.role == Role.KEEPER and len(people) == 1 and not people[0][1].holder:
        return people[0][0]
    seat: int | None = g.seat
    return seat


def _finished_round(table: PlayingTable, number: int) -> FinishedRound:
    """Returns a table's round `number`, or answers 404 if it hasn't ended or had no turns.

    The review's pages get all their cards from this round, so they can't reveal a later one.
    """

    game = game_at(table)
    if not 1 <= number <= len(game.rounds):
        abort(404, "That round hasn’t been played to its end.")
    if not game.rounds[number - 1].moves:
        abort(404, "That round ended at the deal, so it has no turns to go over.")
    return FinishedRound(table, game, number, _own_seat(table))


def _page_context(played: FinishedRound, number: int) -> dict[str, Any]:
    """Returns the template values that the summary and the turn-by-turn page share."""
    names = names_for(played.table, played.seat)
    commentary = Commentary(played.turns, names, played.seat or 0)
    return {
        "table": played.table,
        "number": number,
        "played": played,
        "names": names,
        "side_names": side_names_for(played.table, played.seat),
        "marks": {each.turn + 1: commentary.mark(each) for each in played.review.differences},
    }


@blueprint.get("/review")
@needs(Role.WATCHER)
def summary(table: PlayingTable, number: int) -> str:
    played = _finished_round(table, number)
    try:
        link, unsendable = link_to_deal(played), ""
    except Refusal as refusal:
        link, unsendable = "", refusal.cause
    return render_template(
        "reviewing/summary.html",
        **_page_context(played, number),
        leading=[each.turn + 1 for each in most_telling(played.review.differences)],
        link=link,
        unsendable=unsendable,
    )


@blueprint.get("/review/turns")
@needs(Role.WATCHER)
def turns(table: PlayingTable, number: int) -> str:
    """Shows the table at the start of the turn numbered `?turn=`, or after the last turn."""
    played = _finished_round(table, number)
    at = max(1, min(request.args.get("turn", 1, type=int), len(played.turns) + 1))
    turn = played.turns[at - 1] if at <= len(played.turns) else None
    moves = zip(turn.plays, played.review.reasons[at - 1], strict=True) if turn else ()
    in_page = "part" in request.args
    return render_template(
        "reviewing/moment.html" if in_page else "reviewing/turns.html",
        **_page_context(played, number),
        at=at,
        told=told(turn) if turn else "",
        reasons=[
            (play.move["seat"], deed(play), reason, LEVEL_NAMES[level])
            for play, reason in moves
            if (level := played.levels[play.move["seat"]])
        ],
        turn=turn,
        **table_at(turn.start if turn else played.end, played.seat or 0),
    )


@blueprint.post("/practice")
@needs(Role.PLAYER)
@adds
def practise(table: PlayingTable, number: int) -> ResponseReturnValue:
    """Starts a practice game from the turn that the form names.

    The game is stored in the table's group, because a guest has no group.
    """

    played, at = _finished_round(table, number), request.form.get("turn", 1, type=int)
    if played.seat is None:
        abort(403, "You had no seat at this table.")
    if not 1 <= at <= len(played.turns):
        raise Refusal(f"Choose a turn from 1 to {len(played.turns)}.")
    new = tried_again(played, guests.browser(), at - 1)
    return open_practice(db.session.get_one(Group, table.group_id), new, table.id, number, at)
