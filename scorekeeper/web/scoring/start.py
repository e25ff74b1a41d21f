"""Serves the home page, and starts games."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Any

from flask import Blueprint, render_template, request, session
from flask.typing import ResponseReturnValue
from wtforms import RadioField, SelectField

from scorekeeper.game.description import Description
from scorekeeper.game.files.game_file import read_description, read_json
from scorekeeper.game.names import name_key
from scorekeeper.game.options import PLAY, with_options
from scorekeeper.game.presets import preset
from scorekeeper.game.price_list import going_out_reminders
from scorekeeper.game.rules import Rules
from scorekeeper.game.table import Side
from scorekeeper.game.words import figure
from scorekeeper.limits import MAX_SEATS
from scorekeeper.refusal import Refusal
from scorekeeper.store import links
from scorekeeper.store.archive import history
from scorekeeper.store.database import now, writing
from scorekeeper.store.groups import remember_choice
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.other_names import by_other_name
from scorekeeper.store.players import active_players, all_players
from scorekeeper.store.rules.rule_sets import offered_rules, rules_offered_as, usual_choice
from scorekeeper.store.scoring.games import is_untouched
from scorekeeper.web import visitor
from scorekeeper.web.access import public
from scorekeeper.web.clock import today
from scorekeeper.web.forms import showing_refusals, status_of
from scorekeeper.web.repeats import adds, id_of_form
from scorekeeper.web.scoring.kits import kit_of
from scorekeeper.web.scoring.redirects import to_scoreboard
from scorekeeper.web.scoring.repeated_games import add_game_once
from scorekeeper.web.scoring.seat_form import SeatForm, with_seats

blueprint = Blueprint("start", __name__)

SEATINGS = {
    "2x2": "Four, in two pairs",
    "3x2": "Six, in three pairs",
    "2x3": "Six, in two trios",
    "4x2": "Eight, in four pairs",
    "2x4": "Eight, in two fours",
    "2x1": "Two players",
    "3x1": "Three, each alone",
    "4x1": "Four, each alone",
    "5x1": "Five, each alone",
    "6x1": "Six, each alone",
}
SHOWN_AT_HOME = 3
AN_EVENING = timedelta(hours=12)


def _option(label: str, *choices: tuple[str, str]) -> SelectField:
    return SelectField(label, choices={"": "As the rules say", **dict(choices)}, default="")


class NewGameForm(SeatForm):
    seating = SelectField("How many are playing?", choices=SEATINGS, default="2x2")
    rules = RadioField("Rules", default="standard")
    books = _option(
        "Books to go out",
        ("2+2", "2 clean and 2 dirty"),
        ("2+2+wild", "2 clean, 2 dirty and a wild book"),
        ("1+1", "1 clean and 1 dirty"),
    )
    pickup = _option("Taking the pile", ("7", "The top seven cards"), ("all", "The whole pile"))
    ask_partner = _option("Going out", ("yes", "Ask your partner first"), ("no", "No need to ask"))
    hand = _option("The hand", *((size, f"{size} cards") for size in PLAY["hand"]))
    foot = _option("The foot", *((size, f"{size} cards") for size in PLAY["foot"]))

    def choice(self) -> dict[str, str]:
        return {key: self[key].data for key in ("rules", "books", *PLAY) if self[key].data}


def summary_of(rules: Rules) -> str:
    held = rules.cards["red3"]
    threes = f"A red three in hand costs {figure(held)}." if held else "Red threes score nothing."
    return f"{going_out_reminders(rules)[0]} {threes}".strip()


def last_rules(group: Group | None) -> Rules:
    choice = usual_choice(group)
    rules = rules_offered_as(group, choice.get("rules", "standard"))
    try:
        return with_options(rules, choice) if rules else preset("standard")
    except Refusal:  # The set was edited, and the options no longer fit it.
        return rules or preset("standard")


@blueprint.app_template_global()
def rules_offer(group: Group | None, offered: Mapping[str, Rules]) -> dict[str, Any]:
    """Returns the data that a page's script needs to start a game without the server."""
    return {
        "group": group and group.id,
        "at": now().timestamp(),
        "kits": {key: kit_of(rules) for key, rules in offered.items()},
    }


