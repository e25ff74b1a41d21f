"""Stores new games: a single game that is starting, a rematch, or a batch of imported games."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from sqlalchemy import func, select

from scorekeeper.game.description import Count, Description
from scorekeeper.game.names import tidy_name, tidy_note
from scorekeeper.game.rules import Rules
from scorekeeper.game.table import Side
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, new_id, new_uid, now, writing
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.players import players_named
from scorekeeper.store.rules.stored_rules import rules_to_text
from scorekeeper.store.scoring.descriptions import find_game
from scorekeeper.store.scoring.game_rows import GameRows
from scorekeeper.store.scoring.sheets import note_change
from scorekeeper.zones import local_now


def today() -> date:
    """Returns today's date in the server's time zone. `web.clock.today` gives the visitor's."""
    return local_now().date()


def check_nobody_sits_twice(sides: Sequence[Side], players: Mapping[str, Player]) -> None:
    seated = set()
    for index, side in enumerate(sides):
        for place, name in enumerate(side.players):
            if player := players.get(name):
                if player.current.id in seated:
                    cause = f"{player.current.name} has two seats. For two people, add an initial."
                    raise Refusal(cause, f"sides.{index}.players.{place}")
                seated.add(player.current.id)


class NewGames:
    """Collects new games to store together. `add` scores each, and only `store` takes the lock."""

    def __init__(self, group: Group, phone: str) -> None:
        self.group, self.phone = group, phone
        self.rows: GameRows[str] = GameRows(group.id)
        self.count = 0
        self._began = now()
        self._seatings: dict[tuple[tuple[str, ...], ...], None] = {}
        # Keyed by id(rules). Holding the rules here keeps that id from being reused.
        self._texts: dict[int, tuple[Rules, str]] = {}

    def add(
        self, game: Description, game_id: str | None = None, night_id: str | None = None
    ) -> str:
        """Scores a game and makes its rows. Returns the id that it will have."""
        game_id = game_id or new_id()
        seats = tuple(tuple(side.players) for side in game.sides)
        self._seatings[seats] = None
        if id(game.rules) not in self._texts:
            self._texts[id(game.rules)] = (game.rules, rules_to_text(game.rules))
        row = _game_row(game, game_id) | {
            "night_id": night_id,
            "created_at": self._began + timedelta(microseconds=self.count),
            "rules_text": self._texts[id(game.rules)][1],
        }
        self.rows.add_game(row, seats, game.standings)
        first_save = {"game_id": game_id, "number": 1, "at": self._began, "phone": self.phone}
        for count in game.counts:
            if count.tally or count.deal or count.operation:
                self.rows.add("revisions", first_save | revision_row(count))
        self.count += 1
        return game_id

    def store(self) -> None:
        with writing(self.group.id):
            names = (name for seats in self._seatings for side in seats for name in side)
            players = players_named(self.group, names)
            for seats in self._seatings:
                check_nobody_sits_twice([Side(side) for side in seats], players)
            self.rows.store(players)
            self.group.last_played_at = now()


def add_games(
    group: Group, games: Iterable[Description], phone: str, night_id: str | None = None
) -> list[str]:
    """Stores games in the order given, and returns their ids."""
    new = NewGames(group, phone)
    ids = [new.add(game, night_id=night_id) for game in games]
    new.store()
    return ids


def _game_row(game: Description, game_id: str) -> dict[str, Any]:
    return game.facts | {
        "id": game_id,
        "uid": game.uid or new_uid(),
        "series_id": game_id,
        "series_number": 1,
        "title": tidy_name(game.title, "title"),
        "place": tidy_name(game.place, "place"),
        "note": tidy_note(game.note, "note"),
        "team_names": [tidy_name(side.name, "name") for side in game.sides],
        "version": 1,
        "changed_earlier": {kind: at.isoformat() for kind, at in game.changed.items()} or None,
    }


def revision_row(count: Count) -> dict[str, Any]:
    """Returns a count as the columns of a revision."""
    return {
        "round": count.round,
        "side": count.side,
        "operation": count.operation or secrets.token_hex(8),
        "tally": count.tally and count.tally.as_data(),
        "deal": dict(count.deal) if count.deal else None,
        "earlier": [*count.earlier, *count.aliases] or None,
    }


def start_game(group: Group, game: Description, phone: str, game_id: str | None = None) -> Game:
    """Stores and returns a new game, or returns the stored game that has the same id or uid."""
    with writing(group.id):
        if game_id and (started := db.session.get(Game, game_id)):
            if started.group_id != group.id:
                raise Refusal("This form has been used already. Open it again.")
            return started
        if game.uid and (started := find_game(group, game.uid)):
            return started
        new = NewGames(group, phone)
        game_id = new.add(game, game_id)
        new.store()
        return db.session.get_one(Game, game_id)


def is_untouched(game_id: str) -> bool:
    """Returns whether this game doesn't exist, or has had no count or change since it began."""
    return db.session.scalar(select(Game.version).where(Game.id == game_id)) in (None, 1)


def rematch_of(game: Game) -> Game | None:
    later = (Game.series_id == game.series_id, Game.series_number > game.series_number)
    query = select(Game).where(*later, ~Game.deleted).order_by(Game.series_number)
    return db.session.scalar(query.limit(1))


def start_rematch(
    game: Game, phone: str, day: date | None = None, rules: Rules | None = None
) -> Game:
    """Starts a game's rematch, with the next player dealing first, or returns the existing one."""
    with writing(game.group_id):
        if game.night_id:
            raise Refusal("A club night's next game is seated from the night's page.")
        if rematch := rematch_of(game):
            return rematch
        series = Game.series_id == game.series_id
        last = db.session.scalars(select(func.max(Game.series_number)).where(series)).one()
        dealer = (game.first_dealer + 1) % max(len(game.seats), len(game.team_names))
        again = Description(
            rules or game.rules,
            game.sides,
            played_on=day or today(),
            first_dealer=dealer,
            place=game.place,
        )
        rematch = start_game(game.group, again, phone)
        rematch.series_id, rematch.series_number = game.series_id, last + 1
        note_change(game)
        return rematch
