"""Collects the scores of a club night's tables.

Players either scan their score sheet's QR code and score on a phone, or hand in totals on paper.
"""

from collections.abc import Sequence

from sqlalchemy import select

from scorekeeper.game.tally import Tally
from scorekeeper.game.words import figure, listed
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, writing
from scorekeeper.store.links import game_link
from scorekeeper.store.models.games import Game, Revision
from scorekeeper.store.models.groups import Link, Role
from scorekeeper.store.models.nights import Night, NightTable
from scorekeeper.store.scoring.entries import Save
from scorekeeper.store.scoring.final_totals import replace_counts
from scorekeeper.store.scoring.handed_in import IS_LATE, disagreements, totals_stand
from scorekeeper.store.scoring.sheets import entries_of, entry_at


class SeatsChanged(Refusal):
    """Raised when a table's players have changed since the form for its totals was shown."""


def games_by_table(night: Night, number: int) -> dict[int, Game]:
    """Maps table numbers to their `Game` for game `number` of a night. Skips deleted games."""
    query = select(NightTable.table_number, Game).join(Game, NightTable.game_id == Game.id)
    query = query.where(NightTable.night_id == night.id, NightTable.game_number == number)
    rows = db.session.execute(query.where(~Game.deleted).order_by(NightTable.table_number))
    return {row.table_number: row.Game for row in rows}


def game_at(night: Night, number: int, table: int) -> Game | None:
    return games_by_table(night, number).get(table)


def scoring_links(night: Night, number: int) -> list[tuple[Game, Link]]:
    """Returns each table's game, in order, with a link that can score only that game."""
    with writing(night.group_id):
        games = games_by_table(night, number).values()
        return [(game, game_link(game, Role.PLAYER)) for game in games]


def disputed_tables(night: Night) -> list[tuple[NightTable, Game, dict[int, int]]]:
    """Returns the tables where a phone's count disagrees with the totals handed in on paper.

    Each comes with its game, and with the phone's total for each side that differs.
    """
    late = select(Revision.id).where(Revision.game_id == Game.id, IS_LATE).exists()
    query = select(NightTable, Game).join(Game, NightTable.game_id == Game.id)
    query = query.where(NightTable.night_id == night.id, ~Game.deleted, late)
    rows = db.session.execute(query.order_by(NightTable.game_number, NightTable.table_number))
    return [
        (table, game, counted) for table, game in rows.all() if (counted := disagreements(game))
    ]


def seats_of(game: Game) -> str:
    """Returns a game's id and seating as a string, which `hand_in` compares to detect a change."""
    return " ".join([game.id, *(f"{seat.side}:{seat.player_id}" for seat in game.seats)])


def hand_in(
    game: Game, totals: Sequence[int], seen_version: int, phone: str, seen_seats: str = ""
) -> None:
    """Finishes a game with the totals from its paper score sheet, replacing any rounds entered.

    One undo brings those rounds back. `seen_seats` and `seen_version` are the game's `seats_of` and
    version when the form was loaded. Raises Refusal if the players or score have changed since.
    """
    with writing(game.group_id):
        if seen_seats and seen_seats != seats_of(game):
            raise SeatsChanged(
                "The players at this table have changed since this page was opened. "
                "Check each total against the names, and save again."
            )
        if game.finished and game.next_round > 1 and list(totals) == game.totals:
            # The same totals again settle a disagreement, but only one that the sender saw.
            if not totals_stand(game) or (game.version == seen_version and disagreements(game)):
                replace_counts(game, [], phone, ended=game.ended, final_only=game.final_only)
            return
        entries = entries_of(game)
        if game.version != seen_version and any(e.tally for row in entries for e in row):
            raise Refusal(
                f"This table was scored meanwhile: {listed(map(figure, game.totals))}. "
                "Save again to put your totals in their place."
            )
        one_round = game.rules.end.rounds == 1 and game.rules.end.tie == "stands"
        # In a one-round game, a side's itemised count is kept if it matches the paper.
        counted = game.totals if one_round and len(entries) == 1 else None
        saves = []
        for number in range(max(len(entries), 1), 0, -1):
            for side, total in enumerate(totals):
                stored = entry_at(entries, number, side)
                tally = Tally(total=total) if number == 1 else None
                save = Save(number, side, "", stored.revision, tally)
                agreed = stored.tally and counted and counted[side] == total
                if not agreed and not save.agrees_with(stored.tally, None):
                    saves.append(save)
        ended = game.ended or not one_round
        replace_counts(game, saves, phone, ended=ended, final_only=not one_round)
