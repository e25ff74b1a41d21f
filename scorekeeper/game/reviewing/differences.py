"""Finds the turns in which Expert, seeing only what a player saw, would have played differently.

Turns are compared by what they leave on the table and on the pile. So the order of the lays, a
card's suit, and which of two wilds was laid make no difference.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.game.computer.levels import choose
from scorekeeper.game.computer.plan import Choice, Mix, mix_of
from scorekeeper.game.melding import WILD
from scorekeeper.game.playing import turn as engine
from scorekeeper.game.playing.deck import MELD_RANK_OF, RANK_OF, wilds_among
from scorekeeper.game.playing.laying import Lay
from scorekeeper.game.playing.position import Position, Side
from scorekeeper.game.playing.view import view_of
from scorekeeper.game.reviewing.turns import Play, Turn, taken_off
from scorekeeper.game.rules import BOOK_SIZE, Rules
from scorekeeper.game.scoring import round_points

# Rough worths in points. They only put the differences in order, and are never shown.
_CARD_OF_THE_PILE = 40
_FOOT = 150
_GOING_OUT = 300
# The share of a book's worth that counts when it was only made later than Expert would have.
_ONLY_LATE = 0.1


class Difference(NamedTuple):
    # An index into the round's turns.
    turn: int
    # What Expert would have done instead. Moves that the player made too are left out.
    instead: tuple[Choice, ...]
    # Roughly how many points were at stake.
    stake: float
    # The ranks whose melds would have stood differently after the turn.
    ranks: tuple[str, ...] = ()
    # The cards that the player laid and Expert wouldn't have, as a lay for each rank.
    held_back: tuple[Lay, ...] = ()
    # The waiting pile that Expert would have picked up, if the player didn't.
    picks_up: str = ""
    goes_out: bool = False
    # Whether Expert's turn also had a lay that the player made, which `instead` leaves out.
    shares_lays: bool = False


def differences(turns: Sequence[Turn], seat: int, rules: Rules) -> Iterator[Difference]:
    """Yields each turn or answer in which Expert would have played this seat differently."""
    for index, turn in enumerate(turns):
        answer = turn.find("answer")
        if turn.seat == seat:
            if found := _in_turn(turns, index, rules):
                yield found
        elif answer and answer.move["seat"] == seat:
            choice = choose("expert", view_of(answer.before, seat), rules)
            if choice.move["yes"] != answer.move["yes"]:
                yield Difference(index, (choice,), _GOING_OUT)


def most_telling(found: Sequence[Difference], count: int = 3) -> list[Difference]:
    """Returns the `count` differences with the most points at stake.

    Of several differences about the same ranks, only the largest is kept.
    """
    first_of_kind: dict[object, Difference] = {}
    for each in sorted(found, key=lambda each: -each.stake):
        first_of_kind.setdefault(frozenset(each.ranks) or each.turn, each)
    return [*first_of_kind.values()][:count]


def _in_turn(turns: Sequence[Turn], index: int, rules: Rules) -> Difference | None:
    played = turns[index]
    expert, choices = _experts_turn(played, rules)
    last = expert.plays[-1]
    if _source(expert) != _source(played) and _source(expert):
        take = played.find("take") or last
        return Difference(index, (choices[-1],), _CARD_OF_THE_PILE * len(take.gained))
    if last.kind == "ask":
        return Difference(index, (choices[-1],), _GOING_OUT)

    mine, its = _side_after(played), _side_after(expert)
    ranks = tuple(r for r in _ranks(mine, its) if _mixes(mine, r) != _mixes(its, r))
    other_discard = _discard(played) != _discard(expert)
    if not ranks and not other_discard:
        return None
    held_back = tuple(_held_back(mine, expert))
    own_plays = [play for play in expert.plays if play.kind != "answer"]
    instead = tuple(
        choice
        for choice, play in zip(choices, own_plays, strict=True)
        if _departs(play, mine, ranks)
        # A discard's reason is also the only one that Expert gives for laying no more.
        or (choice.move["do"] == "discard" and (other_discard or held_back))
    )
    stake = _stake(played, expert, ranks, turns[-1].end)
    if other_discard:
        stake += _CARD_OF_THE_PILE * len(taken_off(turns, index))
    return Difference(
        index,
        instead,
        stake,
        ranks,
        held_back,
        picks_up=last.picked_up if _piles_left(expert) < _piles_left(played) else "",
        goes_out=expert.end.ended == "out" and played.end.ended != "out",
        shares_lays=any(each.move["do"] == "meld" and each not in instead for each in choices),
    )


def _experts_turn(played: Turn, rules: Rules) -> tuple[Turn, list[Choice]]:
    """Has Expert replay a player's turn, stopping before it can use what the player never saw.

    Expert stops if it draws where the player took the pile (or the reverse), if it picks up a foot
    that the player didn't play from, or if it asks to go out and the player didn't ask.
    """
    position, seat, answer = played.start, played.seat, played.find("answer")
    fewest_piles = min(len(play.before.waiting[seat]) for play in played.plays)
    plays: list[Play] = []
    choices: list[Choice] = []
    while position.player == seat and not position.ended:
        if position.phase != "answer":
            choices.append(choose("expert", view_of(position, seat), rules))
            move = choices[-1].move
        elif answer:
            move = answer.move
        else:
            break
        plays.append(Play(position, move, engine.after(position, position.turn, move)))
        position = plays[-1].after
        other_source = move["do"] in ("draw", "take") and move["do"] != _source(played)
        if other_source or len(position.waiting[seat]) < fewest_piles:
            break
    return Turn(tuple(plays)), choices


def _source(turn: Turn) -> str:
    """Returns how a turn got its cards: "draw", "take", or "" if it stopped before either."""
    play = turn.find("draw", "take")
    return play.kind if play else ""


def _discard(turn: Turn) -> str:
    play = turn.find("discard")
    return RANK_OF[play.move["card"]] if play else ""


def _piles_left(turn: Turn) -> int:
    return len(turn.end.waiting[turn.seat])


def _side_after(turn: Turn) -> Side:
    return turn.end.sides[turn.seat % len(turn.end.sides)]


def _ranks(*sides: Side) -> list[str]:
    """Returns the melded ranks in order: wilds, then open melds (largest first), then books."""
    melds = sorted((m for side in sides for m in side.melds.items()), key=lambda m: -len(m[1]))
    books = (book.rank for side in sides for book in side.books)
    return [*dict.fromkeys([WILD, *(rank for rank, _ in melds), *books])]


def _mixes(side: Side, rank: str) -> list[Mix]:
    """Returns the naturals and wilds in each book and meld of a rank, as counts, largest first."""
    mixes = (mix_of(cards) for each, cards in side.heaps if each == rank)
    return sorted(mixes, key=lambda mix: (sum(mix), mix), reverse=True)


def _departs(play: Play, played: Side, ranks: Sequence[str]) -> bool:
    """Returns whether Expert's move lays more naturals or wilds than the player did on a rank.

    `played` is the side after the player's own turn. Only `ranks` are compared.
    """
    laid_on = {lay["rank"] for lay in play.move.get("melds", ())}.intersection(ranks)
    return any(
        naturals > most_naturals or wilds > most_wilds
        for rank in laid_on
        for (naturals, wilds), (most_naturals, most_wilds) in zip_longest(
            _mixes(play.after.side, rank), _mixes(played, rank), fillvalue=(0, 0)
        )
    )


def _held_back(played: Side, expert: Turn) -> Iterator[Lay]:
    """Yields, as one lay per rank, the cards that the player melded but Expert kept in hand.

    If only the player picked up the foot, the foot's cards are left out.
    """
    discard = expert.find("discard")
    hand = discard.before.hands[expert.seat] if discard else ()
    mine, its, kept = (
        Counter(MELD_RANK_OF[card] for card in cards)
        for cards in (played.cards, _side_after(expert).cards, hand)
    )
    for rank, count in ((mine - its) & kept).items():
        yield {"rank": rank, "cards": [c for c in hand if MELD_RANK_OF[c] == rank][:count]}


def _stake(played: Turn, expert: Turn, ranks: Sequence[str], last: Position) -> float:
    """Estimates the gap in points between the player's turn and Expert's, whichever was better."""
    terms, side = played.start.terms, played.seat % played.start.terms.sides

    def points(position: Position) -> int:
        return round_points(terms.rules, position.tallies()[side], terms.number)

    mine, its, in_the_end = (
        Counter(book.kind for book in each.sides[side].books)
        for each in (played.end, expert.end, last)
    )
    late = ((its - mine) & (in_the_end - mine)).elements()
    made_good = sum(terms.book_points(rank, has_wilds=dirty) for rank, dirty in late)
    stake = abs(points(played.end) + made_good * (1 - _ONLY_LATE) - points(expert.end))
    for rank in ranks:
        melds = [_side_after(each).melds.get(rank, ()) for each in (played, expert)]
        clean = [meld for meld in melds if meld and not wilds_among(meld)]
        if rank != WILD and len(clean) == 1 and all(melds):
            worths = [terms.book_points(rank, has_wilds=each) for each in (False, True)]
            stake += abs(worths[0] - worths[1]) * len(clean[0]) / BOOK_SIZE
    stake += _FOOT * (_piles_left(played) != _piles_left(expert))
    return stake + _GOING_OUT * (played.end.ended != expert.end.ended)
