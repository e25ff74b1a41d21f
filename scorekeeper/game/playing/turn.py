"""Plays one move: returns the next position, or raises a `Refusal` that names the broken rule."""

from collections.abc import Sequence
from typing import TypeVar

from scorekeeper.game.melding import THREE, fewest_to_keep
from scorekeeper.game.playing.deck import RANK_OF, RED_THREES, Cards, Deal, one_of, plural
from scorekeeper.game.playing.laying import Lay, laid, without
from scorekeeper.game.playing.position import Event, Move, Position, Side
from scorekeeper.game.playing.shapes import read_move
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.rules import BOOK_SIZE
from scorekeeper.game.words import needs_in_words
from scorekeeper.refusal import Refusal

T = TypeVar("T")


def dealt(terms: Terms, deal: Deal, first: int, totals: Sequence[int]) -> Position:
    """Returns a round's first position. `totals` are the sides' scores so far."""
    minimums = [terms.rules.minimum.needed(terms.number, total) for total in totals]
    position = Position(
        terms=terms,
        deal=deal,
        first=first,
        hands=tuple(piles[0] for piles in deal.piles),
        waiting=tuple(piles[1:] for piles in deal.piles),
        sides=tuple(
            Side(minimum if isinstance(minimum, int) else 0, total, {})
            for minimum, total in zip(minimums, totals, strict=True)
        ),
        stock=deal.stock,
        pile=(deal.upcard,),
        player=first,
    )
    for seat in (*range(first, terms.seats), *range(first)):
        position = _lay_red_threes(position, seat)
    return position


def after(position: Position, seat: int, data: object) -> Position:
    """Returns the position after a seat's move, or raises a `Refusal`."""
    move = read_move(data)
    kind = move["do"]
    _check_turn(position, seat, kind)
    if kind == "take":
        move["melds"][0] = first_lay_of_take(position, move["melds"][0])
    position = position._replace(moves=(*position.moves, {"seat": seat, **move}))
    return _MOVES[kind](position, move)


def is_legal(position: Position, move: Move) -> bool:
    """Returns whether the seat that must move may make this move."""
    try:
        after(position, position.turn, move)
    except Refusal:
        return False
    return True


def _check_turn(position: Position, seat: int, kind: str) -> None:
    phase = position.phase
    if phase == "over":
        raise Refusal("The round is over.")
    if phase == "answer" and seat == position.player:
        raise Refusal("Wait for your partner’s answer.")
    if seat != position.turn:
        raise Refusal("It isn’t your turn.")
    if phase == "answer" and kind != "answer":
        raise Refusal("Your partner has asked to go out: answer yes or no.")
    if phase != "answer" and kind == "answer":
        raise Refusal("Nobody has asked to go out.")
    if phase == "draw" and kind in ("meld", "discard"):
        raise Refusal("Draw or take the pile first." if position.terms.pickup else "Draw first.")
    if phase == "play" and kind in ("draw", "take"):
        raise Refusal("You have already drawn this turn: meld or discard.")


def _draw(position: Position, _: Move) -> Position:
    if not position.stock:
        return position._replace(ended="stock")
    seat, count = position.player, position.terms.draw
    hands = _replaced(position.hands, seat, position.hands[seat] + position.stock[:count])
    position = position._replace(hands=hands, stock=position.stock[count:], drawn=True)
    return _lay_red_threes(position, seat)


def pile_refusal(position: Position) -> str | None:
    """Says why the player can't take the discard pile now, or returns None if they may try."""
    terms = position.terms
    if not terms.pickup:
        return "Nobody may take the discard pile at this table."
    if not position.pile:
        return "The discard pile is empty."
    top = position.pile[-1]
    if top not in terms.takeable:
        return f"The pile can’t be taken with {one_of(RANK_OF[top])} on top."
    if not (terms.take_before_melding or position.side.has_melded):
        return "Your side must make its first meld before it may take the pile."
    rank = terms.melds_as[top]
    held = sum(terms.melds_as[card] == rank for card in position.hand)
    if held < 2 and needs_pair(position):
        or_meld = ", or an open meld of them" if terms.take_onto_meld else ""
        return f"To take the pile you need two {plural(rank)} in your hand{or_meld}."
    return None


def needs_pair(position: Position) -> bool:
    """Returns whether the player needs a pair in hand to take the pile, which isn't empty."""
    rank = position.terms.melds_as[position.pile[-1]]
    return not (position.terms.take_onto_meld and rank in position.side.melds)


def first_lay_of_take(position: Position, lay: Lay) -> Lay:
    """Validates the lay that melds the pile's top card, and returns the lay to play.

    The lay must hold any pair that the top card needs. If the meld has no room for both cards of
    the pair, the extra card is left out of the lay and stays in the hand.
    """
    if refusal := pile_refusal(position):
        raise Refusal(refusal)
    melds_as, cards = position.terms.melds_as, lay["cards"]
    rank = melds_as[position.pile[-1]]
    without(position.hand, cards)
    meld = () if lay.get("book") else position.side.melds.get(rank, ())
    room = BOOK_SIZE - 1 - len(meld)
    naturals = sum(melds_as[card] == rank for card in cards)
    # A finished book is not an open meld, so taking the pile onto one always needs the pair.
    with_pair = needs_pair(position) or lay.get("book")
    if lay["rank"] != rank or (with_pair and naturals < min(2, room)):
        where = "with your pair" if with_pair else "on your meld"
        raise Refusal(f"The top card must be melded at once, {where} of {plural(rank)}.")
    if naturals == len(cards) == 2 and not position.terms.books_grow:
        return {**lay, "cards": cards[:room]}
    return lay


