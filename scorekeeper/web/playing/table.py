"""The page on which a game is played. Its script refetches middle.html after each change."""

from typing import Any

from flask import Blueprint, Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing import tables
from scorekeeper.store.playing.afterwards import rematch_of
from scorekeeper.store.playing.moves import play_if_due
from scorekeeper.store.playing.replays import game_at
from scorekeeper.store.playing.seating import LEVEL_NAMES, seats_of
from scorekeeper.web.access import Role, needs
from scorekeeper.web.addresses import site_address
from scorekeeper.web.playing.controls import Controls
from scorekeeper.web.playing.guests import my_seat
from scorekeeper.web.playing.narration import cards_in_words
from scorekeeper.web.playing.screen import Screen, round_end
from scorekeeper.web.playing.taps import Reply, answer
from scorekeeper.web.polls import table_tag
from scorekeeper.web.repeats import edits, sets

blueprint = Blueprint("table", __name__, url_prefix="/play/tables/<table_id>")
blueprint.add_app_template_filter(cards_in_words)


def to_table(table: PlayingTable) -> ResponseReturnValue:
    return redirect(url_for("table.page", table_id=table.id), 303)


def invite_address(table: PlayingTable) -> str:
    return site_address() + url_for("seats.invited", token=table.invite)


def _rounds_read(table: PlayingTable) -> int:
    """Returns how many rounds' results the visitor has read."""
    if g.seat is not None:
        return int(table.seats[g.seat]["seen"])
    # Nothing is stored for a watcher, whose page says how many rounds had ended when it loaded.
    return max(request.args.get("read", len(game_at(table).rounds), type=int), 0)


def _render(table: PlayingTable, read: int, reply: Reply | None = None) -> Response:
    """Renders a playing table's whole page, or only middle.html for a request from the script.

    `read` is how many rounds' results the visitor has read. If more rounds than that have ended,
    the page shows the latest round's results.
    """
    played = game_at(table)
    shown: dict[str, Any] = {"table": table, "played": played, "seat": g.seat, "reply": reply}
    shown |= {"tag": table_tag(table), "seats": seats_of(table), "levels": LEVEL_NAMES}
    shown |= {"rematch": rematch_of(table), "watcher_read": read if g.seat is None else None}
    if not table.started:
        part, shown["address"] = "waiting", invite_address(table)
    elif played.over or read < len(played.rounds):
        part, shown["end"] = "round_end", round_end(table, played, len(played.rounds), g.seat)
    else:
        draft = reply.draft if reply else None
        screen = Screen(table, played, g.seat, draft)
        guided = table.guided and g.seat == 0 and not screen.stood_in
        part, shown["screen"] = "in_play", screen
        shown["controls"] = Controls(played, screen.phase, draft, guided=guided)
        wait = tables.seconds_until_due(table)
        shown["due_in"] = None if wait is None else max(wait, 0.05)
    shown["part"] = f"playing/{part}.html"
    in_page = "X-Requested-With" in request.headers
    page = render_template("playing/middle.html" if in_page else "playing/table.html", **shown)
    status = 422 if reply and reply.kind == "refusal" else 200
    response = Response(page, status, {"Cache-Control": "no-store"})
    response.set_etag(shown["tag"], weak=True)
    return response


def _after_post(table: PlayingTable, reply: Reply | None = None) -> ResponseReturnValue:
    if reply or "X-Requested-With" in request.headers:
        return _render(table, _rounds_read(table), reply)
    return to_table(table)


@blueprint.get("")
@blueprint.get("/part", endpoint="part")
@needs(Role.WATCHER)
def page(table: PlayingTable) -> Response:
    """Shows a table after playing any computer turn that is due. An unchanged table gives 304."""
    read = _rounds_read(table)
    if read >= len(game_at(table).rounds):
        play_if_due(table)
    if request.if_none_match.contains_weak(table_tag(table)):
        return Response(status=304)
    return _render(table, read)


@blueprint.post("")
@needs(Role.PLAYER)
@edits
def move(table: PlayingTable) -> ResponseReturnValue:
    return _after_post(table, answer(table, my_seat(), request.form))


@blueprint.post("/next")
@needs(Role.PLAYER)
@sets
def next_round(table: PlayingTable) -> ResponseReturnValue:
    read = min(request.form.get("read", 0, type=int), len(game_at(table).rounds))
    tables.note_seen(table, my_seat(), read)
    return _after_post(table)


@blueprint.get("/rounds/<int:number>")
@needs(Role.WATCHER)
def past_round(table: PlayingTable, number: int) -> str:
    played = game_at(table)
    if not 1 <= number <= len(played.rounds):
        abort(404, "That round hasn’t been played to its end.")
    end = round_end(table, played, number, g.seat)
    return render_template("playing/past_round.html", table=table, played=played, end=end)
