"""Lists of a group's games, newest first, and finding games among them."""

import json
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import compress, islice

from sqlalchemy import ColumnElement, Select, String, cast, func, or_, select
from sqlalchemy.orm import selectinload

from scorekeeper.game.names import alphabetical, name_key
from scorekeeper.limits import MAX_SIDES
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game, Seat
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.players import all_players

PAGE_SIZE = 20

Wanted = Sequence[ColumnElement[bool]]

# Undated games come last, from a query of their own. PostgreSQL can't use the index for "DESC NULLS
# LAST", and would sort the whole history for each page.
_DATED, _UNDATED = Game.played_on.is_not(None), Game.played_on.is_(None)
_NEWEST_FIRST = (Game.played_on.desc(), Game.created_at.desc())
# Phones type curly apostrophes, and computers straight ones.
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_NO_TEAMS = [json.dumps([""] * sides) for sides in range(MAX_SIDES + 1)]


@dataclass(frozen=True)
class Page:
    games: list[Game]
    number: int
    more: bool


@dataclass(frozen=True)
class Search:
    """What to search for. A game must match every part that is given. The days are inclusive."""

    player: Player | None = None
    first_day: date | None = None
    last_day: date | None = None
    rules_name: str = ""
    words: str = ""


def _games(*wanted: ColumnElement[bool]) -> Select[Game]:
    return select(Game).where(*wanted).order_by(*_NEWEST_FIRST).options(selectinload(Game.seats))


def _page(wanted: Wanted, number: int, size: int) -> Page:
    skip = (number - 1) * size
    # Fetching one extra game shows whether there is another page, without counting every game.
    games = list(db.session.scalars(_games(*wanted, _DATED).offset(skip).limit(size + 1)))
    if len(games) <= size:
        if games:
            skip = 0
        elif skip:
            skip -= db.session.scalars(select(func.count()).where(*wanted, _DATED)).one()
        undated = _games(*wanted, _UNDATED).offset(max(skip, 0)).limit(size + 1 - len(games))
        games += db.session.scalars(undated)
    return Page(games[:size], number, len(games) > size)


def _kept(group: Group, *, finished: bool) -> Wanted:
    return Game.group_id == group.id, Game.deleted.is_(False), Game.finished.is_(finished)


def games_in_progress(group: Group, number: int = 1, size: int = PAGE_SIZE) -> Page:
    return _page(_kept(group, finished=False), number, size)


def finished_games(group: Group, number: int = 1, size: int = PAGE_SIZE) -> Page:
    return _page(_kept(group, finished=True), number, size)


def _deleted(group: Group) -> Wanted:
    return Game.group_id == group.id, Game.deleted.is_(True)


def deleted_games(group: Group, number: int = 1) -> Page:
    return _page(_deleted(group), number, PAGE_SIZE)


def has_deleted_games(group: Group) -> bool:
    # Sorting in the index's order makes the database use the index instead of scanning the games.
    query = select(Game.finished).where(*_deleted(group)).order_by(Game.finished, Game.played_on)
    return db.session.scalar(query.limit(1)) is not None


def rules_played(group: Group) -> list[str]:
    """Returns the names of the rule sets used in the group's games, including deleted rule sets."""
    kept = (Game.group_id == group.id, Game.deleted.is_(False))
    names = db.session.scalars(select(Game.rules_name).where(*kept).distinct())
    return sorted(names, key=alphabetical)


def find_games(
    group: Group, search: Search, *, finished: bool, number: int = 1, size: int = PAGE_SIZE
) -> Page:
    wanted = list(_kept(group, finished=finished))
    if search.player:
        same = (p for p in all_players(group) if p.current.id == search.player.current.id)
        wanted.append(_seats_one_of(same))
    if search.first_day:
        wanted.append(Game.played_on >= search.first_day)
    if search.last_day:
        wanted.append(Game.played_on <= search.last_day)
    if search.rules_name:
        wanted.append(Game.rules_name == search.rules_name)
    if not (words := _folded(search.words).split()):
        return _page(wanted, number, size)

    with closing(_mentioning(group, words, wanted)) as matches:
        ids = list(islice(matches, (number - 1) * size, number * size + 1))
    games = db.session.scalars(_games(Game.id.in_(ids[:size])))
    return Page(sorted(games, key=lambda game: ids.index(game.id)), number, len(ids) > size)


def _folded(text: str) -> str:
    # Turkish has a dotted and a dotless i, whose capitals fold to neither.
    return name_key(text).translate(_QUOTES).replace("i\u0307", "i").replace("\u0131", "i")


def _seats_one_of(players: Iterable[Player]) -> ColumnElement[bool]:
    # "+ 0" stops SQLite using the index on players, which reads all of a player's seats per game.
    return Game.seats.any((Seat.player_id + 0).in_([player.id for player in players]))


def _naming(word: str, players: Sequence[Player]) -> ColumnElement[bool] | None:
    """Returns a SQL filter for games in which a player's name contains `word`.

    Returns None if no name contains it. Players who were merged match by either name.
    """
    named = {player.current for player in players if word in _folded(player.name)}
    return _seats_one_of(player for player in players if player.current in named) if named else None


def _mentioning(group: Group, words: list[str], wanted: Wanted) -> Generator[str, None, None]:
    """Yields the ids of the games whose names or notes hold every word, newest first.

    Case is ignored in Python, because SQLite folds only ASCII and PostgreSQL folds by its locale.
    """
    players = all_players(group)
    in_seats = {word: seats for word in words if (seats := _naming(word, players)) is not None}

    @lru_cache(maxsize=1024)
    def has_them_all(text: str, teams: str, *seated: bool) -> bool:
        folded = _folded(" ".join([text, *json.loads(teams)]))
        in_names = set(compress(in_seats, seated))
        return all(word in folded or word in in_names for word in words)

    teams = cast(Game.team_names, String)
    written = or_(Game.note != "", Game.place != "", Game.title != "", teams.not_in(_NO_TEAMS))
    text = Game.note + " " + Game.place + " " + Game.title
    texts = select(Game.id, text, teams, *in_seats.values()).where(*wanted)
    if len(in_seats) < len(set(words)):
        texts = texts.where(written)
    for days in (_DATED, _UNDATED):
        query = texts.where(days).order_by(*_NEWEST_FIRST).execution_options(yield_per=1000)
        with db.session.connection().execute(query) as rows:
            yield from (game_id for game_id, *said in rows if has_them_all(*said))
