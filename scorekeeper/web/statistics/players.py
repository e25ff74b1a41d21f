"""The list of players, a player's page, and renaming, retiring, merging and deleting."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectField

from scorekeeper.game.unlikely import unlikely_names
from scorekeeper.printing.chart import Chart, line_chart
from scorekeeper.refusal import Refusal
from scorekeeper.store import players
from scorekeeper.store.club.double_seats import played_at_once
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.statistics.careers import Career, career_of, everyone_in
from scorekeeper.store.statistics.running_totals import FORM_GAMES
from scorekeeper.store.unused_players import delete_player, deleted_games_of, why_kept
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms import Form, NameField, showing_refusals, status_of
from scorekeeper.web.phrases import day
from scorekeeper.web.questions import ask_if_meant
from scorekeeper.web.repeats import Shown, editing, edits, sets
from scorekeeper.web.statistics.one_at_a_time import one_at_a_time

blueprint = Blueprint("players", __name__, url_prefix="/groups/<group_id>/players")

# How many partners, and how many opponents, a player's page lists until all are asked for.
PEOPLE_SHOWN = 12


class RenameForm(Form):
    shown = Shown()
    name = NameField("Name", description="It changes in every game, old and new.")


class MergeForm(Form):
    into = SelectField("The same person as", validate_choice=False)


def _to_page(player: Player) -> ResponseReturnValue:
    return redirect(url_for(".show", group_id=player.group_id, player_id=player.current.id), 303)


@blueprint.get("")
@needs(Role.KEEPER)
def index(group: Group) -> str:
    return render_template(
        "statistics/players/index.html", group=group, everyone=everyone_in(group)
    )


def _form_chart(career: Career) -> Chart | None:
    if len(career.form) < 2:
        return None
    title = f"Percentage won of the last {FORM_GAMES} games"
    games = [str(each.number) for each in career.form]
    series = [(title, [each.percent for each in career.form])]
    return line_chart(title, "Game", games, series, up_to=100, write="{:.0f}%".format)


@blueprint.get("/<int:player_id>")
@needs(Role.KEEPER)
def show(group: Group, player: Player) -> ResponseReturnValue:
    if player.merged_into_id:
        return _to_page(player)
    with one_at_a_time(group):
        career = career_of(group, player, request.args.get("rules", ""))
        return render_template(
            "statistics/players/show.html",
            group=group,
            player=player,
            career=career,
            form_games=FORM_GAMES,
            most_met=None if request.args.get("all") else PEOPLE_SHOWN,
            form_chart=_form_chart(career),
        )


def _question_name(group: Group, player: Player, name: str) -> None:
    if name != player.name:
        others = (each.name for each in players.all_players(group) if each is not player)
        ask_if_meant(list(unlikely_names({"name": name}, others)))


def _question_merge(group: Group, player: Player, into: Player) -> None:
    if at_once := played_at_once(group, player, into):
        night, number = at_once
        both = f"{player.name} and {into.name} sat at different tables"
        ask_if_meant([Refusal(f"{both} in game {number} on {day(night.held_on)}.", "into")])


def _change_page(group: Group, player: Player, **given: Any) -> ResponseReturnValue:
    rename_form = given.pop("rename_form", None) or RenameForm(formdata=None, obj=player)
    merge_form = given.pop("merge_form", None) or MergeForm(formdata=None)
    others = [p for p in players.all_players(group) if p is not player and not p.merged_into_id]
    merge_form.into.choices = {"": "Choose a player", **{str(p.id): p.name for p in others}}
    page = render_template(
        "statistics/players/change.html",
        group=group,
        player=player,
        rename_form=rename_form,
        merge_form=merge_form,
        others=others,
        kept_because=why_kept(player),
        deleted_games=deleted_games_of(player),
        merged=players.merged_into(player),
        **given,
    )
    return page, max(status_of(rename_form), status_of(merge_form))


@blueprint.route("/<int:player_id>/change", methods=["GET", "POST"])
@needs(Role.KEEPER)
@edits
def change(group: Group, player: Player) -> ResponseReturnValue:
    if player.merged_into_id:
        flash(f"{player.name} has been merged into {player.current.name}.")
        return _to_page(player)
    form = RenameForm(obj=player)
    if form.validate_on_submit():
        with showing_refusals(form):
            with editing(group.id, form, lambda: RenameForm(formdata=None, obj=player)):
                _question_name(group, player, form.name.data or "")
                players.rename_player(player, form.name.data or "")
            flash(f"The name is now {player.name}, in every game.")
            return _to_page(player)
    return _change_page(group, player, rename_form=form)


@blueprint.post("/<int:player_id>/retire")
@needs(Role.KEEPER)
@sets
def retire(group: Group, player: Player) -> ResponseReturnValue:
    players.set_retired(player, request.form.get("retired") == "1")
    flash(f"{player.name} {'is retired' if player.retired else 'is playing again'}.")
    return _to_page(player)


@blueprint.post("/<int:player_id>/merge")
@needs(Role.KEEPER)
@sets
def merge(group: Group, player: Player) -> ResponseReturnValue:
    form = MergeForm()
    shared_game = None
    with showing_refusals(form):
        chosen = (each for each in players.all_players(group) if str(each.id) == form.into.data)
        if (into := next(chosen, None)) is None:
            raise Refusal("Choose a player from the list.", "into")
        _question_merge(group, player, into)
        try:
            players.merge_players(player, into)
        except players.SatTogether as refusal:
            shared_game = refusal.game_id
            raise
        flash(f"{player.name}'s games now count for {player.current.name}. You can undo this here.")
        return redirect(url_for(".change", group_id=group.id, player_id=player.current.id), 303)
    return _change_page(group, player, merge_form=form, shared_game=shared_game)


@blueprint.post("/<int:player_id>/unmerge")
@needs(Role.KEEPER)
@sets
def unmerge(group: Group, player: Player) -> ResponseReturnValue:
    players.unmerge_player(player)
    flash(f"{player.name} is a separate player again.")
    return _to_page(player)


@blueprint.post("/<int:number>/delete")
@needs(Role.KEEPER)
@sets
def delete(group: Group, number: int) -> ResponseReturnValue:
    """Deletes the player whose id is `number`.

    The route doesn't call it `player_id`, because `@needs` would then answer a second tap with 404.
    """
    if name := delete_player(group, number, request.form.get("name", "")):
        flash(f"{name} has been deleted.")
    return redirect(url_for(".index", group_id=group.id), 303)
