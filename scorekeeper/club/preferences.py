"""Scores a seating, by giving a cost to each pairing and each seat. The lowest total is best."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from scorekeeper.club.room import Pair, Seating, Shape, Wishes

# The costs, from least to most important. Each outweighs any number of the one before it.
(
    MET,
    LATELY,
    OPPOSED_AGAIN,
    OPPOSED_THRICE,
    PARTNERED_AGAIN,
    ALONE_OUT_OF_TURN,
    RESTED_AGAIN,
    COUPLE_PARTED,
    MOVED,
    REST_OUT_OF_TURN,
) = (100_000**rank for rank in range(10))
# A cost of FIRM or more is never accepted in order to improve a later game.
FIRM = PARTNERED_AGAIN
# A partner from a recent night costs more than an opponent from one.
PARTNER_LATELY = 10 * LATELY
RESTING, ALONE, PAIRED = range(3)


class Preferences:
    """The cost, in the next game, of each pair as partners or as opponents, and of each seat.

    `tonight` holds the games so far, and `lately` those of earlier nights, the last night first.
    """

    def __init__(
        self,
        players: Sequence[int],
        shapes: Sequence[Shape],
        wishes: Wishes,
        tonight: Sequence[Seating],
        lately: Sequence[Sequence[Seating]],
    ) -> None:
        self.players = players
        self.partner = {player: dict.fromkeys(players, 0) for player in players}
        self.opponent = {player: dict.fromkeys(players, 0) for player in players}
        # Indexed by the size of the player's side: RESTING, ALONE or PAIRED.
        self.seat = {player: dict.fromkeys((RESTING, ALONE, PAIRED), 0) for player in players}
        self.couples = [(min(pair), max(pair)) for pair in wishes.couples if self._here(pair)]
        self.staying = {p: table for p, table in wishes.staying.items() if p in self.seat}
        self.partnered = Counter(pair for game in tonight for pair in game.partners())
        self.opposed = Counter(pair for game in tonight for pair in game.opponents())
        # Each player's rests so far, or games played alone: whichever this game requires.
        self.turns: dict[int, int] = {}

        self._vary_tonight(tonight)
        self._vary_lately(lately)
        self._share_turns(shapes, tonight)
        self._keep_couples()
        self._keep_tables()

    def cost(self, seating: Seating) -> int:
        sides = [side for table in seating.tables.values() for side in table]
        return (
            sum(self.partner[one][other] for one, other in seating.partners())
            + sum(self.opponent[one][other] for one, other in seating.opponents())
            + sum(self.seat[player][len(side)] for side in sides for player in side)
            + sum(self.seat[player][RESTING] for player in seating.resting)
        )

    def _here(self, pair: Pair) -> bool:
        return pair[0] in self.seat and pair[1] in self.seat

    def _charge(self, pair: Pair, *, partners: int = 0, opponents: int = 0) -> None:
        """Adds to a pair's cost as partners or as opponents, unless one of the two is absent."""
        if self._here(pair):
            for one, other in (pair, pair[::-1]):
                self.partner[one][other] += partners
                self.opponent[one][other] += opponents

    def _prefer_a_partner(self, player: int, cost: int) -> None:
        if player in self.seat:
            self.seat[player][RESTING] += cost
            self.seat[player][ALONE] += cost

    def _vary_tonight(self, tonight: Sequence[Seating]) -> None:
        for pair, times in self.partnered.items():
            self._charge(pair, partners=PARTNERED_AGAIN * times**2, opponents=MET)
        for pair, times in self.opposed.items():
            again = OPPOSED_AGAIN if times == 1 else OPPOSED_THRICE * (times - 1) ** 2
            self._charge(pair, partners=MET, opponents=again)
        for game in tonight[-1:]:
            for player in (*game.resting, *game.alone):
                self._prefer_a_partner(player, OPPOSED_AGAIN)
            for player in self.seat.keys() & game.resting:
                self.seat[player][RESTING] += RESTED_AGAIN

    def _vary_lately(self, nights: Sequence[Sequence[Seating]]) -> None:
        for freshness, games in enumerate(reversed(nights), 1):
            for pair in {pair for game in games for pair in game.partners()}:
                self._charge(pair, partners=PARTNER_LATELY * freshness)
            for pair in {pair for game in games for pair in game.opponents()}:
                self._charge(pair, opponents=LATELY * freshness)
            for player in {p for game in games for p in (*game.resting, *game.alone)}:
                self._prefer_a_partner(player, PARTNER_LATELY * freshness)

    def _share_turns(self, shapes: Sequence[Shape], tonight: Sequence[Seating]) -> None:
        """Adds costs that make players take turns at resting or, if none rest, at playing alone."""
        if needed := len(self.players) - sum(map(sum, shapes)):
            # A game missed counts as a rest, so that a late arrival plays at once.
            played = Counter(player for game in tonight for player in game.playing)
            self.turns = {player: len(tonight) - played[player] for player in self.players}
            seat, cost = RESTING, REST_OUT_OF_TURN
        elif needed := sum(shape.count(1) for shape in shapes):
            alone = Counter(player for game in tonight for player in game.alone)
            self.turns = {player: alone[player] for player in self.players}
            seat, cost = ALONE, ALONE_OUT_OF_TURN
        else:
            return
        # Costs are relative to the last player who is due a turn, so any fair choice costs 0.
        due = sorted(self.turns.values())[needed - 1]
        for player, turns in self.turns.items():
            self.seat[player][seat if turns > due else PAIRED] += cost * abs(turns - due)

    def _keep_couples(self) -> None:
        for couple in self.couples:
            for player in couple:
                self.seat[player][ALONE] += COUPLE_PARTED
                for other in self.players:
                    if other not in couple:
                        self._charge((player, other), partners=COUPLE_PARTED)
            # A couple is meant to be partners again, so cancel the cost of that.
            self._charge(couple, partners=-self.partner[couple[0]][couple[1]])

    def _keep_tables(self) -> None:
        """Adds costs for pairs of players who stay at a fixed table all night.

        The costs favour seating two such players together only if their fixed table is the same.
        """
        tables = self.staying
        for one, other in combinations(sorted(self.staying), 2):
            if (one, other) in self.couples and None in (tables[one], tables[other]):
                continue
            if tables[one] is None or tables[other] is None:
                # If both were given the same table, they would meet in every game.
                cost = PARTNERED_AGAIN
            else:
                cost = -MOVED if tables[one] == tables[other] else MOVED
            self._charge((one, other), partners=cost, opponents=cost)
