"""Reads a club night's current state.

Players are given as ids. A merged player has the id of the player they were merged into. Once a
table has started, its names and totals are read from its `Game`, so corrections appear at once.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from scorekeeper.club.ranking import Outcome
from scorekeeper.club.room import Pair, Seating, Sides, Wishes
from scorekeeper.game.names import alphabetical
from scorekeeper.game.standings import LeftAfter, leaders_of
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game, Seat
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.models.nights import Attendee, Night, NightPlace, NightTable
from scorekeeper.store.players import all_players

# The current player for each of a group's player ids, including ids that were merged away.
People = Mapping[int, Player]


@dataclass(frozen=True)
class Table:
    """One table in one game of a club night: who sits there, and how their game is going."""

    number: int
    sides: Sides
    # The rest is known once play has started.
    game_id: str = ""
    totals: Sequence[int] = ()
    next_round: int = 1
    finished: bool = False
    deleted: bool = False
    left_after: LeftAfter = None

    @property
    def left(self) -> list[int]:
        """The indexes of the sides that quit before the game ended."""
        return [side for side, last in enumerate(self.left_after or ()) if last is not None]

    @property
    def winners(self) -> tuple[int, ...]:
        return leaders_of(self.totals, self.left_after) if self.counts else ()

    @property
    def playing(self) -> bool:
        return bool(self.game_id) and not self.finished and not self.deleted

    @property
    def scored(self) -> bool:
        return self.next_round > 1 or any(self.totals)

    @property
    def counts(self) -> bool:
        """Whether the table's game counts in the standings: it is finished, with a score."""
        return self.finished and self.scored and not self.deleted


@dataclass(frozen=True)
class NightGame:
    """One game of the night: all the tables that play at the same time."""

    number: int
    tables: Sequence[Table]
    resting: tuple[int, ...]

    @property
    def started(self) -> bool:
        return any(table.game_id for table in self.tables)

    @property
    def seating(self) -> Seating:
        return Seating({t.number: t.sides for t in self.tables if not t.deleted}, self.resting)

    @property
    def fingerprint(self) -> str:
        """A hash of the seating, which a form sends back to say which seating it showed."""
        return hashlib.sha256(repr(self.seating).encode()).hexdigest()[:12]

    def places(self) -> dict[int, tuple[int, int]]:
        """Returns each player's table number and side. A resting player is at table 0."""
        return dict.fromkeys(self.resting, (0, 0)) | {
            player: (number, index)
            for number, sides in self.seating.tables.items()
            for index, side in enumerate(sides)
            for player in side
        }


@dataclass(frozen=True)
class NightState:
    night: Night
    people: People
    here: frozenset[int]
    couples: Sequence[Pair]
    staying: frozenset[int]
    fours_only: bool
    games: Sequence[NightGame]
    # How many tally cards are in the set in use, and each holder's number.
    tally_cards: int | None
    cards: Mapping[int, int]

    @property
    def played(self) -> list[NightGame]:
        return [game for game in self.games if game.started]

    @property
    def waiting(self) -> NightGame | None:
        """The game that is seated and not yet started."""
        return next((game for game in self.games if not game.started), None)

    @property
    def next_number(self) -> int:
        return max((game.number for game in self.played), default=0) + 1

    @property
    def wishes(self) -> Wishes:
        last = {p: at for game in self.played for p, (at, _) in game.places().items() if at}
        return Wishes(self.fours_only, self.couples, {p: last.get(p) for p in self.staying})

    @property
    def without_cards(self) -> frozenset[int]:
        """The players who are here and still need a tally card, if cards are in use."""
        return self.here.difference(self.cards) if self.tally_cards else frozenset()

    @property
    def seating_inputs(self) -> tuple[object, ...]:
        """The data that seating depends on: who is present, seating requests and tally cards."""
        return self.here, self.wishes, self.tally_cards, self.cards

    def game(self, number: int) -> NightGame | None:
        return next((game for game in self.games if game.number == number), None)

    def seats_everyone(self, game: NightGame) -> bool:
        return sorted([*game.seating.playing, *game.resting]) == sorted(self.here)

    def by_name(self, players: Iterable[int]) -> list[Player]:
        return sorted(
            (self.people[player] for player in players), key=lambda p: alphabetical(p.name)
        )


def people_of(group: Group) -> People:
    return {player.id: player.current for player in all_players(group)}


