"""Loads stored games as `Description` objects, and finds games by uid."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import aliased

from scorekeeper.game.description import FACTS, Count, Description
from scorekeeper.game.table import Side
from scorekeeper.store.bulk import GAMES_AT_ONCE
from scorekeeper.store.database import db, new_id
from scorekeeper.store.models.games import Amendment, Game, Revision, Seat
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.rules.stored_rules import rules_from_text
from scorekeeper.store.scoring.sheets import stored_tally

_earlier = aliased(Game)
_AFTER = (
    select(_earlier.uid)
    .where(_earlier.series_id == Game.series_id, _earlier.series_number < Game.series_number)
    .order_by(_earlier.series_number.desc())
    .limit(1)
    .scalar_subquery()
)
_GAMES = select(
    Game.id,
    Game.rules_text,
    Game.team_names,
    Game.changed_earlier,
    _AFTER.label("after"),
    *(getattr(Game, name) for name in FACTS),
)


def id_at_home(group: Group, uid: str) -> str:
    """Derives a game's id in this database from its group and its uid.

    Release 1.0.0 did not store the uid that a phone sent, so games saved by that release can be
    found only by this id.
    """
    return hashlib.sha256(f"{group.id} {uid}".encode()).hexdigest()[: len(new_id())]


def find_ids(group: Group, uids: Collection[str]) -> dict[str, str]:
    """Maps each of these uids to its game's id, if the group has that game, even deleted."""
    found: dict[str, str] = {}
    wanted = list(uids)
    own = select(Game.uid, Game.id).where(Game.group_id == group.id)
    for start in range(0, len(wanted), GAMES_AT_ONCE):
        sent = {id_at_home(group, uid): uid for uid in wanted[start : start + GAMES_AT_ONCE]}
        by_address = db.session.execute(own.where(Game.id.in_(sent)))
        found |= {sent[game_id]: game_id for _, game_id in by_address}
        by_uid = db.session.execute(own.where(Game.uid.in_(sent.values())))
        found |= {row.uid: row.id for row in by_uid}
    return found


def find_game(group: Group, uid: str) -> Game | None:
    """Returns the group's game with this uid, even if it is deleted."""
    game_id = find_ids(group, [uid]).get(uid)
    return db.session.get(Game, game_id) if game_id else None


def standing_counts(revisions: Iterable[Any]) -> list[Count]:
    """Returns the current count for each round and side, from a game's revisions."""
    places = defaultdict(list)
    for revision in revisions:
        places[revision.round, revision.side].append(revision)
    counts = []
    for place, saves in sorted(places.items()):
        last = max(saves, key=lambda save: save.number or 0)
        if last.number:
            aliases = [save.operation for save in saves if save.same_as == last.operation]
            seen = {name for save in saves for name in (save.operation, *(save.earlier or ()))}
            earlier = sorted(seen - {last.operation, *aliases})
            tally = stored_tally(last.tally)
            counts.append(Count(*place, tally, last.deal, last.operation, earlier, aliases))
    return counts


def last_changes(
    amendments: Iterable[Any], earlier: Mapping[str, str] | None
) -> dict[str, datetime]:
    """Returns when each kind of amendment was last made to a game.

    `earlier` maps kinds to ISO timestamps, for changes made before the game was copied to this
    group.
    """
    times = [(datetime.fromisoformat(at), kind) for kind, at in (earlier or {}).items()]
    # Handing in totals also ends a game.
    times += [(each.at, "ended" if each.kind == "totals" else each.kind) for each in amendments]
    return {kind: at for at, kind in sorted(times)}


def _by_game(query: Any, game_id: Any, ids: Sequence[str]) -> defaultdict[str, list[Any]]:
    found = defaultdict(list)
    for row in db.session.execute(query.where(game_id.in_(ids))):
        found[row.game_id].append(row)
    return found


def describe_all(ids: Sequence[str]) -> Iterator[tuple[str, Description]]:
    """Yields each game's id and description, in no set order, with a few queries per batch."""
    for start in range(0, len(ids), GAMES_AT_ONCE):
        batch = ids[start : start + GAMES_AT_ONCE]
        seated = select(Seat.game_id, Seat.side, Player).outerjoin(Player).order_by(Seat.place)
        seats = _by_game(seated, Seat.game_id, batch)
        saved = select(*Revision.__table__.c).order_by(Revision.id)
        saves = _by_game(saved, Revision.game_id, batch)
        amended = select(Amendment.game_id, Amendment.kind, Amendment.at)
        changes = _by_game(amended, Amendment.game_id, batch)
        for game in db.session.execute(_GAMES.where(Game.id.in_(batch))).all():
            players: list[list[str]] = [[] for _ in game.team_names]
            for _, side, player in seats[game.id]:
                players[side].append(player.current.name if player else "")
            description = Description(
                rules_from_text(game.rules_text),
                tuple(map(Side, map(tuple, players), game.team_names)),
                standing_counts(saves[game.id]),
                game.after or "",
                last_changes(changes[game.id], game.changed_earlier),
                **{name: getattr(game, name) for name in FACTS},
            )
            yield game.id, description


def describe(game: Game) -> Description:
    return dict(describe_all([game.id]))[game.id]
