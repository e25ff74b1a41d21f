"""Stores changes to a game other than counts. Each keeps the old value, so it can be undone."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import select, update

from scorekeeper.game.description import CHANGES, Description
from scorekeeper.game.names import tidy_name, tidy_note
from scorekeeper.game.rules import Rules
from scorekeeper.game.table import Side
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.games import Amendment, Game, Seat
from scorekeeper.store.players import players_named
from scorekeeper.store.rules.stored_rules import rules_to_text
from scorekeeper.store.scoring.final_totals import can_undo, undo_totals
from scorekeeper.store.scoring.games import check_nobody_sits_twice
from scorekeeper.store.scoring.handed_in import totals_stand
from scorekeeper.store.scoring.sheets import note_change, sheet_of
from scorekeeper.store.scoring.undoing import Overtaken, without_change

KINDS = (*CHANGES, "totals")


def current_value(game: Game, kind: str) -> Any:
    """Returns the part of a game that `kind` names, such as "rules", as amendments store it."""
    if kind == "rules":
        return game.rules.as_data()
    if kind == "seating":
        sides = [
            {"name": name, "players": [s.player_id for s in game.seats if s.side == side]}
            for side, name in enumerate(game.team_names)
        ]
        return {"sides": sides, "first_dealer": game.first_dealer}
    if kind == "details":
        day = game.played_on and game.played_on.isoformat()
        return {"played_on": day, "place": game.place, "note": game.note}
    return getattr(game, kind)


def _apply(game: Game, kind: str, value: Any) -> None:
    if kind == "rules":
        game.rules_text = rules_to_text(Rules.model_validate(value))
    elif kind == "seating":
        game.team_names = [side["name"] for side in value["sides"]]
        game.first_dealer = value["first_dealer"]
        game.seats.clear()
        db.session.flush()
        game.seats.extend(
            Seat(side=index, place=place, player_id=player_id)
            for index, side in enumerate(value["sides"])
            for place, player_id in enumerate(side["players"])
        )
        db.session.flush()
        db.session.expire(game, ["seats"])
    elif kind == "details":
        game.played_on = date.fromisoformat(value["played_on"]) if value["played_on"] else None
        game.place, game.note = value["place"], value["note"]
    else:
        setattr(game, kind, value)


def _amend(game: Game, kind: str, value: Any, phone: str, **when: datetime) -> None:
    with writing(game.group_id):
        before = current_value(game, kind)
        if before != value:
            _apply(game, kind, value)
            change = {"kind": kind, "before": before, "after": value, "phone": phone}
            db.session.add(Amendment(game_id=game.id, **change, **when))
            note_change(game)
            if kind == "deleted":
                # Phones still on an earlier game of the series must hear where "Next game" leads.
                earlier = Game.series_id == game.series_id, Game.series_number < game.series_number
                db.session.execute(update(Game).where(*earlier).values(version=Game.version + 1))


def change_rules(game: Game, rules: Rules, phone: str) -> None:
    _amend(game, "rules", rules.as_data(), phone)


def _seating(game: Game, sides: Sequence[Side], first_dealer: int) -> dict[str, Any]:
    if len(sides) != len(game.team_names):
        raise Refusal("A game keeps its number of sides. Start a new one to change it.")
    players = players_named(game.group, (name for side in sides for name in side.players))
    check_nobody_sits_twice(sides, players)
    # A merged player's seat keeps its original id, so that the merge can still be undone.
    own = {seat.player.current.id: seat.player_id for seat in game.seats if seat.player}
    ids = {name: own.get(player.id, player.id) for name, player in players.items()}
    seated = [
        {"name": tidy_name(side.name), "players": [ids.get(name) for name in side.players]}
        for side in sides
    ]
    return {"sides": seated, "first_dealer": first_dealer}


def change_seating(game: Game, sides: Sequence[Side], first_dealer: int, phone: str) -> None:
    """Changes a game's players, team names and first dealer. Each side keeps its scores."""
    with writing(game.group_id):
        _amend(game, "seating", _seating(game, sides, first_dealer), phone)