def _unless_begun(game: Game) -> str:
    return f"a game for {' against '.join(game.names)}" if is_untouched(game.id) else ""


def _start(group: Group, game: Description, choice: Mapping[str, str] | None = None) -> Game:
    """Starts a game, or returns the game that this form already started if it has no score yet."""
    game = replace(game, played_on=today())
    # The home page's button never corrects a game, so other players or rules give another id.
    first_id = id_of_form(group.id, game if choice is None else None)
    with writing(group.id):
        if choice is not None:
            remember_choice(group, dict(choice))
        return add_game_once(group, game, first_id, _unless_begun)


@blueprint.app_template_global()
def once() -> str:
    """Returns a random id for a form, or the posted id if the form is being shown again."""
    return request.form.get("once") or secrets.token_hex(4)


@blueprint.get("/")
@public
def home() -> str:
    group = visitor.current_group()
    # Sets the cookie again, so that it lasts as long as the family keeps playing.
    session.permanent = True
    joined = (links.latest_game(link) for link in visitor.my_links() if link.game_id)
    guest_at = {game.id: game for game in joined if game and game.group is not group}
    playing = history.games_in_progress(group, size=SHOWN_AT_HOME).games if group else []
    under_way = (game for game in [*guest_at.values(), *playing] if not game.finished)
    return render_template(
        "scoring/start/home.html",
        group=group,
        has_scored=len(session.get("links", ())) > bool(group) or (group and group.last_played_at),
        playing=playing,
        last=history.finished_games(group, size=1).games if group else [],
        joined=list(guest_at.values())[:SHOWN_AT_HOME],
        # In mid-game, the big button must lead back to the game, and not start another.
        current=next((game for game in under_way if now() - game.created_at < AN_EVENING), None),
        rules=last_rules(group),
        choice=usual_choice(group),
    )


@blueprint.get("/api/usual-rules")
@public
def usual_rules() -> dict[str, str]:
    """Returns the name of the group's default rules, so a start page can tell if it is stale."""
    return {"name": last_rules(visitor.current_group()).name}


def _posted_sides(group: Group) -> list[Side]:
    """Returns the sides that the home page's Start button posted, or two unnamed pairs."""
    if not (posted := read_json((request.form.get("sides") or "[]").encode())):
        return [Side(("", "")), Side(("", ""))]
    sides = read_description({"sides": posted}).sides
    # The page may be from before a player was renamed.
    players = by_other_name(group.id) | {each.name_key: each for each in all_players(group)}

    def current_name(name: str) -> str:
        return players[key].name if (key := name_key(name)) in players else name

    return [Side(tuple(map(current_name, side.players)), side.name) for side in sides]


@blueprint.post("/games")
@public
@adds
def quick_game() -> ResponseReturnValue:
    group = visitor.own_group()
    game = _start(group, Description(last_rules(group), _posted_sides(group)))
    return to_scoreboard(game)


@blueprint.route("/games/new", methods=["GET", "POST"])
@public
@adds
def new_game() -> ResponseReturnValue:
    group = visitor.current_group()
    offered = offered_rules(group)
    last = {"rules": request.args["rules"]} if "rules" in request.args else None
    last = last or usual_choice(group)
    players = active_players(group) if group else []
    form = with_seats(NewGameForm, MAX_SEATS, players)(
        data=last if last.get("rules") in offered else {}
    )
    form.rules.choices = {key: rules.name for key, rules in offered.items()}
    if form.validate_on_submit():
        count, size = map(int, form.seating.data.split("x"))
        sizes = [size] * count
        with showing_refusals(form):
            rules = with_options(offered[form.rules.data], form.choice())
            new = Description(rules, form.sides(sizes), first_dealer=form.dealer(sizes))
            with form.refusals_at_seats(sizes):
                game = _start(visitor.own_group(), new, form.choice())
            return to_scoreboard(game)
    usual = {"rules": last_rules(group), "choice": usual_choice(group)}
    return new_game_page(form, offered, group=group, **usual), status_of(form)


def new_game_page(form: NewGameForm, offered: Mapping[str, Rules], **context: Any) -> str:
    summaries = {key: summary_of(rules) for key, rules in offered.items()}
    return render_template(
        "scoring/start/new_game.html", form=form, offered=offered, summaries=summaries, **context
    )
