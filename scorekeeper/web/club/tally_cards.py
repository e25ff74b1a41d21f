"""Numbered tally cards: printing a set, and saying who has each card on a night."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms.validators import InputRequired

from scorekeeper.club.tally_cards import card_rows, printed_games
from scorekeeper.game.unlikely import unlikely_names
from scorekeeper.limits import MAX_NIGHT_PLAYERS, MAX_TALLY_GAMES, MIN_NIGHT_PLAYERS
from scorekeeper.refusal import Refusal
from scorekeeper.store.club.nights import last_night
from scorekeeper.store.club.roster import might_come
from scorekeeper.store.club.state import state_of
from scorekeeper.store.club.tally_cards import hand_out_cards, stop_using_cards
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.nights import Night
from scorekeeper.store.players import all_players
from scorekeeper.web.access import Role, needs
from scorekeeper.web.club.forms import tables_choice
from scorekeeper.web.club.night_page import back_to
from scorekeeper.web.forms import Form, NameField, SumField, showing_refusals, status_of
from scorekeeper.web.printing.pdfs import printout
from scorekeeper.web.questions import ask_if_meant
from scorekeeper.web.repeats import Shown, editing, edits, sets

blueprint = Blueprint("tally_cards", __name__)


class CardSetForm(Form):
    """A GET form that selects a set of tally cards by the number of players and the table sizes."""

    players = SumField(
        "How many players?",
        least=MIN_NIGHT_PLAYERS,
        most=MAX_NIGHT_PLAYERS,
        validators=[InputRequired("Type the number of players.")],
    )
    tables = tables_choice()

    @property
    def count(self) -> int:
        return self.players.data or MIN_NIGHT_PLAYERS

    @property
    def fours_only(self) -> bool:
        return bool(self.tables.data == "fours")


class PrintCardsForm(CardSetForm):
    games = SumField(
        "How many games?",
        least=1,
        most=MAX_TALLY_GAMES,
        default=4,
        validators=[InputRequired("Type the number of games.")],
    )


def _defaults_from(night: Night | None) -> dict[str, Any]:
    """Returns the default answers of a CardSetForm, taken from a night."""
    if night is None:
        return {}
    return {"players": night.tally_cards, "tables": "fours" if night.fours_only else "any"}


def _print_page(group: Group, form: PrintCardsForm) -> ResponseReturnValue:
    return render_template("club/tally_cards/print.html", group=group, form=form), status_of(form)


@blueprint.get("/groups/<group_id>/tally-cards")
@needs(Role.KEEPER)
def choose(group: Group) -> ResponseReturnValue:
    return _print_page(group, PrintCardsForm(data=_defaults_from(last_night(group))))


@blueprint.get("/groups/<group_id>/tally-cards.pdf")
@needs(Role.KEEPER)
def printed(group: Group) -> ResponseReturnValue:
    if not request.args:
        return redirect(url_for(".choose", group_id=group.id), 303)
    form = PrintCardsForm(request.args)
    if not form.validate():
        return _print_page(group, form)
    games = printed_games(form.count, form.games.data or 1, form.fours_only)
    context = {"group": group, "cards": card_rows(games), "fours_only": form.fours_only}
    return printout("print/tally_cards.html", f"tally cards for {form.count}", **context)


def _holders_form(night: Night, count: int, **options: Any) -> Form:
    """Returns a form with a box for the name on each of `count` tally cards."""

    class HoldersForm(Form):
        shown = Shown()

    state = state_of(night)
    names = {card: state.people[player].name for player, card in state.cards.items()}
    for card in range(1, count + 1):
        setattr(HoldersForm, f"card{card}", NameField(f"Number {card}", default=names.get(card)))
    return HoldersForm(**options)


def _save_holders(night: Night, cards: CardSetForm, form: Form) -> bool:
    numbers = range(1, cards.count + 1)
    known = (player.name for player in all_players(night.group))
    typed = {f"card{card}": form[f"card{card}"].data or "" for card in numbers}
    if sum(map(bool, typed.values())) < MIN_NIGHT_PLAYERS:
        raise Refusal(f"Type the names on at least {MIN_NIGHT_PLAYERS} cards.")
    ask_if_meant(list(unlikely_names(typed, known)))
    with editing(night.group_id, form, lambda: _holders_form(night, cards.count, formdata=None)):
        names = {card: form[f"card{card}"].data or "" for card in numbers}
        return hand_out_cards(night, cards.count, cards.fours_only, names)


@blueprint.route("/nights/<night_id>/cards", methods=["GET", "POST"])
@needs(Role.KEEPER)
@edits
def holders(night: Night) -> ResponseReturnValue:
    """Asks which set of tally cards is in use, and then for the name on each card."""
    is_chosen = "players" in request.args
    cards = CardSetForm(request.args if is_chosen else None, data=_defaults_from(night))
    is_known = cards.validate() if is_chosen else night.tally_cards and "set" not in request.args
    if not is_known:
        page = render_template("club/tally_cards/set.html", night=night, form=cards)
        return page, status_of(cards)
    form = _holders_form(night, cards.count)
    if form.validate_on_submit():
        with showing_refusals(form):
            return back_to(night, seated_again=_save_holders(night, cards, form))
    context = {"night": night, "cards": cards, "form": form, "known": might_come(state_of(night))}
    return render_template("club/tally_cards/holders.html", **context), status_of(form)


@blueprint.post("/nights/<night_id>/cards/stop")
@needs(Role.KEEPER)
@sets
def stop(night: Night) -> ResponseReturnValue:
    return back_to(night, seated_again=stop_using_cards(night))
