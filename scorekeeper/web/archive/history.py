"""The pages that list a group's games: all of them, search results, and the deleted ones."""

import re
from urllib.parse import urlencode

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import SelectField, ValidationError

from scorekeeper.store.archive import history
from scorekeeper.store.models.groups import Group
from scorekeeper.store.players import all_players
from scorekeeper.web.access import Role, needs
from scorekeeper.web.days import DayField
from scorekeeper.web.forms import Form, NameField, status_of

blueprint = Blueprint("history", __name__, url_prefix="/groups/<group_id>/games")

# A page of unfinished games is short, so that it never pushes the finished games out of sight.
IN_PROGRESS_SIZE = 6
_PAGES = ("page", "playing")


class SearchForm(Form):
    player = SelectField("Player", default="", validate_choice=False)
    words = NameField("Words in a name, note or place")
    first_day = DayField("From")
    last_day = DayField("Until")
    rules = SelectField("Rules", default="", validate_choice=False)

    def __init__(self, group: Group) -> None:
        super().__init__(request.args)
        # A link made before a merge still finds the player.
        self.known = {str(player.id): player.current for player in all_players(group)}
        if chosen := self.known.get(self.player.data):
            self.player.data = str(chosen.id)
        people = {key: each.name for key, each in self.known.items() if key == str(each.id)}
        self.player.choices = {"": "Anyone", **people}
        names = dict.fromkeys(filter(None, [*history.rules_played(group), self.rules.data]))
        self.rules.choices = {"": "Any rules", **{name: name for name in names}}

    def validate_player(self, field: SelectField) -> None:
        if field.data and field.data not in self.known:
            raise ValidationError("Choose a player from the list.")

    def validate_last_day(self, field: DayField) -> None:
        if field.data and self.first_day.data and field.data < self.first_day.data:
            raise ValidationError('This day is before the one under "From".')

    def search(self) -> history.Search:
        return history.Search(
            player=self.known.get(self.player.data),
            first_day=self.first_day.data,
            last_day=self.last_day.data,
            rules_name=self.rules.data or "",
            words=self.words.data or "",
        )


def _number(name: str) -> int:
    text = request.args.get(name, "1")
    if not re.fullmatch("[1-9][0-9]{0,6}", text):
        abort(404, "There is no such page of games.")
    return int(text)


def _lists(group: Group, search: history.Search) -> dict[str, history.Page | None]:
    """Returns the pages of unfinished and of finished games that the query string asks for.

    When one list is past its first page, the other list is None.
    """
    page, playing = map(_number, _PAGES)
    lists: dict[str, history.Page | None] = {"playing": None, "finished": None}
    if page == 1:
        lists["playing"] = history.find_games(
            group, search, finished=False, number=playing, size=IN_PROGRESS_SIZE
        )
    if page > 1 or playing == 1:
        lists["finished"] = history.find_games(group, search, finished=True, number=page)
    return lists


@blueprint.context_processor
def _paging() -> dict[str, object]:
    def page_address(name: str, number: int) -> str:
        kept = {key: value for key, value in request.args.items() if value and key not in _PAGES}
        query = urlencode(kept | ({name: str(number)} if number > 1 else {}))
        return f"{request.path}?{query}".removesuffix("?")

    return {"page_address": page_address}


@blueprint.get("")
@needs(Role.KEEPER)
def index(group: Group) -> ResponseReturnValue:
    lists, deleted = _lists(group, history.Search()), history.has_deleted_games(group)
    return render_template("archive/history/index.html", group=group, any_deleted=deleted, **lists)


@blueprint.get("/find")
@needs(Role.KEEPER)
def find(group: Group) -> ResponseReturnValue:
    form = SearchForm(group)
    asked = any(field.name in request.args for field in form) and form.validate()
    lists = _lists(group, form.search()) if asked else {}
    page = render_template("archive/history/find.html", group=group, form=form, **lists)
    return page, status_of(form)


@blueprint.get("/deleted")
@needs(Role.KEEPER)
def deleted(group: Group) -> ResponseReturnValue:
    found = history.deleted_games(group, _number("page"))
    return render_template("archive/history/deleted.html", group=group, deleted=found)