def change_details(game: Game, played_on: date | None, place: str, note: str, phone: str) -> None:
    details = {
        "played_on": played_on and played_on.isoformat(),
        "place": tidy_name(place, "place"),
        "note": tidy_note(note, "note"),
    }
    _amend(game, "details", details, phone)


def take_change(game: Game, kind: str, theirs: Description, phone: str) -> None:
    """Copies the part of a game named by `kind`, such as "rules", from the incoming copy `theirs`.

    The amendment is dated when the change was made in that copy.
    """
    with writing(game.group_id):
        data = theirs.as_data()
        if kind == "seating":
            value = _seating(game, theirs.sides, theirs.first_dealer)
        else:
            value = data[kind] if kind in data else {name: data[name] for name in CHANGES[kind]}
        _amend(game, kind, value, phone, at=theirs.changed[kind])


def set_ended(game: Game, ended: bool, phone: str) -> None:
    _amend(game, "ended", ended, phone)


def set_deleted(game: Game, deleted: bool, phone: str) -> None:
    _amend(game, "deleted", deleted, phone)


def set_left(game: Game, side: int, left: bool, phone: str) -> None:
    """Records that a side left the game after its last scored round, or that it has rejoined."""
    with writing(game.group_id):
        lasts = list(game.left_after or [None] * len(game.team_names))
        if not 0 <= side < len(lasts):
            raise Refusal(f"This game's sides run from 0 to {len(lasts) - 1}.", "side")
        if not left:
            lasts[side] = None
        elif lasts[side] is None:
            rounds = enumerate(sheet_of(game).standings.rounds, 1)
            lasts[side] = max((number for number, row in rounds if row[side]), default=0)
        _amend(game, "left_after", _someone_stays(lasts), phone)


def _someone_stays(lasts: list[int | None]) -> list[int | None] | None:
    if None not in lasts:
        raise Refusal("One side must stay. To stop here, end the game early.")
    return None if lasts.count(None) == len(lasts) else lasts


def amendments_of(game: Game) -> list[Amendment]:
    query = select(Amendment).where(Amendment.game_id == game.id).order_by(Amendment.id)
    return list(db.session.scalars(query))


def _value_after_undo(game: Game, undone: Amendment) -> Any:
    values = [undone.before, undone.after, current_value(game, undone.kind)]
    if undone.kind == "ended" and totals_stand(game):
        # If the game were reopened, its final totals would count as round 1.
        raise Overtaken
    if undone.kind == "rules":
        # Mixing parts of two rule sets may give invalid rules, so they are undone only whole.
        before, after, now = map(Rules.model_validate, values)
        return without_change(before, after, now).as_data()
    if undone.kind == "left_after":
        nobody = [None] * len(game.team_names)
        return _someone_stays(without_change(*(each or nobody for each in values)))
    value = without_change(*values)
    if undone.kind == "details":
        return dict.fromkeys(values[2]) | value
    if undone.kind == "seating":
        seated = [player for side in value["sides"] for player in side["players"] if player]
        if len(set(seated)) < len(seated):
            raise Overtaken
    return value


def is_undoable(game: Game, change: Amendment) -> bool:
    """Returns whether an amendment is still in effect, and no later one prevents its undo."""
    try:
        if change.kind == "totals":
            return can_undo(game, change)
        return bool(_value_after_undo(game, change) != current_value(game, change.kind))
    except Refusal:
        return False


def undo_amendment(game: Game, amendment_id: int, phone: str) -> None:
    with writing(game.group_id):
        undone = next((each for each in amendments_of(game) if each.id == amendment_id), None)
        if undone is None:
            raise Refusal("That change is not part of this game.")
        if undone.kind == "totals":
            undo_totals(game, undone, phone)
            return
        _amend(game, undone.kind, _value_after_undo(game, undone), phone)
        seated = [player for side in game.players for player in side if player]
        if len(set(seated)) < len(seated):
            raise Refusal("That would seat one player twice, because two names have been merged.")
