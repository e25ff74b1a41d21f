"""Seats a small room by trying every seating and looking a few games ahead.

With few players, the best seating now can force repeated partners in later games.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

from scorekeeper.club.preferences import FIRM, Preferences
from scorekeeper.club.room import Pair, Seating, Shape, Sides

MOST_PLAYERS = 8
GAMES_AHEAD = 3

Pairs = frozenset[Pair]


def _pairings(players: Sequence[int]) -> Iterator[Sides]:
    if not players:
        yield ()
    for partner in players[1:]:
        for others in _pairings([player for player in players[1:] if player != partner]):
            yield (players[0], partner), *others


def _every_way(players: Sequence[int], shapes: Sequence[Shape]) -> Iterator[tuple[Sides, ...]]:
    if not shapes:
        yield ()
        return
    for table in combinations(players, sum(shapes[0])):
        # Tables of one shape are interchangeable, so try them in only one order.
        if shapes[0] in shapes[1:] and players[0] not in table:
            continue
        alone = [tuple((player,) for player in table)]
        for sides in alone if 1 in shapes[0] else _pairings(table):
            for others in _every_way([p for p in players if p not in table], shapes[1:]):
                yield sides, *others


@dataclass(frozen=True)
class _Option:
    """One way to seat a game, with its cost and the pairs of players that it brings together."""

    seating: Seating
    cost: int
    # Couples are left out, because they are meant to be partners again.
    partners: Pairs
    opponents: Pairs
    # The players who rest or play alone.
    takes_a_turn: frozenset[int]


@dataclass(frozen=True)
class _Night:
    """A night's history, real or imagined: who has met whom, and who rested or played alone."""

    partnered: Pairs
    opposed: Pairs
    opposed_twice: Pairs
    turns: Mapping[int, int]
    just_rested: frozenset[int] = frozenset()

    def after(self, option: _Option) -> "_Night":
        return _Night(
            self.partnered | option.partners,
            self.opposed | option.opponents,
            self.opposed_twice | (self.opposed & option.opponents),
            {player: n + (player in option.takes_a_turn) for player, n in self.turns.items()},
            frozenset(option.seating.resting),
        )

    def without_repeats(self, options: Iterable[_Option], *, opponents_too: bool) -> list[_Option]:
        return [
            option
            for option in options
            if self.partnered.isdisjoint(option.partners)
            and (not opponents_too or self.opposed_twice.isdisjoint(option.opponents))
        ]

    def is_fair(self, option: _Option) -> bool:
        """Returns whether a seating shares out resting and playing alone fairly.

        Nobody may rest in two consecutive games, or be picked while another player has been picked
        fewer times.
        """
        if not self.just_rested.isdisjoint(option.seating.resting):
            return False
        taking = [n for player, n in self.turns.items() if player in option.takes_a_turn]
        spared = [n for player, n in self.turns.items() if player not in option.takes_a_turn]
        return not taking or not spared or max(taking) <= min(spared)

    def can_seat(self, games: int, options: Sequence[_Option], *, opponents_too: bool) -> bool:
        """Returns whether this many more games can be seated without a repeat or an unfair turn."""
        if not games:
            return True
        options = self.without_repeats(options, opponents_too=opponents_too)
        return any(
            self.after(option).can_seat(games - 1, options, opponents_too=opponents_too)
            for option in options
            if self.is_fair(option)
        )


def _options(shapes: Sequence[Shape], wants: Preferences) -> Iterator[_Option]:
    for tables in _every_way(wants.players, shapes):
        playing = Seating(dict(enumerate(tables, 1)))
        resting = tuple(sorted(set(wants.players).difference(playing.playing)))
        seating = Seating(playing.tables, resting)
        yield _Option(
            seating,
            wants.cost(seating),
            frozenset(seating.partners()).difference(wants.couples),
            frozenset(seating.opponents()),
            frozenset((*resting, *seating.alone)),
        )


def _meets_wishes(option: _Option, wants: Preferences) -> bool:
    """Returns whether a seating keeps couples together, and players at their fixed tables."""
    partners, resting = set(option.seating.partners()), set(option.seating.resting)
    together = partners | option.opponents
    settled = sorted(p for p, table in wants.staying.items() if table and p not in resting)
    return all(pair in partners or resting.issuperset(pair) for pair in wants.couples) and all(
        ((one, other) in together) == (wants.staying[one] == wants.staying[other])
        for one, other in combinations(settled, 2)
    )


def _night_so_far(shapes: Sequence[Shape], wants: Preferences) -> _Night:
    turns = wants.turns
    if any(1 in shape for shape in shapes):
        # Couples are never asked to play alone in turn.
        coupled = {player for couple in wants.couples for player in couple}
        turns = {player: taken for player, taken in turns.items() if player not in coupled}
    opposed_twice = frozenset(pair for pair, times in wants.opposed.items() if times > 1)
    return _Night(frozenset(wants.partnered), frozenset(wants.opposed), opposed_twice, turns)


def seat_looking_ahead(shapes: Sequence[Shape], wants: Preferences, chance: Random) -> Seating:
    """Seats a small room so that as many later games as possible can avoid repeated pairings.

    Ties go to the seating with the lowest cost. A penalty of FIRM or more, such as for repeating a
    partner now, is never accepted for the sake of a later game.
    """
    options = list(_options(shapes, wants))
    chance.shuffle(options)
    options.sort(key=lambda option: option.cost)
    best = options[0]
    now = [option for option in options if option.cost // FIRM == best.cost // FIRM]
    later = [option for option in options if _meets_wishes(option, wants)]
    night = _night_so_far(shapes, wants)
    for games in range(GAMES_AHEAD, 0, -1):
        for opponents_too in (True, False):
            for option in night.without_repeats(now, opponents_too=opponents_too):
                if night.after(option).can_seat(games, later, opponents_too=opponents_too):
                    return option.seating
    return best.seating
