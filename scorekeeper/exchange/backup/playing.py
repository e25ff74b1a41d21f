"""Converts games played on the screen between their database rows and a backup's records."""

import json
import secrets
from typing import Annotated, Any, Literal

from pydantic import Field, Strict

from scorekeeper.exchange.backup.records import Record, RulesAt
from scorekeeper.game.computer.levels import LEVELS
from scorekeeper.game.files.fields import Label, Moment, Name, RoundNumber, Small, Uid
from scorekeeper.game.playing.cut import CUT_RANKS
from scorekeeper.game.playing.game import Game, LoneRound, Setup, replay
from scorekeeper.game.playing.given_deals import check_deal
from scorekeeper.game.playing.unplayed import check_table
from scorekeeper.limits import MAX_POINTS, MAX_ROUNDS, MAX_SEATS, MAX_TABLE_MOVES
from scorekeeper.refusal import Refusal
from scorekeeper.store.bulk import Row
from scorekeeper.store.links import new_token
from scorekeeper.store.playing import seating
from scorekeeper.store.playing.replays import as_lines, deals_from
from scorekeeper.store.rules.stored_rules import rules_from_text

# A round's cards: each seat's piles, the upcard and the stock.
DealtCards = Annotated[tuple[list[list[list[str]]], str, list[str]], Strict(False)]
Total = Annotated[int, Field(ge=-MAX_POINTS * MAX_ROUNDS, le=MAX_POINTS * MAX_ROUNDS)]


class Seat(Record):
    name: Name
    level: Literal["", *LEVELS]  # type: ignore[valid-type]
    person: bool


class Practice(Record):
    number: RoundNumber
    totals: list[Total]
    scores: list[Total]
    sent: bool


class Table(Record):
    uid: Uid = ""
    created_at: Moment
    moved_at: Moment
    computer_played: bool
    pace: Literal["slow", "steady", "quick", "instant"]
    sides: Small
    first: Small
    cut_rank: Literal[*CUT_RANKS] | None = None  # type: ignore[valid-type]
    seats: Annotated[list[Seat], Field(max_length=MAX_SEATS)]
    # None where friends are still playing. Rounds past `prepared` are then shuffled afresh.
    shuffle: Label | None
    prepared: list[DealtCards] = Field(default_factory=list, max_length=MAX_ROUNDS)
    rules: RulesAt
    moves: Annotated[list[dict[str, Any]], Field(max_length=MAX_TABLE_MOVES)]
    practice: Practice | None = None


def may_be_copied(row: Row) -> bool:
    """Returns whether a game played on the screen (a `PlayingTable` row) belongs in a backup.

    Lessons and games still waiting for players are left out. A deal sent by a friend is left out
    until it has been played, since the backup would reveal its cards.
    """
    is_secret = row["practice"] and row["practice"]["sent"] and not row["finished"]
    return bool(row["started"] and not row["guided"] and not is_secret)


def record_of(row: Row, rules: int) -> Row:
    """Returns a playing table's backup record, without the secret keys to its seats."""
    seats = [
        {"name": s["name"], "level": s["level"], "person": bool(s["key"])} for s in row["seats"]
    ]
    moves = [json.loads(line) for line in row["moves"].splitlines()]
    values = row | {"seats": seats, "rules": rules, "moves": moves}
    people = sum(bool(seat["key"] or seat["open"]) for seat in row["seats"])
    if people > 1 and not row["finished"]:
        values |= _ended_rounds(row, moves)
    unused = {name for name in ("cut_rank", "practice") if not row[name]}
    return {name: values[name] for name in Table.model_fields if name not in unused}


def _ended_rounds(row: Row, moves: list[dict[str, Any]]) -> Row:
    """Returns the deals and moves of a game's finished rounds, with `shuffle` set to None.

    The shuffle or the current round would reveal the cards of friends who are still playing.
    """
    rules, deals = rules_from_text(row["rules_text"]), deals_from(row["prepared"])
    setup = Setup(rules, len(row["seats"]), row["sides"], row["shuffle"], row["first"], deals)
    ended = replay(setup, moves).rounds
    return {
        "shuffle": None,
        "prepared": [each.deal for each in ended],
        "moves": [move for each in ended for move in each.moves],
    }


def replayed(table: Table, rules_text: str) -> Game:
    """Validates a backup's table, and returns the engine's game after all of its moves."""
    rules, seats, lone = rules_from_text(rules_text), len(table.seats), None
    if any(type(move.get("seat")) is not int for move in table.moves):
        raise Refusal("A move has no seat.")
    if not all(seat.level or seat.person for seat in table.seats):
        raise Refusal("Nobody plays one of the seats.")
    check_table(rules, seats, table.sides)
    deals = deals_from(table.prepared)
    for number, deal in enumerate(deals, table.practice.number if table.practice else 1):
        check_deal(deal, rules, seats, table.sides, number)
    if practice := table.practice:
        if len(deals) != 1 or {len(practice.totals), len(practice.scores)} != {table.sides}:
            raise Refusal("A practice game has one deal, and a total and a score for each side.")
        lone = LoneRound(practice.number, tuple(practice.totals))
    shuffle = table.shuffle or secrets.token_hex(32)
    return replay(Setup(rules, seats, table.sides, shuffle, table.first, deals, lone), table.moves)


def row_of(table: Table, rules_text: str) -> Row:
    """Returns the `PlayingTable` row, without an id, for a backed-up game played on the screen.

    If the game is unfinished, the human players' seats are marked open, so that they can rejoin.
    """
    game = replayed(table, rules_text)
    seats = [
        seating.Seat(
            seat.name,
            seat.level,
            key=new_token() if seat.person else "",
            open=seat.person and not game.over,
            seen=len(game.rounds),
        )
        for seat in table.seats
    ]
    return vars(table) | {
        "invite": new_token(),
        "version": 1,
        "due_at": None,
        "started": True,
        "finished": game.over,
        "guided": False,
        "practice": table.practice.model_dump() if table.practice else None,
        "seats": [seat._asdict() for seat in seats],
        "totals": list(game.standings.totals),
        "operations": [],
        "shuffle": game.setup.shuffle,
        "rules_text": rules_text,
        "moves": as_lines(game.moves),
    }