def _take(position: Position, move: Move) -> Position:
    first, *others = move["melds"]
    pile, count = position.pile, position.terms.pickup
    lays = [{**first, "cards": [*first["cards"], pile[-1]]}, *others]
    # The cards under the top one reach the hand only after the lays, so they can't be used in them.
    hand = without(position.hand, cards_laid(move)) + pile[-count:-1]
    position = position._replace(pile=pile[:-count], drawn=True)
    return _lay(position, hand, lays)


def _meld(position: Position, move: Move) -> Position:
    return _lay(position, without(position.hand, cards_laid(move)), move["melds"])


def _lay(position: Position, hand: Cards, lays: Sequence[Lay]) -> Position:
    seat, terms = position.player, position.terms
    position = position._replace(
        hands=_replaced(position.hands, seat, hand),
        sides=_replaced(position.sides, seat % terms.sides, laid(terms, position.side, lays)),
    )
    if terms.black_threes_go_out and any(lay["rank"] == THREE for lay in lays):
        _check_going_out(position)
    if len(hand) < 2 and not position.waiting[seat]:
        cause = out_refusal(position)
        if len(hand) < fewest_to_keep(terms.rules, may_go_out=not cause):
            if cause:
                raise Refusal(f"Keep a card to discard and one to hold. {cause}")
            raise Refusal("Keep one card: you must discard to go out.")
        if not hand:
            return position._replace(ended="out")
    return _lay_red_threes(position, seat) if hand else _pick_up(position, seat)


def _check_going_out(position: Position) -> None:
    """Refuses a meld of black threes unless the player may go out and has at most one card left."""
    only_then = "Black threes are melded only as you go out"
    if position.waiting[position.player]:
        raise Refusal(f"{only_then}, from your {position.terms.last_pile}.")
    if len(position.hand) > 1:
        raise Refusal(f"{only_then}. Lay them last, keeping at most a discard.")
    if cause := out_refusal(position):
        raise Refusal(f"{only_then}. {cause}")


def _discard(position: Position, move: Move) -> Position:
    seat, terms = position.player, position.terms
    hand = without(position.hands[seat], [move["card"]])
    hands, pile = _replaced(position.hands, seat, hand), (*position.pile, move["card"])
    if not hand and not position.waiting[seat]:
        if cause := out_refusal(position):
            raise Refusal(f"Keep your last card. {cause}")
        return position._replace(hands=hands, pile=pile, ended="out")
    following = (seat + 1) % terms.seats
    position = position._replace(
        hands=hands, pile=pile, player=following, drawn=False, asked=False, answer=None
    )
    if not hand and not terms.foot_waits:
        position = _pick_up(position, seat)
    return position if position.hands[following] else _pick_up(position, following)


def out_refusal(position: Position) -> str | None:
    """Says why the player may not go out even with an empty hand, or returns None."""
    terms = position.terms
    if not position.side.has_books(terms):
        return f"Going out takes {needs_in_words(terms.rules, terms.needs)}."
    if position.leave is None:
        return "Ask your partner before you go out."
    return None if position.leave else "Your partner said not to go out this turn."


def _ask(position: Position, _: Move) -> Position:
    if not position.terms.must_ask:
        raise Refusal("You need nobody’s leave to go out at this table.")
    if position.waiting[position.player]:
        raise Refusal(f"You may ask to go out once you are in your {position.terms.last_pile}.")
    if position.asked:
        raise Refusal("You may ask only once a turn.")
    return position._replace(asked=True)


def _answer(position: Position, move: Move) -> Position:
    return position._replace(answer=move["yes"])


def _pick_up(position: Position, seat: int) -> Position:
    """Picks up the seat's next waiting pile, the knee or the foot, as that seat's hand."""
    waiting = position.waiting[seat]
    name = position.terms.next_pile(len(waiting))
    position = position._replace(
        hands=_replaced(position.hands, seat, waiting[0]),
        waiting=_replaced(position.waiting, seat, waiting[1:]),
        events=(*position.events, Event(len(position.moves), seat, name)),
    )
    return _lay_red_threes(position, seat)


def _lay_red_threes(position: Position, seat: int) -> Position:
    """Lays down and replaces each red three in a hand. The round ends if the stock runs short."""
    while position.terms.red_three_row and not RED_THREES.isdisjoint(position.hands[seat]):
        kept = tuple(card for card in position.hands[seat] if card not in RED_THREES)
        count, index = len(position.hands[seat]) - len(kept), seat % position.terms.sides
        side = position.sides[index]
        position = position._replace(
            hands=_replaced(position.hands, seat, kept + position.stock[:count]),
            sides=_replaced(
                position.sides, index, side._replace(red_threes=side.red_threes + count)
            ),
            stock=position.stock[count:],
            events=position.events + (Event(len(position.moves), seat, "red three"),) * count,
            ended="stock" if count > len(position.stock) else position.ended,
        )
    return position


def cards_laid(move: Move) -> list[str]:
    return [card for lay in move.get("melds", ()) for card in lay["cards"]]


def _replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


_MOVES = {
    "draw": _draw,
    "take": _take,
    "meld": _meld,
    "discard": _discard,
    "ask": _ask,
    "answer": _answer,
}
