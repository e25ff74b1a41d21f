"""Infers the discard pile and the next player's hand from this round's moves."""

from math import exp

from scorekeeper.game.computer.expert.outlook import Outlook
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.view import View

# Stands for the first upcard, whose rank is in none of the moves.
UNKNOWN = "?"
# The weight that a clue from a discard, or from a pile left alone, keeps after each turn.
_FADING = 0.85
# Scales the chance of taking the pile for a side that must also reach its minimum.
_TAKES_BEFORE_MELDING = 0.5


class Memory:
    """What this round's moves reveal about the discard pile and the next player's hand."""

    def __init__(self, view: View, terms: Terms) -> None:
        # The next player's seat.
        self.rival = rival = (view["seat"] + 1) % terms.seats
        # The discard pile's ranks, with the top one last.
        self.pile = pile = [UNKNOWN]
        # What the next player took with the pile and has not played.
        self.known: dict[str, int] = {}
        # By rank, the turn on which the next player last discarded it, or left it on the pile.
        self.thrown: dict[str, int] = {}
        self.passed: dict[str, int] = {}
        self.turns = 0
        # Whether that player has taken the pile with a pair that it could have melded before.
        self.holds_back = False
        self._laid: dict[str, int] = {}
        for move in view["moves"]:
            kind = move["do"]
            if move["seat"] == rival:
                self._watch(move, terms)
            if kind == "discard":
                pile.append(terms.melds_as[move["card"]])
            elif kind == "take":
                del pile[-terms.pickup :]

    def _watch(self, move: View, terms: Terms) -> None:
        kind, known = move["do"], self.known
        if kind == "draw":
            self.turns += 1
            if len(self.pile) > 2:
                self.passed[self.pile[-1]] = self.turns
        elif kind == "discard":
            rank = terms.melds_as[move["card"]]
            self.thrown[rank] = self.turns
            if known.get(rank):
                known[rank] -= 1
        elif kind == "take":
            self.turns += 1
            kept = len(move["melds"][0]["cards"]) < 2 or self.pile[-1] in self._laid
            self.holds_back |= kept and not terms.take_onto_meld
            for rank in self.pile[-terms.pickup : -1]:
                known[rank] = known.get(rank, 0) + 1
        for lay in move.get("melds", ()):
            self._laid[lay["rank"]] = self.turns
            if known.get(lay["rank"]):
                known[lay["rank"]] = max(known[lay["rank"]] - len(lay["cards"]), 0)

    def take_chances(self, outlook: Outlook) -> dict[str, float]:
        """Maps each rank to the chance that discarding it lets the next player take the pile."""
        weights, terms = outlook.weights, outlook.terms
        seat = outlook.view["seats"][self.rival]
        side = outlook.sides[seat["side"]]
        if not terms.pickup or not (side.has_melded or terms.take_before_melding):
            return dict.fromkeys(outlook.unseen, 0.0)
        shares = {}
        for rank, unseen in outlook.unseen.items():
            share = float(max(unseen - self.pile.count(rank), 0))
            if rank in side.open:
                share *= weights.holds_open_seen if self.holds_back else weights.holds_open
            for when, left in (
                (self.thrown, weights.holds_thrown),
                (self.passed, weights.holds_passed),
            ):
                if rank in when:
                    share *= 1 - (1 - left) * _FADING ** (self.turns - when[rank])
            shares[rank] = share
        # An empty hand is about to become a whole new pile.
        size = seat["hand"] or terms.piles[terms.next_pile(seat["waiting"])]
        unknown = max(size - sum(n for rank, n in self.known.items() if rank != UNKNOWN), 0)
        per_share = unknown / (sum(shares.values()) + terms.decks * 4)
        able = 1 if side.has_melded else _TAKES_BEFORE_MELDING
        chances = {
            rank: able * _chance_of_a_pair(self.known.get(rank, 0), unknown, share * per_share)
            for rank, share in shares.items()
        }
        # On a rank that needs no pair, the next player can always take the pile.
        return chances | {r: 1.0 for r in side.open if terms.take_onto_meld and r in chances}


def _chance_of_a_pair(known: int, unknown: int, expected: float) -> float:
    if known + unknown < 2:
        return 0
    if known >= 2:
        return 1
    return 1 - exp(-expected) * (1 if known else 1 + expected)