def attendees_of(night: Night) -> list[Attendee]:
    query = select(Attendee).where(Attendee.night_id == night.id).order_by(Attendee.player_id)
    return list(db.session.scalars(query))


def state_of(night: Night) -> NightState:
    people = people_of(night.group)
    attendees = attendees_of(night)
    couples: list[Pair] = []
    coupled: set[int] = set()
    for attendee in attendees:
        if attendee.partner_id:
            one, other = people[attendee.player_id].id, people[attendee.partner_id].id
            # A merge can make a couple one person, or put a person in two couples.
            if one != other and coupled.isdisjoint((one, other)):
                couples.append((one, other))
                coupled |= {one, other}
    return NightState(
        night,
        people,
        frozenset(people[each.player_id].id for each in attendees if each.here),
        couples,
        frozenset(people[each.player_id].id for each in attendees if each.keeps_table),
        night.fours_only,
        games_of(people, Night.id == night.id).get(night.id, []),
        night.tally_cards,
        {people[each.player_id].id: each.card for each in attendees if each.card},
    )


def games_of(people: People, *nights: ColumnElement[bool]) -> dict[str, list[NightGame]]:
    """Returns the games of each night that matches the SQL conditions `nights`, by night id."""
    tables = _started_tables(people, nights)
    places: dict[tuple[str, int], dict[int, dict[int, list[int]]]]
    places = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    query = select(NightPlace).join(Night).where(*nights).order_by(NightPlace.player_id)
    for place in db.session.scalars(query):
        sides = places[place.night_id, place.game_number][place.table_number or 0]
        sides[place.side].append(people[place.player_id].id)

    games = defaultdict(list)
    for key in sorted({*tables, *places}):
        rests = places[key].pop(0, {}).get(0, [])
        seated = tables.get(key) or [
            Table(number, tuple(tuple(sides[side]) for side in sorted(sides)))
            for number, sides in sorted(places[key].items())
        ]
        # A keeper may since have given a resting player somebody's seat.
        playing = {player for table in seated for side in table.sides for player in side}
        resting = tuple(sorted(set(rests) - playing))
        games[key[0]].append(NightGame(key[1], seated, resting))
    return games


def _started_tables(
    people: People, nights: Sequence[ColumnElement[bool]]
) -> dict[tuple[str, int], list[Table]]:
    """Returns the tables at which play has started, by night id and game number.

    It reads columns instead of models, which are too slow for a season's thousands of games.
    """
    chosen = NightTable.night_id.in_(select(Night.id).where(*nights))
    seated = select(Seat.game_id, Seat.side, Seat.player_id).order_by(Seat.place)
    seated = seated.join(NightTable, NightTable.game_id == Seat.game_id).where(chosen)
    players: dict[tuple[str, int], dict[int, None]] = defaultdict(dict)
    for game_id, side, player_id in db.session.execute(seated):
        if player_id:
            players[game_id, side][people[player_id].id] = None

    where = (NightTable.night_id, NightTable.game_number, NightTable.table_number)
    facts = (Game.id, Game.totals, Game.next_round, Game.finished, Game.deleted, Game.left_after)
    query = select(*where, *facts).join(Game, Game.id == NightTable.game_id).where(chosen)
    tables = defaultdict(list)
    for row in db.session.execute(query.order_by(*where)):
        sides = tuple(tuple(players[row.id, side]) for side in range(len(row.totals)))
        progress = (row.totals, row.next_round, row.finished, row.deleted, row.left_after)
        table = Table(row.table_number, sides, row.id, *progress)
        tables[row.night_id, row.game_number].append(table)
    return tables


def outcomes_of(nights: Iterable[Sequence[NightGame]]) -> list[Outcome]:
    return [
        Outcome(night, table.sides, table.totals, table.left)
        for night, games in enumerate(nights)
        for game in games
        for table in game.tables
        if table.counts
    ]


def stamp_of(night: Night) -> str:
    """Returns a hash that changes whenever the night's pages would, and is cheap enough to poll."""
    games = select(func.count(), func.sum(Game.version)).where(Game.night_id == night.id)
    names = select(Player.id, Player.name, Player.merged_into_id).order_by(Player.id)
    names = names.where(Player.group_id == night.group_id)
    facts = (night.version, db.session.execute(games).all(), db.session.execute(names).all())
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
