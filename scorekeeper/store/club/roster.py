"""Records a club night's attendance, fixed partnerships, and players who stay at one table.

Each function that makes a change returns whether it reseated the game waiting to start.
"""

from collections.abc import Collection, Sequence

from scorekeeper.game.names import name_key
from scorekeeper.limits import MAX_NIGHT_PLAYERS
from scorekeeper.refusal import Refusal
from scorekeeper.store.club.seating import changing, earlier_nights, reseat_if_changed
from scorekeeper.store.club.state import NightState, attendees_of, state_of
from scorekeeper.store.database import db
from scorekeeper.store.models.groups import Player
from scorekeeper.store.models.nights import Attendee, Night
from scorekeeper.store.players import all_players, players_named


def might_come(state: NightState) -> list[Player]:
    """Returns the group's active players, and any retired ones who came tonight, by name."""
    came = state.here.union(*(game.places() for game in state.games))
    return state.by_name({p.id for p in state.people.values() if not p.retired} | came)


def came_last_time(night: Night) -> set[int]:
    games = (game for last in earlier_nights(night, 1) for game in state_of(last).played)
    return {player for game in games for player in game.places()}


def absent_namesakes(state: NightState, guests: Sequence[str]) -> list[str]:
    """Returns the names of known players who share a guest's name and aren't marked present."""
    keys = set(map(name_key, guests))
    known = {p.current.id for p in all_players(state.night.group) if p.name_key in keys}
    return [player.name for player in state.by_name(known - state.here)]


def attendee_for(night: Night, player: int) -> Attendee:
    """Returns the player's `Attendee` record for this night, adding one if there is none."""
    if (attendee := db.session.get(Attendee, (night.id, player))) is None:
        attendee = Attendee(night_id=night.id, player_id=player, here=False, keeps_table=False)
        db.session.add(attendee)
    return attendee


def _known(state: NightState, players: Collection[int]) -> set[int]:
    """Returns these players' ids after any merges. Refuses an id that is not in the group."""
    if any(player not in state.people for player in players):
        raise Refusal("One of those players is no longer in the group. Choose again.")
    return {state.people[player].id for player in players}


def mark_attendance(
    night: Night, ticked: Collection[int], were: Collection[int] = (), guests: Sequence[str] = ()
) -> bool:
    """Records arrivals and departures, and adds guests to the group.

    `were` is the player ids that were ticked when the form loaded, and `ticked` is the ids ticked
    when it was submitted. Only the difference is applied, so two organisers don't undo each other's
    changes.
    """
    with changing(night) as before:
        here = _known(before, ticked)
        shown = _known(before, [player for player in were if player in before.people])
        came, left = here - shown, shown - here
        named = players_named(night.group, guests)
        for guest in (named[name].current for name in guests):
            if guest.id in here:
                cause = f"{guest.name} is on the list already. For two people, add an initial."
                raise Refusal(cause, "guests")
            here.add(guest.id)
            came.add(guest.id)
        if (count := len((before.here - left) | came)) > MAX_NIGHT_PLAYERS:
            raise Refusal(f"A night can seat {MAX_NIGHT_PLAYERS} players; this makes {count:,}.")
        for attendee in attendees_of(night):
            if before.people[attendee.player_id].id in left:
                attendee.here = False
        for player in came:
            attendee_for(night, player).here = True
        return reseat_if_changed(before)


def _split_couples(state: NightState, players: set[int]) -> None:
    for each in attendees_of(state.night):
        if each.partner_id and players & _known(state, (each.player_id, each.partner_id)):
            each.partner_id = None


def keep_together(night: Night, one: int, other: int) -> bool:
    with changing(night) as before:
        couple = _known(before, (one, other))
        if len(couple) < 2:
            raise Refusal("Choose two different people.")
        for taken in map(set, before.couples):
            if taken & couple and taken != couple:
                names = " and ".join(player.name for player in before.by_name(taken))
                raise Refusal(f"{names} stay partners already. Let them change partners first.")
        _split_couples(before, couple)
        attendee_for(night, min(couple)).partner_id = max(couple)
        return reseat_if_changed(before)


def let_rotate(night: Night, player: int) -> bool:
    with changing(night) as before:
        _split_couples(before, _known(before, [player]))
        return reseat_if_changed(before)


def keep_table(night: Night, player: int, keeps: bool) -> bool:
    with changing(night) as before:
        (player,) = _known(before, [player])
        for attendee in attendees_of(night):
            if before.people[attendee.player_id].id == player:
                attendee.keeps_table = False
        attendee_for(night, player).keeps_table = keeps
        return reseat_if_changed(before)
