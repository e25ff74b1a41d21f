"""The pages for typing in a game that was scored on paper."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from wtforms import SelectField

from scorekeeper.game.archive.paper_game import Column, PaperGame, read_columns
from scorekeeper.game.description import Description, counts_in
from scorekeeper.game.rules import Rules
from scorekeeper.game.standings import score_game
from scorekeeper.game.unlikely import unlikely_names, unlikely_rounds, unlikely_totals
from scorekeeper.game.words import figure
from scorekeeper.limits import MAX_ROUNDS, MAX_SEATS, MAX_SIDES, MIN_SIDES
from scorekeeper.refusal import Refusal
from scorekeeper.store.archive.twins import twin_of
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.players import active_players, all_players
from scorekeeper.store.rules.rule_sets import offered_rules
from scorekeeper.web.access import Role, needs
from scorekeeper.web.days import DayField, could_be_played
from scorekeeper.web.forms import Form, NameField, NoteField, SumField, showing_refusals, status_of
from scorekeeper.web.phrases import day
from scorekeeper.web.questions import ask_if_meant
from scorekeeper.web.repeats import adds, id_of_form
from scorekeeper.web.scoring.repeated_games import add_game_once

blueprint = Blueprint("paper_games", __name__)


@dataclass(frozen=True)
class Shape:
    """How many sides, seats and rounds the paper-game form has boxes for. Buttons add more."""

    sides: int = MIN_SIDES
    seats: int = 2
    rounds: int = 4


LARGEST = Shape(MAX_SIDES, MAX_SEATS // MIN_SIDES, MAX_ROUNDS)


class PaperForm(Form):
    played_on = DayField("Date", [could_be_played], description="Leave it empty if nobody knows.")
    rules = SelectField("Rules")
    place = NameField("Place")
    note = NoteField("Note")


def _boxes(side: int, kind: str, count: int) -> list[str]:
    return [f"sides.{side}.{kind}.{index}" for index in range(count)]


def _label(side: int, text: str) -> Markup:
    """Returns a box's label with a prefix such as "Side 1,", shown only in the list of errors."""
    return Markup('<span class="of-side">Side {}, </span>{}').format(side + 1, text)


def _form(shape: Shape, offered: dict[str, Rules], **first: Any) -> PaperForm:
    fields: dict[str, Any] = {}
    for side in range(shape.sides):
        for place, box in enumerate(_boxes(side, "players", shape.seats)):
            fields[box] = NameField(_label(side, "Partner" if place else "Player"))
        for number, box in enumerate(_boxes(side, "rounds", shape.rounds), 1):
            fields[box] = SumField(_label(side, f"Round {number}"))
        fields[f"sides.{side}.final"] = SumField(_label(side, "Final total"))
    form: PaperForm = type("PaperForm", (PaperForm,), fields)(data=first)
    form.rules.choices = {key: rules.name for key, rules in offered.items()}
    return form


def _sent_shape() -> Shape:
    def count(box: str, least: int, most: int) -> int:
        return max([least, *(n + 1 for n in range(most) if box.format(n) in request.form)])

    usual = Shape()
    sent = Shape(
        count("sides.{}.final", usual.sides, LARGEST.sides),
        count("sides.0.players.{}", usual.seats, LARGEST.seats),
        count("sides.0.rounds.{}", usual.rounds, LARGEST.rounds),
    )
    if (more := request.form.get("more", "")) in vars(sent):
        return replace(sent, **{more: min(getattr(sent, more) + 1, getattr(LARGEST, more))})
    return sent


def _columns(form: PaperForm, shape: Shape) -> list[Column]:
    return [
        Column(
            [form[box].data for box in _boxes(side, "players", shape.seats)],
            [form[box].data for box in _boxes(side, "rounds", shape.rounds)],
            form[f"sides.{side}.final"].data,
        )
        for side in range(shape.sides)
    ]


def _new_game(form: PaperForm, paper: PaperGame, rules: Rules) -> Description:
    by_the_rules = score_game(rules, [0] * len(paper.sides), paper.rounds).finished
    return Description(
        rules,
        paper.sides,
        counts_in(paper.rounds),
        played_on=form.played_on.data,
        place=form.place.data or "",
        note=form.note.data or "",
        ended=paper.final_only or not by_the_rules,
        final_only=paper.final_only,
    )


def _called(game: Game) -> str:
    scores = map("{} {}".format, game.names, map(figure, game.totals))
    when = f"the game of {day(game.played_on)}" if game.played_on else "an undated game"
    return f"{when} ({', '.join(scores)})"


def _unless_deleted(game: Game) -> str:
    return "" if game.deleted else _called(game)


def _unlikely(group: Group, form: PaperForm, new: Description) -> Iterator[Refusal]:
    def typed(kind: str) -> dict[str, Any]:
        return {box: x for box, x in form.data.items() if kind in box and x not in (None, "")}

    yield from unlikely_names(typed(".players."), (player.name for player in all_players(group)))
    if new.final_only:
        yield from unlikely_totals(new.rules, typed(".final"))
    yield from unlikely_rounds(new.rules, typed(".rounds."))
    if twin := twin_of(group, new):
        yield Refusal(f"This looks like {_called(twin)}, which is here already.")


def _save(group: Group, form: PaperForm, new: Description) -> Game:
    def question() -> None:
        ask_if_meant(list(_unlikely(group, form, new)))

    return add_game_once(group, new, id_of_form(group.id), _unless_deleted, question)


def _page(group: Group, form: PaperForm, shape: Shape, saved: Game | None = None) -> str:
    return render_template(
        "archive/paper_games/new.html",
        group=group,
        form=form,
        shape=shape,
        largest=LARGEST,
        known=active_players(group),
        saved=saved,
    )


@blueprint.route("/groups/<group_id>/paper-game", methods=["GET", "POST"])
@needs(Role.KEEPER)
@adds
def new(group: Group) -> ResponseReturnValue:
    shape, offered = _sent_shape(), offered_rules(group)
    form = _form(shape, offered, rules=group.last_choice.get("rules"))
    if "more" not in request.form and form.validate_on_submit():
        with showing_refusals(form):
            paper = read_columns(_columns(form, shape))
            try:
                game = _save(group, form, _new_game(form, paper, offered[form.rules.data]))
            except Refusal as refusal:
                refusal.field = paper.boxes.get(refusal.field, refusal.field)
                raise
            return redirect(url_for("paper_games.saved", game_id=game.id), 303)
    return _page(group, form, shape), status_of(form)


@blueprint.get("/games/<game_id>/next-paper-game")
@needs(Role.KEEPER)
def saved(game: Game) -> ResponseReturnValue:
    """Shows the game just saved, and a form for the next with the same players and rules."""
    sides, offered, usual = game.sides, offered_rules(game.group), Shape()
    seats = max(usual.seats, *(len(side.players) for side in sides))
    rounds = max(usual.rounds, game.next_round - 1)
    shape = Shape(len(sides), min(seats, LARGEST.seats), rounds)
    names = {
        f"sides.{index}.players.{place}": name
        for index, side in enumerate(sides)
        for place, name in enumerate(side.players)
    }
    rules = next((key for key, each in offered.items() if each == game.rules), None)
    return _page(game.group, _form(shape, offered, rules=rules, **names), shape, game)
